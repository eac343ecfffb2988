"""Show where the lost score went, or replay one session."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from shopping_copilot.engine.errors import CopilotError
from shopping_copilot.hooks import hookimpl

from ..diagnosis.causes import CAUSES, Judge
from ..diagnosis.ceiling import IdealPlayer
from ..diagnosis.replay import replay, replay_lines
from ..drawing import WEIGHTINGS, target_weights
from ..metrics import Metrics
from ..runner import Outcome
from ..shoppers.official import Goal
from ..stats import mean, paired_difference
from ..summary import fault_notes
from ..terminal import Table, counted, say, show
from ..trials import Trial, run_trials
from ..workload import Workload
from . import options


@hookimpl
def copilot_command(parser: ArgumentParser) -> Callable[[Namespace], None]:
    options.add_run_options(parser)
    options.add_contestant_options(parser)
    parser.add_argument(
        "--prior",
        choices=WEIGHTINGS,
        default="popular",
        help="how the targets were drawn (default popular)",
    )
    parser.add_argument("--session", metavar="ID", help="replay this session, turn by turn")
    return _run


def _run(arguments: Namespace) -> None:
    agent = options.contestant_from(arguments)
    workload = options.workload_from(arguments)
    catalog, sessions = workload.catalog, workload.sessions
    prior = target_weights(catalog.index, arguments.prior)
    judge = Judge(catalog, prior)
    if arguments.session is not None:
        session = next((each for each in sessions if each.id == arguments.session), None)
        if session is None:
            raise CopilotError(
                f"no session is {arguments.session!r}; the first is {sessions[0].id!r}"
            )
        transcript = replay(agent, session, catalog, judge)
        say(*replay_lines(transcript, catalog))
        options.save_json(arguments.output, transcript)
        return

    (run,) = run_trials(catalog, [Trial(agent.label, agent, sessions)], arguments.jobs)
    losses = {
        session.id: judge.losses(session, outcome)
        for session, outcome in zip(sessions, run.outcomes, strict=True)
    }
    result = {
        "score": Metrics.of(run.outcomes).score,
        "causes": {cause: _total(cause, losses) for cause in CAUSES},
        "ceiling": _ceiling(workload, run.outcomes, prior, arguments.seed),
        "sessions": losses,
    }
    show(_table(agent.label, result, arguments.prior))
    say(*fault_notes(run.outcomes))
    options.save_json(arguments.output, result)


def _total(cause: str, losses: Mapping[str, Mapping[str, float]]) -> dict[str, Any]:
    lost = {session: by_cause[cause] for session, by_cause in losses.items() if cause in by_cause}
    worst = max(lost, key=lost.__getitem__, default=None)
    return {"lost": sum(lost.values()) / len(losses), "sessions": len(lost), "worst": worst}


def _ceiling(
    workload: Workload, outcomes: Sequence[Outcome], prior: Sequence[float], seed: int
) -> dict[str, Any] | None:
    catalog = workload.catalog
    pairs = zip(workload.sessions, outcomes, strict=True)
    played = [(session, outcome) for session, outcome in pairs if session.follows_from_target]
    if not played:
        return None
    ideal = IdealPlayer([Goal.of(product) for product in catalog.products()], prior)
    best = [ideal.value(session, catalog.position(session.target)) for session, _ in played]
    gap = paired_difference([outcome.value for _, outcome in played], best, seed).estimate
    return {
        "sample_count": len(played),
        "score": mean(best),
        "gap": gap.mean,
        "interval": [gap.low, gap.high],
    }


def _table(label: str, result: Mapping[str, Any], prior: str) -> Table:
    rows = [
        [cause, f"{each['lost']:.4f}", f"{each['sessions']:,}", each["worst"] or "", CAUSES[cause]]
        for cause, each in result["causes"].items()
    ]
    notes = [f"Score {result['score']:.4f}. Replay a session with --session ID."]
    if ceiling := result["ceiling"]:
        low, high = ceiling["interval"]
        notes += [
            f"An ideal player, who knows the {prior} prior and is told the whole card at once,"
            f" scores {ceiling['score']:.4f} on {counted(ceiling['sample_count'], 'session')}.",
            f"Left to win: {ceiling['gap']:+.4f} (95% interval {low:+.4f} to {high:+.4f}).",
        ]
    else:
        notes.append("Scripts and given cards have no known best score.")
    headers = ["cause", "lost", "sessions", "worst", "the agent"]
    return Table(f"Where {label} lost score", headers, rows, notes, text_columns=(0, 3, 4))
