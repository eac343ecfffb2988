"""Options that mean the same in every measuring command."""

import json
import math
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path
from typing import get_args

from shopping_copilot.commands.options import add_agent_options, add_catalog_options, shop_from
from shopping_copilot.engine.errors import CopilotError, FileError
from shopping_copilot.engine.settings import Mode

from ..agents.contestants import Contestant, OurAgent, other_agent
from ..runner import shopper_for
from ..terminal import say
from ..trials import Casting
from ..workload import DRAWN_SESSIONS, Source, Workload, choose_source, load_workload

_INPUTS = ("catalog", "dataset", "talk", "shop", "exclude", "llm_cache")
_OUTPUTS = ("output", "details", "report")


def add_source_options(parser: ArgumentParser, seeded: bool = True) -> None:
    add_catalog_options(parser)
    parser.add_argument("--demo", action="store_true", help="use the demo even if a kit is here")
    if seeded:
        parser.add_argument(
            "--seed", type=int, default=0, help="of every random choice (default 0)"
        )


def add_run_options(
    parser: ArgumentParser, output: str = "save the results as JSON", parallel: bool = True
) -> None:
    add_source_options(parser)
    parser.add_argument("--dataset", type=Path, metavar="FILE", help="sessions, as JSON Lines")
    parser.add_argument(
        "--count",
        type=positive,
        metavar="N",
        help=f"play the dataset's first N sessions, or with none draw N (default {DRAWN_SESSIONS})",
    )
    parser.add_argument("--output", type=Path, metavar="FILE", help=output)
    if parallel:
        parser.add_argument(
            "--jobs", type=positive, metavar="N", help="processes (default: several if it is long)"
        )


def add_contestant_options(parser: ArgumentParser) -> None:
    add_agent_options(parser)
    parser.add_argument(
        "--agent",
        metavar="AGENT",
        help="another agent: baseline, [FOLDER/]MODULE:CLASS, or a folder with starter/agent.py",
    )
    add_timeout_option(parser)


def add_timeout_option(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--timeout",
        type=_seconds,
        default=60.0,
        metavar="SECONDS",
        help="the limit on an outside agent's turn (default 60)",
    )


def add_mode_option(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--mode",
        choices=get_args(Mode),
        default="benchmark",
        help="storefront: a shopper who taps suggested answers and scans a page",
    )


def our_agent_from(arguments: Namespace) -> OurAgent:
    mode: Mode = getattr(arguments, "mode", "benchmark")
    return OurAgent.choose(arguments.plugins, dict(arguments.set), mode)


def casting_from(arguments: Namespace) -> Casting:
    if arguments.mode == "benchmark":
        return shopper_for

    from ..shoppers.storefront import StorefrontShopper

    return partial(StorefrontShopper, seed=arguments.seed)


def contestant_from(arguments: Namespace) -> Contestant:
    if arguments.agent is None:
        return our_agent_from(arguments)
    if getattr(arguments, "mode", None) == "storefront":
        raise CopilotError("only our own agent has a storefront mode, so it cannot join --agent")
    if arguments.set or arguments.plugins not in (None, "none"):
        raise CopilotError("--plugins and --set change our own agent, so they cannot join --agent")
    if agent := other_agent(arguments.agent, arguments.timeout):
        return agent
    raise CopilotError(
        "--agent must be baseline, MODULE:CLASS, or a folder with starter/agent.py,"
        f" not {arguments.agent!r}"
    )


def source_from(arguments: Namespace) -> Source:
    check_outputs(arguments)
    if arguments.demo and arguments.catalog:
        raise CopilotError("give either --demo or --catalog")
    return choose_source(arguments.catalog, shop_from(arguments), arguments.demo)


def workload_from(arguments: Namespace) -> Workload:
    """Also tells the user which data it is."""
    source = source_from(arguments)
    workload = load_workload(source, arguments.dataset, arguments.count, arguments.seed)
    say(*workload.describe())
    return workload


def check_outputs(arguments: Namespace, *inputs: Path) -> None:
    """Refuses, before a long run, an output that cannot be written or would replace an input."""
    taken = [*inputs, *_paths(arguments, _INPUTS)]
    for path in _paths(arguments, _OUTPUTS):
        if path.is_dir():
            raise FileError(path, "is a folder; name a file")
        if not path.parent.is_dir():
            raise FileError(path, f"there is no folder {path.parent}")
        if path.resolve() in [each.resolve() for each in taken]:
            raise FileError(path, "this command already uses that file; save to another")
        taken.append(path)


def save_json(path: Path | None, data: object) -> None:
    if path:
        path.write_text(json.dumps(data, indent=2) + "\n")


def positive(text: str) -> int:
    if not (text.isdecimal() and 0 < int(text) <= 10_000_000):
        raise ArgumentTypeError(f"expected a whole number from 1 to 10000000, not {text!r}")
    return int(text)


def names_among(known: Collection[str]) -> Callable[[str], list[str]]:
    """The type of an option that lists names, with commas between."""

    def names(text: str) -> list[str]:
        listed = [name.strip() for name in text.split(",")]
        if unknown := [name for name in listed if name not in known]:
            raise ArgumentTypeError(f"{unknown[0]!r} is not one of {', '.join(known)}")
        return listed

    return names


def _seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not 0 < seconds <= 86_400:
        raise ArgumentTypeError(f"expected seconds, above 0 and up to a day, not {text!r}")
    return seconds


def _paths(arguments: Namespace, names: tuple[str, ...]) -> list[Path]:
    values = [getattr(arguments, name, None) or [] for name in names]
    return [path for value in values for path in (value if isinstance(value, list) else [value])]
