"""Switch each mechanism in turn, and measure what it is worth."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable

from shopping_copilot.commands.options import add_agent_options, assignment
from shopping_copilot.engine.errors import CopilotError
from shopping_copilot.hooks import hookimpl

from ..ablation import Changes, each_mechanism, sweep, variants
from ..comparison import against_first, comparison_data, comparison_table
from ..robustness.levels import LEVELS, Rewording
from ..terminal import show
from ..trials import Trial, run_trials
from . import options


@hookimpl
def copilot_command(parser: ArgumentParser) -> Callable[[Namespace], None]:
    options.add_run_options(parser)
    add_agent_options(parser)
    options.add_mode_option(parser)
    parser.add_argument(
        "--sweep",
        type=assignment,
        action="append",
        default=[],
        metavar="NAME=A,B,C",
        help="try these values of one setting, in place of every mechanism; may be repeated",
    )
    parser.add_argument(
        "--row",
        type=_changes,
        action="append",
        default=[],
        metavar="NAME=A,NAME=B",
        help="try these changes together, likewise",
    )
    parser.add_argument(
        "--level",
        choices=LEVELS,
        default="control",
        metavar="LEVEL",
        help=f"reword the sessions as `copilot robustness` does: {', '.join(LEVELS)}",
    )
    return _run


def _run(arguments: Namespace) -> None:
    agent = options.our_agent_from(arguments)
    if arguments.mode == "storefront" and arguments.level != "control":
        raise CopilotError("--level rewords the benchmark's shopper, not the storefront's")
    asked = [row for name, text in arguments.sweep for row in sweep(agent, name, text.split(","))]
    agents = variants(agent, [*asked, *arguments.row] or list(each_mechanism(agent)))
    workload = options.workload_from(arguments)

    level = LEVELS[arguments.level]
    sessions = level.sessions(workload, arguments.seed)
    if not sessions:
        raise CopilotError(f"the level {arguments.level} applies to none of these sessions")
    casting = options.casting_from(arguments)
    if arguments.level != "control":
        casting = Rewording(level.style, arguments.seed)
    trials = [
        Trial(label, each, sessions, casting)
        for label, each in {agent.label: agent, **agents}.items()
    ]
    rows = against_first(run_trials(workload.catalog, trials, arguments.jobs), arguments.seed)
    title = "Ablation" if arguments.level == "control" else f"Ablation at {arguments.level}"
    show(comparison_table(title, "change", rows, arguments.mode))
    options.save_json(arguments.output, comparison_data(rows))


def _changes(text: str) -> Changes:
    return dict(map(assignment, text.split(",")))
