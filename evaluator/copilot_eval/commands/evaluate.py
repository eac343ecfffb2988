"""Score an agent on the benchmark's sessions."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from pathlib import Path
from typing import Any

from shopping_copilot.hooks import hookimpl

from ..agents.contestants import Contestant, OurAgent
from ..comparison import against_first, comparison_table
from ..metrics import organiser_result
from ..summary import score_table, summary_data, transcript_data
from ..terminal import say, show
from ..trials import Trial, run_trials
from ..workload import Workload, demo_talk_workload
from . import options


@hookimpl
def copilot_command(parser: ArgumentParser) -> Callable[[Namespace], None]:
    options.add_run_options(parser, output="save the result as JSON, with the organiser's keys")
    options.add_contestant_options(parser)
    parser.add_argument("--details", type=Path, metavar="FILE", help="save everything as JSON")
    return _run


def _run(arguments: Namespace) -> None:
    agent = options.contestant_from(arguments)
    workloads = [options.workload_from(arguments)]
    if not (arguments.catalog or arguments.dataset):
        workloads.append(demo_talk_workload(arguments.count))
    details = [_one(arguments, agent, each, not at) for at, each in enumerate(workloads)]
    options.save_json(arguments.details, details)


def _one(arguments: Namespace, agent: Contestant, work: Workload, main: bool) -> dict[str, Any]:
    agents = (
        [agent.core_alone(), agent] if isinstance(agent, OurAgent) and agent.plugins else [agent]
    )
    if not main:
        say("", *work.describe())
    trials = [Trial(each.label, each, work.sessions) for each in agents]
    runs = run_trials(work.catalog, trials, arguments.jobs)
    outcomes = runs[-1].outcomes
    show(score_table(f"Agent: {agent.label}", outcomes, arguments.seed))
    if len(runs) > 1:
        show(comparison_table("Against the core alone", "agent", against_first(runs, 0)))
    if main:
        options.save_json(arguments.output, organiser_result(outcomes))
    if not arguments.details:
        return {}
    return summary_data(outcomes, 0) | {"sessions": list(map(transcript_data, outcomes))}
