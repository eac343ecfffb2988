"""Draw benchmark sessions for any catalog."""

import gzip
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from pathlib import Path

from shopping_copilot.hooks import hookimpl

from ..drawing import WEIGHTINGS, draw_sessions
from ..sessions import read_sessions
from ..terminal import counted, printable
from ..workload import DRAWN_SESSIONS
from . import options


@hookimpl
def copilot_command(parser: ArgumentParser) -> Callable[[Namespace], None]:
    options.add_source_options(parser)
    parser.add_argument(
        "--count",
        type=options.positive,
        default=DRAWN_SESSIONS,
        metavar="N",
        help=f"how many (default {DRAWN_SESSIONS})",
    )
    parser.add_argument(
        "--weighting",
        choices=WEIGHTINGS,
        default="popular",
        help="draw targets as the public set's are (the default), or evenly",
    )
    parser.add_argument(
        "--exclude",
        type=Path,
        action="append",
        default=[],
        metavar="FILE",
        help="sessions whose targets must not be drawn; may be repeated",
    )
    parser.add_argument("--output", type=Path, metavar="FILE", help="default: standard output")
    return _run


def _run(arguments: Namespace) -> None:
    source = options.source_from(arguments)
    excluded = {session.target for path in arguments.exclude for session in read_sessions(path)}
    sessions = draw_sessions(
        source.catalog.index, arguments.count, arguments.seed, arguments.weighting, excluded
    )
    text = b"".join(session.to_line() for session in sessions)
    if arguments.output is None:
        print(text.decode(), end="")
    elif arguments.output.suffix.lower() == ".gz":
        arguments.output.write_bytes(gzip.compress(text, mtime=0))
    else:
        arguments.output.write_bytes(text)
    targets = counted(len({session.target for session in sessions}), "distinct target")
    print(printable(source.describe()), file=sys.stderr)
    print(f"Drew {counted(len(sessions), 'session')}, with {targets}", file=sys.stderr)
