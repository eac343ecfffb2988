"""What the engine shows to an optional stage, and what it takes back."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from .reply import Usage


class Candidate(NamedTuple):
    position: int
    """The product's place in the index."""
    score: float
    """Log-probability, up to a constant."""
    probability: float


class Guess(NamedTuple):
    """One of the catalog's own strings that a message may mean. It never rules a product out."""

    text: str
    confidence: float
    is_kind: bool = False
    """Whether `text` names a kind of product, such as a category, and not a property."""


@dataclass(frozen=True)
class Turn:
    message: str
    wishes: tuple[str, ...]
    """What each standing message asks for, oldest first, in the shopper's own words.

    Refusals, budgets, small talk and whatever was taken back by name are cut out.
    """
    new_wish: str
    """This message's part of `wishes`; empty if it adds nothing."""
    refusals: tuple[str, ...]
    unread: tuple[str, ...]
    """Words of `new_wish` that none of the leading products' listings use."""
    exact: bool
    """Whether a product's card or code explains the dialogue word for word."""
    top: Callable[[int], Sequence[Candidate]]
    """The likeliest products so far, best first, with earlier stages' scores added."""


class Stages(Protocol):
    """The chosen stages as one, supplied by the host."""

    def interpret(self, turn: Turn) -> Sequence[Guess]: ...

    def score(self, turn: Turn, add: Callable[[Mapping[int, float]], None]) -> None:
        """Pass each stage's log-likelihoods to `add`, before the next stage runs."""

    def usage(self) -> Usage: ...
