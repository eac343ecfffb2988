"""Time the agent, as ratios to the weak baseline in the same run."""

import os
import platform
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from shopping_copilot.commands.options import add_agent_options
from shopping_copilot.engine.errors import CopilotError
from shopping_copilot.hooks import hookimpl

from ..bench.figures import figure_table
from ..bench.parts import PARTS
from ..bench.rig import Rig
from ..sessions import Session, read_sessions
from ..terminal import say, show
from ..workload import Workload
from . import options

_USUAL_PARTS = ("start", "turns", "talk")
# In a smaller catalog the baseline has next to nothing to do, and fixed costs decide the ratios.
_SMALLEST_WITH_GOALS = 10_000


@hookimpl
def copilot_command(parser: ArgumentParser) -> Callable[[Namespace], None]:
    options.add_run_options(parser, parallel=False)
    add_agent_options(parser)
    parser.add_argument(
        "--talk",
        type=Path,
        metavar="FILE",
        help="scripted shoppers for the free-language turns (default: paraphrased sessions)",
    )
    parser.add_argument(
        "--parts",
        type=options.names_among([*PARTS, "all"]),
        metavar="A,B",
        help=f"all, or some of {', '.join(PARTS)} (default {','.join(_USUAL_PARTS)}, and plugins if"
        " any are on)",
    )
    parser.add_argument(
        "--sizes",
        type=lambda text: [options.positive(size) for size in text.split(",")],
        default=[20, 50_000, 500_000],
        metavar="A,B",
        help="numbers of products for the scaling part (default 20,50000,500000)",
    )
    return _run


def _run(arguments: Namespace) -> None:
    agent = options.our_agent_from(arguments)
    asked = arguments.parts or [*_USUAL_PARTS, "plugins"]
    if "plugins" in (arguments.parts or ()) and not agent.plugins:
        raise CopilotError("the plugins part needs --plugins, such as dense,onnx")
    parts = [name for name in PARTS if name in asked or "all" in asked]
    workload = options.workload_from(arguments)
    scripts = _scripts(arguments, workload)
    machine = f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}"
    say(f"Machine: {machine}")
    has_goals = len(workload.catalog.index) >= _SMALLEST_WITH_GOALS

    results = {}
    with TemporaryDirectory(prefix="copilot-bench-") as scratch:
        sizes, seed = arguments.sizes, arguments.seed
        rig = Rig(agent, workload.catalog, workload.sessions, scripts, sizes, seed, Path(scratch))
        for part in parts if agent.plugins else [name for name in parts if name != "plugins"]:
            figures = []
            for figure in PARTS[part](rig):
                print(f"Measured {part}: {figure.name}", file=sys.stderr)
                figures.append(figure if has_goals else figure._replace(goal=None))
            show(figure_table(part.capitalize(), figures))
            results[part] = [figure.data() for figure in figures]
    if not has_goals:
        say("", f"Goals are shown for catalogs of {_SMALLEST_WITH_GOALS:,} products or more.")
    data = {"data": workload.describe(), "machine": machine, "parts": results}
    options.save_json(arguments.output, data)


def _scripts(arguments: Namespace, workload: Workload) -> list[Session]:
    scripts = []
    if path := arguments.talk or workload.source.talk:
        scripts = read_sessions(path, workload.catalog.has)[: arguments.count]
    say(f"Free language: {path or 'the sessions, heavily paraphrased'}")
    return scripts
