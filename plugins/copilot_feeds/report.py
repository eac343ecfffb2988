"""What was left out or doubted while reading, for the owner."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import date, datetime

_EXAMPLES = 5
_CENTURY = 36_525


@dataclass
class Report:
    left_out: Counter[str] = field(default_factory=Counter)
    turning_days: set[int] = field(default_factory=set)
    """The days to come, as ordinals, on which a sale starts or is over."""
    _places: dict[str, list[str]] = field(default_factory=dict)

    def warn(self, place: str, cause: str, cell: str = "") -> None:
        found = f" ({cell[:60]!r})" if cell else ""
        self._places.setdefault(cause, []).append(place + found)

    def leave_out(self, place: str, reason: str) -> None:
        """For a broken row, which the owner needs to find."""
        self.left_out[reason] += 1
        self.warn(place, f"left out: {reason}")

    def expiry(self) -> dict[str, float]:
        """When the prices will next be out of date, if within a century, as a note."""
        soonest = min(self.turning_days, default=date.max.toordinal())
        if soonest > date.today().toordinal() + _CENTURY:
            return {}
        return {"expires": datetime.fromordinal(soonest).timestamp()}

    def warnings(self) -> list[str]:
        """The first few of each kind."""
        lines = []
        for cause, repeated in self._places.items():
            places = list(dict.fromkeys(repeated))
            lines += [f"{place}: {cause}" for place in places[:_EXAMPLES]]
            if len(places) > _EXAMPLES:
                lines.append(f"{len(places) - _EXAMPLES:,} more: {cause}")
        return lines
