"""The `copilot` command. Each subcommand is a plugin, imported only when it is run."""

import argparse
import os
import sys
from collections.abc import Callable, Sequence
from importlib import metadata

from .discovery import COMMANDS, Plugin, discover
from .engine.errors import CopilotError


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    commands = discover(COMMANDS)
    try:
        if words and words[0] in commands:
            parser, run = load_command(commands[words[0]])
            return run(parser.parse_args(words[1:])) or 0
        overview = _overview(commands)
        overview.parse_args(words)
        overview.print_help()
        return 0
    except BrokenPipeError:
        # The reader has gone, as `head` does; without this Python complains again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except (CopilotError, OSError) as error:
        print(f"copilot: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


def load_command(
    command: Plugin,
) -> tuple[argparse.ArgumentParser, Callable[[argparse.Namespace], int | None]]:
    parser = argparse.ArgumentParser(prog=f"copilot {command.name}", description=command.summary)
    return parser, command.load().copilot_command(parser=parser)


def _overview(commands: dict[str, Plugin]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="copilot", description="Conversational product search that asks before it guesses."
    )
    parser.add_argument("--version", action="version", version=metadata.version("shopping-copilot"))
    subcommands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name, command in commands.items():
        subcommands.add_parser(name, help=command.summary.replace("%", "%%"))
    return parser
