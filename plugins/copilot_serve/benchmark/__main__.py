"""Load a server of its own on loopback, kill it under load, and time the MCP tools."""

import asyncio
import sys
import tempfile
from argparse import ArgumentParser, Namespace
from pathlib import Path

from copilot_eval.demo import demo_talk
from copilot_eval.stats import percentile
from copilot_eval.terminal import Table, say, show
from shopping_copilot import CopilotError

from ..commands.options import whole_number
from .shoppers import read_visits
from .trials import Setup, Timing, count_losses, time_http, time_mcp

# The lesser trials grow with the main one, up to these sizes.
_WARM_UP_TURNS = 2000
_KILL_AFTER_TURNS = 5000
_MCP_VISITS = 200


def main() -> int:
    parser = ArgumentParser(
        prog="python -m copilot_serve.benchmark",
        description=__doc__,
        epilog="Other options, such as --catalog, --store and --plugins, go to the server.",
        allow_abbrev=False,
    )
    parser.add_argument("--dataset", type=Path, help="scripted shoppers (default: the demo's)")
    parser.add_argument("--turns", type=whole_number(100, 10**6), default=10_000, metavar="N")
    parser.add_argument("--clients", type=whole_number(1, 256), default=16, metavar="N")
    parser.add_argument("--workers", type=whole_number(1, 256), default=2, metavar="N")
    arguments, server_options = parser.parse_known_args()
    try:
        with tempfile.TemporaryDirectory(prefix="copilot-benchmark-") as folder:
            return _run(arguments, server_options, Path(folder))
    except CopilotError as error:
        print(error, file=sys.stderr)
        return 1


def _run(arguments: Namespace, server_options: list[str], folder: Path) -> int:
    options = ["--store", f"sqlite:{folder / 'conversations.sqlite3'}", *server_options]
    visits = read_visits(arguments.dataset or demo_talk())
    setup = Setup(options, arguments.workers, arguments.clients, visits, folder)
    turns: int = arguments.turns

    print(f"Sending {turns:,} turns over HTTP", file=sys.stderr)
    http, memory = time_http(setup, turns, min(turns // 5, _WARM_UP_TURNS))
    print("Killing a server under load", file=sys.stderr)
    acknowledged, lost = count_losses(setup, min(turns // 2, _KILL_AFTER_TURNS))
    print("Timing the MCP tools", file=sys.stderr)
    timings = [http, *asyncio.run(time_mcp(setup, min(turns // 50, _MCP_VISITS)))]

    headers = ("", "calls", "a second", "p50 ms", "p99 ms", "max ms", "errors")
    show(Table("Speed", headers, [_row(timing) for timing in timings]))
    samples = [(f"{done:,}", f"{size / 1e6:.1f}") for done, size in memory]
    show(Table("Resident memory, summed over the server's processes", ("turns", "MB"), samples))
    say("", f"kill -9: {lost:,} lost of {acknowledged:,} acknowledged turns")
    return int(lost > 0 or any(timing.errors for timing in timings))


def _row(timing: Timing) -> list[str]:
    calls = len(timing.seconds)
    rate = calls / timing.elapsed if calls else 0
    times = [f"{percentile(timing.seconds, share) * 1000:.1f}" for share in (0.5, 0.99, 1)]
    return [timing.name, f"{calls:,}", f"{rate:,.0f}", *times, str(timing.errors)]


if __name__ == "__main__":
    sys.exit(main())
