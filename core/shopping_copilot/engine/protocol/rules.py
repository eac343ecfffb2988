"""What the benchmark's shopper says, and what a hit is worth."""

from collections.abc import Collection, Hashable, Iterable
from typing import TypeVar

MAX_TURNS = 10
TOP_K = 10
OVERRIDE_TURNS = (3, 4)
OPEN_QUESTION = "other"
ATTRIBUTES = (
    *("category", "material", "color", "size", "style"),
    *("brand", "budget", "feature", "use_case", OPEN_QUESTION),
)

BUYING = "I'm looking for {shelf}. A key requirement is: {entries}."
BROWSING = "I'm looking for {shelf}, but I'm still exploring."
LEANING = "I'm looking for {shelf}. {entries}"
OVERRIDE = "Actually, ignore my earlier preference. What I need is: {entries}."
NUDGE = "Those options are not quite right yet. Ask me about one specific attribute."
DEFLECTION = "I don't have a preference for {attribute}; please use your judgment."
ANSWER = "For that, what matters is: {entries}."
EXHAUSTED = "I don't have an additional preference for {attribute}."
ENTRY_SEPARATOR = "; "

_Entry = TypeVar("_Entry", bound=Hashable)


def answer(
    card: Iterable[tuple[_Entry, str]], told: Collection[_Entry], attribute: str
) -> tuple[_Entry, ...]:
    """The entries given when `attribute` is asked, from a card's entries and their kinds."""
    if attribute == OPEN_QUESTION:
        return tuple([entry for entry, _ in card if entry not in told][:2])
    return tuple([entry for entry, kind in card if kind == attribute and entry not in told][:2])


def hit_value(turn: int, rank: int) -> float:
    """One session's share of the TechnicalScore."""
    return 0.5 + 0.3 / rank + 0.02 * (MAX_TURNS + 1 - turn)
