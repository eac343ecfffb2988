"""Plays one session between a shopper and an agent."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import NamedTuple, Self

from shopping_copilot.engine.protocol.rules import MAX_TURNS, TOP_K, hit_value

from .agents.player import Player, Response
from .catalog import CatalogFile
from .sessions import Session
from .shoppers.official import Goal, OfficialShopper, change_of
from .shoppers.scripted import ScriptedShopper
from .shoppers.shopper import Complaint, Shopper, Voice, template_voice


class Turn(NamedTuple):
    number: int
    said: str
    response: Response
    shown: tuple[str, ...]
    """The first ten distinct products that are in the catalog."""
    rank: int | None
    """The target's place among them, whether or not it counts."""
    is_hit: bool
    complaints: tuple[Complaint, ...]


class Outcome(NamedTuple):
    """How a session went. One read from a saved result has no target and no turns."""

    id: str
    scenario: str
    hit_turn: int | None
    rank: int | None
    target: str = ""
    turns: tuple[Turn, ...] = ()

    @classmethod
    def of(cls, session: Session, turns: Iterable[Turn]) -> Self:
        played = tuple(turns)
        last = played[-1]
        hit_turn, rank = (last.number, last.rank) if last.is_hit else (None, None)
        return cls(session.id, session.scenario, hit_turn, rank, session.target, played)

    @property
    def value(self) -> float:
        """The TechnicalScore is the mean of these."""
        return hit_value(self.hit_turn, self.rank) if self.hit_turn and self.rank else 0.0

    @property
    def turns_taken(self) -> int:
        """A miss counts as one turn past the limit."""
        return self.hit_turn or MAX_TURNS + 1


def shopper_for(session: Session, catalog: CatalogFile, voice: Voice = template_voice) -> Shopper:
    if session.script:
        return ScriptedShopper(session.script, session.change, voice)
    goal = Goal.of(catalog.product(session.target), session.card)
    former = Goal.of(catalog.product(session.former_target)) if session.former_target else None
    return OfficialShopper(goal, session.scenario, change_of(session), voice, former)


def converse(
    player: Player, shopper: Shopper, session: Session, in_catalog: Callable[[str], bool]
) -> Iterator[Turn]:
    """Each turn as it is played. The agent is given the profile and the messages, and no more."""
    player.reset(session.profile)
    response = Response()
    for number in range(1, MAX_TURNS + 1):
        said = shopper.say(number, response)
        response = player.respond(said, number)
        shown = tuple(islice(filter(in_catalog, dict.fromkeys(response.products)), TOP_K))
        rank = shown.index(session.target) + 1 if session.target in shown else None
        is_hit = rank is not None and rank <= shopper.depth and number >= shopper.counts_from
        yield Turn(number, said, response, shown, rank, is_hit, shopper.complaints(response))
        if is_hit or response.ends_session:
            return
