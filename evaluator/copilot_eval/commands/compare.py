"""Compare agents, plugin sets or saved results on the same sessions."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Sequence
from pathlib import Path

from shopping_copilot.engine.errors import CopilotError
from shopping_copilot.hooks import hookimpl

from ..agents.contestants import read_contestant
from ..comparison import against_first, comparison_data, comparison_table
from ..metrics import read_result
from ..runner import Outcome
from ..sessions import Session
from ..terminal import show
from ..trials import Run, Trial, run_trials
from . import options


@hookimpl
def copilot_command(parser: ArgumentParser) -> Callable[[Namespace], None]:
    parser.add_argument(
        "entries",
        nargs="*",
        default=["baseline"],
        metavar="ENTRY",
        help="core, plugins such as dense,onnx (either with +NAME=VALUE for a setting), baseline,"
        " [FOLDER/]MODULE:CLASS, a folder with starter/agent.py, or a saved RESULT.json. The first"
        " is the reference; one alone is set against core",
    )
    options.add_run_options(parser)
    options.add_timeout_option(parser)
    return _run


def _run(arguments: Namespace) -> None:
    names = arguments.entries if len(arguments.entries) > 1 else ["core", *arguments.entries]
    saved = [name for name in names if name.lower().endswith(".json") and "=" not in name]
    options.check_outputs(arguments, *map(Path, saved))
    runs = {name: Run(name, read_result(Path(name))) for name in saved}
    agents = {name: read_contestant(name, arguments.timeout) for name in names if name not in runs}
    if agents:
        workload = options.workload_from(arguments)
        _check_same_sessions("the sessions to be played", workload.sessions, list(runs.values()))
        trials = [Trial(name, agent, workload.sessions) for name, agent in agents.items()]
        runs |= {run.label: run for run in run_trials(workload.catalog, trials, arguments.jobs)}
    else:
        _check_same_sessions(names[0], runs[names[0]].outcomes, list(runs.values()))
    rows = against_first([runs[name] for name in names], arguments.seed)
    show(comparison_table(f"Against {names[0]}", "entry", rows))
    options.save_json(arguments.output, comparison_data(rows))


def _check_same_sessions(
    owner: str, sessions: Sequence[Session | Outcome], runs: Sequence[Run]
) -> None:
    expected = {(session.id, session.scenario) for session in sessions}
    for run in runs:
        if odd := sorted(expected ^ {(outcome.id, outcome.scenario) for outcome in run.outcomes}):
            raise CopilotError(
                f"{run.label} and {owner} are not the same sessions:"
                f" {odd[0][0]!r} ({odd[0][1]}) is in only one of them"
            )
