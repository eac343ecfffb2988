"""Options that the `serve` and `mcp` commands share."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable

from platformdirs import user_state_path

from shopping_copilot.commands.options import add_agent_options, add_catalog_options, shop_from

from ..config import CatalogConfig, ConversationConfig

_SECONDS_IN = {"s": 1, "m": 60, "h": 3600, "d": 86400}
_LONGEST_DAYS = 3650


def add_service_options(parser: ArgumentParser) -> None:
    parser.epilog = "With no --catalog, the demo store is served."
    group = parser.add_argument_group("conversations")
    group.add_argument(
        "--store",
        metavar="ADDRESS",
        help="sqlite:PATH or redis://HOST:PORT (default: SQLite, in the user's state folder)",
    )
    group.add_argument(
        "--expire",
        type=duration,
        default="24h",
        metavar="TIME",
        help="forget a conversation this long after its last turn (default: %(default)s)",
    )
    group.add_argument(
        "--max-turns",
        type=whole_number(1, 10_000),
        default=100,
        metavar="N",
        help="the longest conversation (default: %(default)s)",
    )
    add_catalog_options(parser)
    group = parser.add_argument_group("catalog changes")
    group.add_argument(
        "--poll",
        type=duration,
        default="1s",
        metavar="TIME",
        help="how often to look at the file; it is read once it has stood still that long "
        "(default: %(default)s)",
    )
    group.add_argument(
        "--max-shrink",
        type=whole_number(0, 100),
        default=40,
        metavar="PERCENT",
        help="refuse a new catalog that loses more of its products (default: %(default)s)",
    )
    add_agent_options(parser)


def catalog_config(arguments: Namespace) -> CatalogConfig:
    from copilot_eval.demo import demo_catalog

    return CatalogConfig(
        path=arguments.catalog or demo_catalog(),
        shop=shop_from(arguments),
        plugins=arguments.plugins,
        settings=dict(arguments.set),
        poll_seconds=arguments.poll,
        max_shrink_percent=arguments.max_shrink,
    )


def conversation_config(arguments: Namespace) -> ConversationConfig:
    # Not the cache folder, which anyone may empty at any time.
    default = user_state_path("shopping-copilot") / "conversations.sqlite3"
    address = arguments.store or f"sqlite:{default}"
    return ConversationConfig(address, arguments.expire, arguments.max_turns)


def duration(text: str) -> float:
    """Seconds, from text such as `90s`, `30m`, `12h` or `7d`."""
    try:
        seconds = float(text[:-1]) * _SECONDS_IN[text[-1:]]
    except (ValueError, KeyError):
        raise ArgumentTypeError(f"expected a time such as 90s, 30m or 7d, not {text!r}") from None
    if not 0.01 <= seconds <= _LONGEST_DAYS * _SECONDS_IN["d"]:
        raise ArgumentTypeError(f"must be from 0.01s to {_LONGEST_DAYS}d")
    return seconds


def whole_number(lowest: int, highest: int) -> Callable[[str], int]:
    def convert(text: str) -> int:
        if not (text.isdecimal() and lowest <= int(text) <= highest):
            raise ArgumentTypeError(f"expected a whole number from {lowest} to {highest}")
        return int(text)

    return convert
