"""Runs set against a reference, session by session: the table that every experiment ends with."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Self

from shopping_copilot.engine.settings import Mode

from .metrics import Latency, Metrics, faults, turn_times_ms
from .stats import Difference, mean, paired_difference
from .summary import fault_notes
from .terminal import Table
from .trials import Run

_HEADERS = ("difference", "95% interval", "helped", "harmed")
_LEGEND = "~ the interval spans zero: no difference is shown. = every session scored the same."


class Row(NamedTuple):
    run: Run
    reference: str = ""
    difference: Difference | None = None
    """None for a run that is itself a reference."""

    @classmethod
    def against(cls, reference: Run, run: Run, seed: int) -> Self:
        """The reference must hold every session of the run."""
        values = {outcome.id: outcome.value for outcome in reference.outcomes}
        difference = paired_difference(
            [values[outcome.id] for outcome in run.outcomes],
            [outcome.value for outcome in run.outcomes],
            seed,
        )
        return cls(run, reference.label, difference)

    def cells(self) -> list[str]:
        """Its part of a table, under `_HEADERS`."""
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


def comparison_table(
    title: str, heading: str, rows: Sequence[Row], mode: Mode = "benchmark"
) -> Table:
    cells, notes = [], [_LEGEND]
    if len({len(row.run.outcomes) for row in rows}) > 1:
        notes.append("A row with a count is set against those sessions of the reference alone.")
    for row in rows:
        outcomes = row.run.outcomes
        metrics, times = Metrics.of(outcomes), turn_times_ms(outcomes)
        count = "" if len(outcomes) == len(rows[0].run.outcomes) else f" ({len(outcomes):,})"
        figures = [f"{metrics.score:.4f}", f"{metrics.hit_rate_at_10:.3f}"]
        speed = f"{mean(times):.2f}" if times else ""
        cells.append([row.run.label + count, *figures, *row.cells(), speed])
        notes += fault_notes(outcomes, f"Faults in {row.run.label}")
    if mode == "storefront":
        notes.append("The score is the benchmark's formula, with only the top three as a hit.")
    hit = "Hit@10" if mode == "benchmark" else "top 3"
    return Table(title, [heading, "score", hit, *_HEADERS, "ms/turn"], cells, notes)


def comparison_data(rows: Sequence[Row]) -> dict[str, Any]:
    return {"rows": [row.data() for row in rows]}
