"""Describe a catalog: what was read, and which questions it can support."""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

from shopping_copilot.hooks import hookimpl

from ..inspection import NO_NOTES, inspect_catalog
from ..sessions import read_sessions
from ..terminal import Table, say, show
from . import options


@hookimpl
def copilot_command(parser: ArgumentParser) -> Callable[[Namespace], None]:
    options.add_source_options(parser, seeded=False)
    parser.add_argument(
        "--dataset", type=Path, metavar="FILE", help="judge questions on these sessions' targets"
    )
    parser.add_argument("--json", action="store_true", help="print JSON in place of the tables")
    parser.add_argument("--output", type=Path, metavar="FILE", help="save the JSON")
    return _run


def _run(arguments: Namespace) -> None:
    source = options.source_from(arguments)
    catalog, targets = source.catalog, None
    if arguments.dataset:
        sessions = read_sessions(arguments.dataset, catalog.has)
        targets = [catalog.position(session.target) for session in sessions]
    found = inspect_catalog(catalog, targets)
    options.save_json(arguments.output, found)
    if arguments.json:
        print(json.dumps(found, indent=2))
        return
    say(source.describe(), *_reading(found), "", *_shape(found))
    coverage = [[name, f"{share:.1%}"] for name, share in found["coverage"].items()]
    show(Table("Fields", ["field", "filled"], coverage))
    show(_worth_table("The benchmark's questions", found["questions"]))
    if found["attributes"]:
        show(_worth_table("The catalog's commonest attributes", found["attributes"]))
    say("split: given an answer, the share of the shelf that would have answered otherwise.")


def _reading(found: Mapping[str, Any]) -> Iterator[str]:
    for key in NO_NOTES:
        if key == "warnings":
            yield from (f"Warning: {_plain(warning)}" for warning in found[key])
        elif found[key]:
            yield f"{key.replace('_', ' ').capitalize()}: {_plain(found[key])}"


def _shape(found: Mapping[str, Any]) -> list[str]:
    shelves, entries = found["shelves"], found["card_entries"]
    return [
        f"Shelves: {shelves['count']:,}; half the products are on {shelves['holding_half']:,}",
        f"Largest: {_plain(shelves['largest'])}",
        f"Twins: {found['twin_share']:.1%} of products share their shelf and card with another",
        f"Card entries: {entries['distinct']:,} distinct,"
        f" {entries['unique_share']:.1%} on one product only",
    ]


def _worth_table(title: str, worths: Mapping[str, Mapping[str, float]]) -> Table:
    rows = [
        [name, f"{worth['answerable']:.1%}", f"{worth['split']:.1%}"]
        for name, worth in worths.items()
    ]
    return Table(title, ["attribute", "answerable", "split"], rows)


def _plain(value: object) -> str:
    if isinstance(value, Mapping):
        return ", ".join(f"{name} ({_plain(each)})" for name, each in value.items())
    return ", ".join(map(_plain, value)) if isinstance(value, list | tuple) else str(value)
