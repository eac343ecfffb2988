"""Score an agent on the benchmark's sessions, or as a storefront."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from pathlib import Path

from shopping_copilot.hooks import hookimpl

from ..agents.contestants import Contestant, OurAgent
from ..comparison import against_first, comparison_table
from ..metrics import organiser_result
from ..storefront import shop_result, shop_table
from ..summary import Evaluation, score_table
from ..terminal import say, show
from ..trials import Trial, run_trials
from ..workload import Workload, demo_talk_workload
from . import options


@hookimpl
def copilot_command(parser: ArgumentParser) -> Callable[[Namespace], None]:
    options.add_run_options(parser, output="save the result as JSON, with the organiser's keys")
    options.add_contestant_options(parser)
    options.add_mode_option(parser)
    parser.add_argument(
        "--details", type=Path, metavar="FILE", help="save intervals and transcripts as JSON"
    )
    parser.add_argument(
        "--report", type=Path, metavar="FILE", help="save an HTML page with plots and transcripts"
    )
    return _run


def _run(arguments: Namespace) -> None:
    agent = options.contestant_from(arguments)
    workload = options.workload_from(arguments)
    evaluations = [_evaluate(agent, workload, arguments)]
    outcomes = evaluations[0].outcomes
    if arguments.mode == "benchmark":
        options.save_json(arguments.output, organiser_result(outcomes))
    else:
        options.save_json(arguments.output, shop_result(outcomes, arguments.seed))

    if not (arguments.catalog or arguments.dataset):
        talk = demo_talk_workload(arguments.count)
        say("", *talk.describe())
        evaluations.append(_evaluate(agent, talk, arguments))

    if arguments.details:
        options.save_json(arguments.details, [each.data(arguments.seed) for each in evaluations])
    if arguments.report:
        from ..report.page import report_page

        arguments.report.write_bytes(report_page(agent.label, evaluations))
        say("", f"Report: {arguments.report}")


def _evaluate(agent: Contestant, workload: Workload, arguments: Namespace) -> Evaluation:
    """Plays the sessions and shows the tables."""
    agents = [agent]
    if isinstance(agent, OurAgent) and agent.plugins:
        # Played last, so that a plugin that cannot start says so at once.
        agents.append(agent.core_alone())
    casting = options.casting_from(arguments)
    trials = [Trial(each.label, each, workload.sessions, casting) for each in agents]
    runs = run_trials(workload.catalog, trials, arguments.jobs)
    outcomes = runs[0].outcomes
    tabulate = score_table if arguments.mode == "benchmark" else shop_table
    tables = [tabulate(f"Agent: {agent.label}", outcomes, arguments.seed)]
    if len(runs) > 1:
        rows = against_first(runs[::-1], arguments.seed)
        tables.append(comparison_table("Against the core alone", "agent", rows, arguments.mode))
    for table in tables:
        show(table)
    return Evaluation(workload, outcomes, tables)
