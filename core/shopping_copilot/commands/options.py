"""Options that mean the same in every command."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from dataclasses import replace
from pathlib import Path

from ..engine.shop import Shop


def add_catalog_options(parser: ArgumentParser) -> None:
    """Adds `catalog` (None if not given), and what `shop_from` reads."""
    group = parser.add_argument_group("catalog")
    group.add_argument("--catalog", type=Path, metavar="FILE", help="catalog or store export")
    group.add_argument("--shop", type=Path, metavar="FILE", help="the shop's TOML file")
    group.add_argument("--shop-url", metavar="URL", help="address that links are made from")
    group.add_argument("--currency", metavar="CODE", help="currency of the prices, such as EUR")
    group.add_argument(
        "--map",
        type=assignment,
        action="append",
        default=[],
        metavar="FIELD=COLUMN",
        help="the column that holds a field; may be repeated",
    )


def add_agent_options(parser: ArgumentParser) -> None:
    """Adds `plugins` (None if not given) and `set`, a list of pairs."""
    group = parser.add_argument_group("agent")
    group.add_argument("--plugins", metavar="A,B", help="stages to turn on, or none")
    group.add_argument(
        "--set",
        type=assignment,
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="change a setting, or with PLUGIN.NAME a plugin's; may be repeated",
    )


def shop_from(arguments: Namespace) -> Shop:
    shop = Shop.load(arguments.shop) if arguments.shop else Shop()
    return replace(
        shop,
        url=arguments.shop_url or shop.url,
        currency=arguments.currency or shop.currency,
        columns={**shop.columns, **dict(arguments.map)},
    )


def assignment(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not (name.strip() and equals):
        raise ArgumentTypeError(f"expected NAME=VALUE, not {text!r}")
    return name.strip(), value.strip()
