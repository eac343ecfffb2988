"""One run as a table and as data."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from .metrics import Latency, Metrics, by_scenario, faults, token_usage, turn_times_ms
from .runner import Outcome
from .stats import bootstrap
from .terminal import Table
from .workload import Workload

_FAULTS_LISTED = 5


class Evaluation(NamedTuple):
    """What `copilot eval` found on one set of sessions."""

    workload: Workload
    outcomes: Sequence[Outcome]
    tables: Sequence[Table]

    def data(self, seed: int) -> dict[str, Any]:
        return {
            "data": self.workload.describe(),
            **summary_data(self.outcomes, seed),
            "sessions": [transcript_data(outcome) for outcome in self.outcomes],
        }


def score_table(title: str, outcomes: Sequence[Outcome], seed: int) -> Table:
    rows = []
    for name, group in {"overall": outcomes, **by_scenario(outcomes)}.items():
        metrics = Metrics.of(group)
        interval = bootstrap([outcome.value for outcome in group], seed)
        rows.append(
            [
                name,
                f"{metrics.sample_count:,}",
                f"{metrics.hit_rate_at_10:.4f}",
                f"{metrics.mrr:.4f}",
                f"{metrics.mttc:.3f}",
                f"{metrics.score:.6f}",
                f"{interval.low:.4f} to {interval.high:.4f}",
            ]
        )
    headers = ["scenario", "sessions", "Hit@10", "MRR", "MTTC", "score", "95% interval"]
    return Table(title, headers, rows, cost_notes(outcomes))


def cost_notes(outcomes: Sequence[Outcome]) -> list[str]:
    latency, tokens = Latency.of(turn_times_ms(outcomes)), token_usage(outcomes)
    return [
        f"Turn latency: mean {latency.mean_ms:.2f} ms, median {latency.median_ms:.2f} ms,"
        f" p99 {latency.p99_ms:.2f} ms, over {latency.turns:,} turns",
        f"Tokens: {tokens['prompt_tokens']:,} prompt, {tokens['completion_tokens']:,} completion",
        *(fault_notes(outcomes) or ["Faults: 0"]),
    ]


def fault_notes(outcomes: Sequence[Outcome], heading: str = "Faults") -> list[str]:
    found = faults(outcomes)
    lines = [f"  {count:,} x {fault}" for fault, count in found.most_common(_FAULTS_LISTED)]
    return [f"{heading}: {found.total():,}", *lines] if found else []


def summary_data(outcomes: Sequence[Outcome], seed: int) -> dict[str, Any]:
    metrics = Metrics.of(outcomes)
    interval = bootstrap([outcome.value for outcome in outcomes], seed)
    return {
        **metrics._asdict(),
        "score": metrics.score,
        "interval": [interval.low, interval.high],
        "latency": Latency.of(turn_times_ms(outcomes))._asdict(),
        "tokens": token_usage(outcomes),
        "faults": dict(faults(outcomes)),
    }


def transcript_data(outcome: Outcome) -> dict[str, Any]:
    return {
        "sample_id": outcome.id,
        "scenario_type": outcome.scenario,
        "target": outcome.target,
        "value": outcome.value,
        "turns": [
            {
                "shopper": turn.said,
                "agent": turn.response.message,
                "asked": turn.response.asked or None,
                "shown": turn.shown,
                "target_rank": turn.rank,
                "faults": turn.response.faults,
                "complaints": [complaint._asdict() for complaint in turn.complaints],
            }
            for turn in outcome.turns
        ],
    }
