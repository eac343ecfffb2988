"""The benchmark's metrics, and the organiser's JSON result."""

import json
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple, Self

from shopping_copilot.engine.errors import FileError
from shopping_copilot.engine.protocol.rules import MAX_TURNS, TOP_K

from .runner import Outcome
from .sessions import SCENARIO_MIX
from .stats import mean, percentile

_DECIMALS = 6


class Metrics(NamedTuple):
    """Named and rounded as the organiser's are."""

    sample_count: int
    hit_rate_at_10: float
    mrr: float
    mttc: float

    @classmethod
    def of(cls, outcomes: Sequence[Outcome]) -> Self:
        return cls(
            len(outcomes),
            round(mean([outcome.rank is not None for outcome in outcomes]), _DECIMALS),
            round(mean([_reciprocal_rank(outcome) for outcome in outcomes]), _DECIMALS),
            round(mean([outcome.turns_taken for outcome in outcomes]), _DECIMALS),
        )

    @property
    def efficiency(self) -> float:
        return min(max((MAX_TURNS + 1 - self.mttc) / MAX_TURNS, 0.0), 1.0)

    @property
    def score(self) -> float:
        return round(0.5 * self.hit_rate_at_10 + 0.3 * self.mrr + 0.2 * self.efficiency, _DECIMALS)


class Latency(NamedTuple):
    turns: int
    mean_ms: float
    median_ms: float
    p99_ms: float

    @classmethod
    def of(cls, times_ms: Sequence[float]) -> Self:
        median, p99 = percentile(times_ms, 0.5), percentile(times_ms, 0.99)
        return cls(len(times_ms), mean(times_ms), median, p99)


def turn_times_ms(outcomes: Sequence[Outcome]) -> list[float]:
    return [turn.response.seconds * 1000 for outcome in outcomes for turn in outcome.turns]


def by_scenario(outcomes: Sequence[Outcome]) -> dict[str, list[Outcome]]:
    groups = {name: [each for each in outcomes if each.scenario == name] for name in SCENARIO_MIX}
    return {name: group for name, group in groups.items() if group}


def faults(outcomes: Sequence[Outcome]) -> Counter[str]:
    turns = (turn for outcome in outcomes for turn in outcome.turns)
    return Counter(fault for turn in turns for fault in turn.response.faults)


def token_usage(outcomes: Sequence[Outcome]) -> dict[str, int]:
    responses = [turn.response for outcome in outcomes for turn in outcome.turns]
    prompt = sum(response.prompt_tokens for response in responses)
    completion = sum(response.completion_tokens for response in responses)
    return {
        "prompt_tokens": prompt,
        "completion_tokens": completion,
        "total_tokens": prompt + completion,
    }


def organiser_result(outcomes: Sequence[Outcome]) -> dict[str, Any]:
    overall = Metrics.of(outcomes)
    return {
        **overall._asdict(),
        "efficiency": round(overall.efficiency, _DECIMALS),
        "recommended_technical_score": overall.score,
        "reported_token_usage": token_usage(outcomes),
        "scenario_metrics": {
            name: Metrics.of(group)._asdict() for name, group in by_scenario(outcomes).items()
        },
        "sessions": [
            {
                "sample_id": outcome.id,
                "scenario_type": outcome.scenario,
                "hit": outcome.rank is not None,
                "first_hit_turn": outcome.hit_turn,
                "best_rank": outcome.rank,
                "reciprocal_rank": _reciprocal_rank(outcome),
            }
            for outcome in outcomes
        ],
    }


def read_result(path: Path) -> list[Outcome]:
    """The sessions of a result that `copilot eval` or the organiser's evaluator saved."""
    try:
        rows = json.loads(path.read_bytes())["sessions"]
        outcomes = [
            Outcome(
                str(row["sample_id"]), row["scenario_type"], row["first_hit_turn"], row["best_rank"]
            )
            for row in rows
        ]
    except OSError as error:
        raise FileError(path, error.strerror or str(error)) from None
    except json.JSONDecodeError as error:
        raise FileError(path, f"broken JSON: {error.msg}", error.lineno) from None
    except KeyError as error:
        raise FileError(path, f"not a result of `copilot eval`: {error} is missing") from None
    except (TypeError, ValueError, RecursionError):
        raise FileError(path, "not a result of `copilot eval`") from None
    for outcome in outcomes:
        is_hit = outcome.hit_turn in range(1, MAX_TURNS + 1) and outcome.rank in range(1, TOP_K + 1)
        if not is_hit and (outcome.hit_turn, outcome.rank) != (None, None):
            raise FileError(path, f"session {outcome.id!r} has an impossible turn or rank")
    if not outcomes or len({outcome.id for outcome in outcomes}) < len(outcomes):
        raise FileError(path, "must hold at least one session, and none twice")
    return outcomes


def _reciprocal_rank(outcome: Outcome) -> float:
    return 1 / outcome.rank if outcome.rank else 0.0
