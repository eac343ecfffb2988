"""A measured figure, with what it is set against and the project's goal for it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ..terminal import Table

_FORMS = {"s": "{:.3f} s", "ms": "{:.2f} ms", "MB": "{:,.0f} MB", "score": "{:.6f}"}


class Reference(NamedTuple):
    name: str
    value: float


class Figure(NamedTuple):
    name: str
    value: float | None
    """None if this system cannot measure it."""
    unit: str
    reference: Reference | None = None
    goal: float | None = None
    """The most that the ratio may be; with no reference, the most that the value may be."""

    @property
    def ratio(self) -> float | None:
        return self.value / self.reference.value if self.value and self.reference else None

    @property
    def is_met(self) -> bool | None:
        measured = self.ratio or self.value
        return None if self.goal is None or measured is None else measured <= self.goal

    def cells(self) -> list[str]:
        form = _FORMS[self.unit].format
        against = f"{self.reference.name}, {form(self.reference.value)}" if self.reference else ""
        goal = f"{self.goal:g}{'x' if self.reference else ' ' + self.unit}" if self.goal else ""
        return [
            self.name,
            "unknown" if self.value is None else form(self.value),
            against,
            f"{self.ratio:.3f}x" if self.ratio else "",
            goal,
            {True: "met", False: "MISSED", None: ""}[self.is_met],
        ]

    def data(self) -> dict[str, Any]:
        reference = self.reference and self.reference._asdict()
        return {**self._asdict(), "reference": reference, "ratio": self.ratio, "met": self.is_met}


def figure_table(title: str, figures: Sequence[Figure]) -> Table:
    headers = ["measure", "figure", "against", "ratio", "at most", ""]
    return Table(title, headers, [figure.cells() for figure in figures], text_columns=(0, 2, 5))
