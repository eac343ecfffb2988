"""Writes commands.md from each command's --help."""

import os
from argparse import ArgumentParser, _SubParsersAction
from collections.abc import Iterator
from pathlib import Path

from shopping_copilot.cli import load_command
from shopping_copilot.discovery import COMMANDS, discover

HEADING = "# Commands\n\nGenerated from `--help` by `python docs/commands.py`.\n"


def sections(parser: ArgumentParser) -> Iterator[str]:
    yield f"## {parser.prog}\n\n```text\n{parser.format_help()}```\n"
    for action in parser._actions:
        if isinstance(action, _SubParsersAction):
            for subparser in action.choices.values():
                yield from sections(subparser)


if __name__ == "__main__":
    os.environ.update(COLUMNS="100", NO_COLOR="1")
    parsers = [load_command(command)[0] for command in discover(COMMANDS).values()]
    text = "\n".join([HEADING, *[section for parser in parsers for section in sections(parser)]])
    Path(__file__).with_suffix(".md").write_text(text, "utf-8")
