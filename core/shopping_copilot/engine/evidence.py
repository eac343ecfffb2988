"""What a shopper has said about the product, typed."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from .text.negation import NOT
from .text.words import stem

Kind = Literal[
    "product",  # The kind of product: its head noun.
    "wish",  # Words that the listing should hold.
    "refusal",  # Words, or a facet's value, that it should not.
    "option",  # A facet's value: a colour, a size, an audience, a brand.
    "budget",
    "order",  # Cheapest first, best rated first.
    "code",  # An id, SKU or model number.
    "like",  # The title of a shown product that the shopper pointed to.
    "guess",  # A stage's reading of a message.
    "shelf",  # The benchmark's shelf, quoted.
    "entry",  # A card entry, quoted.
]
ABOUT = "about"
"""The first key of a budget that names a price to aim at; the second is that price."""
CLOSING_CUES = ("no preference", "finished", "rejection", "more")
"""Phrases that are about the conversation, and not about the product."""


class Evidence(NamedTuple):
    kind: Kind
    label: str
    words: tuple[str, ...] = ()
    """Matched against listings. A word that starts with `NOT` may be denied there."""
    attribute: str = ""
    keys: tuple[str, ...] = ()
    """What is looked up whole: facet keys, of which any will do, or a code, shelf or entry."""
    low: float | None = None
    high: float | None = None
    confidence: float = 1.0
    doubted: bool = False
    """Whether it came before a change of mind that did not say what it took back."""
    turn: int = 0
    id: int = 0

    @property
    def claim(self) -> tuple[Any, ...]:
        """All but when it was said."""
        return self[:-2]

    @property
    def terms(self) -> tuple[str, ...]:
        return _terms_of(self.words)


@dataclass(slots=True)
class Reading:
    """What one message says."""

    evidence: list[Evidence] = field(default_factory=list)
    said: list[str] = field(default_factory=list)
    """The clauses that ask for something, without their refusals."""
    retracted: set[str] = field(default_factory=set)
    """Terms that the shopper no longer wants."""
    indifferent: list[str] = field(default_factory=list)
    """Attributes for which any value will do."""
    cues: set[str] = field(default_factory=set)
    """The names, in data/speech/phrases.txt, of the phrases that were found."""
    new_product: bool = False
    doubts_rest: bool = False
    """Whether a change of mind also casts doubt on what it does not name."""

    @property
    def changes(self) -> bool:
        return not self.cues.isdisjoint(("change", "override"))

    @property
    def restarts(self) -> bool:
        return "restart" in self.cues

    @property
    def closes(self) -> bool:
        return not self.cues.isdisjoint(CLOSING_CUES)


def term_of(word: str) -> str:
    return NOT + stem(word[1:]) if word.startswith(NOT) else stem(word)


@lru_cache(1 << 12)
def _terms_of(words: tuple[str, ...]) -> tuple[str, ...]:
    return tuple([term_of(word) for word in words])


def wish(words: tuple[str, ...], confidence: float = 1.0) -> Evidence:
    return Evidence("wish", " ".join(words).replace(NOT, "won't "), words, confidence=confidence)
