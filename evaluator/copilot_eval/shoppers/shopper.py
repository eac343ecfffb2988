"""What every simulated shopper is, and the lines that a voice puts into words."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Literal, NamedTuple

from shopping_copilot.engine.protocol import rules

from ..agents.player import Response

TEMPLATES = {
    "buying": rules.BUYING,
    "browsing": rules.BROWSING,
    "leaning": rules.LEANING,
    "override": rules.OVERRIDE,
    "switch": f"{rules.OVERRIDE} Now I'm looking for {{shelf}}.",
    "nudge": rules.NUDGE,
    "deflection": rules.DEFLECTION,
    "answer": rules.ANSWER,
    "exhausted": rules.EXHAUSTED,
    "verbatim": "{entries}",
}


class Line(NamedTuple):
    """What a shopper means to say. `act` is a key of `TEMPLATES`."""

    act: str
    shelf: str = ""
    entries: tuple[str, ...] = ()
    attribute: str = ""


Voice = Callable[[Line], str]


def verbatim(text: str) -> Line:
    return Line("verbatim", entries=(text,))


def template_voice(line: Line) -> str:
    entries = rules.ENTRY_SEPARATOR.join(line.entries)
    return TEMPLATES[line.act].format(shelf=line.shelf, entries=entries, attribute=line.attribute)


class Complaint(NamedTuple):
    kind: Literal["unanswerable", "breach"]
    detail: str


class Shopper(ABC):
    counts_from = 1
    """The first turn on which the target counts as found."""
    depth = rules.TOP_K
    """How far down the list it counts."""

    @abstractmethod
    def say(self, turn: int, last: Response) -> str:
        """This turn's message, after the agent's `last` reply (an empty one on turn 1)."""

    def complaints(self, response: Response) -> tuple[Complaint, ...]:
        return ()
