"""What a shop cares about, from a run in storefront mode."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Self

from .metrics import Metrics, by_scenario
from .runner import Outcome
from .stats import bootstrap, mean
from .summary import cost_notes, summary_data
from .terminal import Table

_BREACHES_LISTED = 5


class ShopMetrics(NamedTuple):
    sample_count: int
    top_three_rate: float
    turns_to_top_three: float
    """A session that never gets there counts as one turn past the limit."""
    questions: int
    """Those that the shopper had to answer: not the one on a session's last turn."""
    unanswerable_questions: int
    products_shown: int
    limit_breaches: int
    repeated_titles: int

    @classmethod
    def of(cls, outcomes: Sequence[Outcome]) -> Self:
        turns = [turn for outcome in outcomes for turn in outcome.turns]
        answered = [turn for outcome in outcomes for turn in outcome.turns[:-1]]
        metrics = Metrics.of(outcomes)
        return cls(
            len(outcomes),
            metrics.hit_rate_at_10,
            metrics.mttc,
            sum(bool(turn.response.asked) for turn in answered),
            sum(each.kind == "unanswerable" for turn in answered for each in turn.complaints),
            sum(len(turn.response.products) for turn in turns),
            len(_breaches(outcomes)),
            sum(turn.response.repeated_titles for turn in turns),
        )


def shop_table(title: str, outcomes: Sequence[Outcome], seed: int) -> Table:
    rows = []
    for name, group in {"overall": outcomes, **by_scenario(outcomes)}.items():
        metrics = ShopMetrics.of(group)
        turns = bootstrap([outcome.turns_taken for outcome in group], seed)
        rows.append(
            [
                name,
                f"{metrics.sample_count:,}",
                f"{metrics.top_three_rate:.3f}",
                f"{turns.mean:.2f}",
                f"{turns.low:.2f} to {turns.high:.2f}",
                f"{metrics.unanswerable_questions:,} of {metrics.questions:,}",
                f"{metrics.limit_breaches:,}",
            ]
        )
    headers = ["scenario", "sessions", "top 3", "turns", "95% interval", "unanswered", "breaches"]
    overall = ShopMetrics.of(outcomes)
    page = mean([len(turn.response.products) for outcome in outcomes for turn in outcome.turns])
    notes = [
        "top 3: the share of sessions whose target reached the top three; turns: how soon.",
        "unanswered: questions that the shopper could not answer.",
        f"breaches: of {overall.products_shown:,} products shown, those that break a stated limit.",
        *[f"  {breach}" for breach in _breaches(outcomes)[:_BREACHES_LISTED]],
        f"Pages: {page:.1f} products on average; {overall.repeated_titles:,} repeated a title",
    ]
    return Table(title, headers, rows, notes + cost_notes(outcomes))


def shop_result(outcomes: Sequence[Outcome], seed: int) -> dict[str, Any]:
    costs = summary_data(outcomes, seed)
    return {
        **ShopMetrics.of(outcomes)._asdict(),
        **{key: costs[key] for key in ("latency", "tokens", "faults")},
        "scenario_metrics": {
            name: ShopMetrics.of(group)._asdict() for name, group in by_scenario(outcomes).items()
        },
        "breaches": _breaches(outcomes),
    }


def _breaches(outcomes: Sequence[Outcome]) -> list[str]:
    return [
        f"{outcome.id}, turn {turn.number}: {complaint.detail}"
        for outcome in outcomes
        for turn in outcome.turns
        for complaint in turn.complaints
        if complaint.kind == "breach"
    ]
