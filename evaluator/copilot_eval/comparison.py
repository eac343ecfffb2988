"""Runs set against a reference, session by session: the table that every experiment ends with."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Self

from shopping_copilot.engine.errors import CopilotError

from .metrics import Latency, Metrics, faults, turn_times_ms
from .stats import Difference, paired_difference
from .summary import fault_notes
from .terminal import Table
from .trials import Run

HEADERS = ("difference", "95% interval", "helped", "harmed")
LEGEND = "~ the interval spans zero: no difference is shown. = every session scored the same."


class Row(NamedTuple):
    run: Run
    reference: str = ""
    difference: Difference | None = None
    """None for a run that is itself a reference."""

    @classmethod
    def against(cls, reference: Run, run: Run, seed: int) -> Self:
        check_same_sessions(reference.label, _keys(reference), run)
        values = {outcome.id: outcome.value for outcome in run.outcomes}
        difference = paired_difference(
            [outcome.value for outcome in reference.outcomes],
            [values[outcome.id] for outcome in reference.outcomes],
            seed,
        )
        return cls(run, reference.label, difference)

    def cells(self) -> list[str]:
        """Its part of a table, under `HEADERS`."""
        if self.difference is None:
            return ["reference", "", "", ""]
        estimate, helped, harmed = self.difference
        mark = "=" if not (helped or harmed) else "~" if estimate.spans_zero else " "
        interval = f"{estimate.low:+.4f} to {estimate.high:+.4f}"
        return [f"{mark} {estimate.mean:+.4f}", interval, f"{helped:,}", f"{harmed:,}"]

    def data(self) -> dict[str, Any]:
        outcomes = self.run.outcomes
        metrics, times = Metrics.of(outcomes), turn_times_ms(outcomes)
        data = {
            "label": self.run.label,
            **metrics._asdict(),
            "score": metrics.score,
            "latency": Latency.of(times)._asdict() if times else None,
            "faults": dict(faults(outcomes)),
        }
        if self.difference:
            estimate, helped, harmed = self.difference
            data |= {
                "reference": self.reference,
                "difference": estimate.mean,
                "interval": [estimate.low, estimate.high],
                "spans_zero": estimate.spans_zero,
                "helped": helped,
                "harmed": harmed,
            }
        return data


def against_first(runs: Sequence[Run], seed: int) -> list[Row]:
    return [Row(runs[0]), *(Row.against(runs[0], run, seed) for run in runs[1:])]


def comparison_table(title: str, heading: str, rows: Sequence[Row]) -> Table:
    cells = []
    for row in rows:
        metrics, times = Metrics.of(row.run.outcomes), turn_times_ms(row.run.outcomes)
        figures = [f"{metrics.score:.4f}", f"{metrics.hit_rate_at_10:.3f}"]
        speed = f"{Latency.of(times).mean_ms:.2f}" if times else ""
        cells.append([row.run.label, *figures, *row.cells(), speed])
    return Table(title, [heading, "score", "Hit@10", *HEADERS, "ms/turn"], cells, row_notes(rows))


def row_notes(rows: Sequence[Row]) -> list[str]:
    notes = [LEGEND]
    for row in rows:
        notes += fault_notes(row.run.outcomes, f"Faults in {row.run.label}")
    return notes


def check_same_sessions(owner: str, expected: set[tuple[str, str]], run: Run) -> None:
    """`expected` holds each session's id and scenario."""
    if odd := sorted(expected ^ _keys(run)):
        raise CopilotError(
            f"{run.label} and {owner} are not on the same sessions:"
            f" {odd[0][0]!r} ({odd[0][1]}) is in only one of them"
        )


def _keys(run: Run) -> set[tuple[str, str]]:
    return {(outcome.id, outcome.scenario) for outcome in run.outcomes}
