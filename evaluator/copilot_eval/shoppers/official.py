"""The benchmark's shopper, who knows the target's shelf and card and nothing else."""

from random import Random
from typing import NamedTuple, Self

from shopping_copilot.engine.product import Product
from shopping_copilot.engine.protocol import rules
from shopping_copilot.engine.protocol.cards import Card, card_of, kind_of, shelf_of

from ..agents.player import Response
from ..sessions import Change, Session
from .shopper import Line, Shopper, Voice, template_voice, verbatim


class Goal(NamedTuple):
    shelf: str
    card: Card

    @classmethod
    def of(cls, product: Product, card: Card | None = None) -> Self:
        return cls(shelf_of(product.categories), card or card_of(product))


def change_of(session: Session) -> Change | None:
    """The session's override, if it has one."""
    if session.scenario != "intent_override":
        return None
    random = Random(f"{session.id}\0{session.scenario}")
    return session.change or Change(random.choice(rules.OVERRIDE_TURNS))


class OfficialShopper(Shopper):
    """With a `former` goal it wants another product until the override, unlike the protocol's."""

    def __init__(
        self,
        goal: Goal,
        scenario: str,
        change: Change | None = None,
        voice: Voice = template_voice,
        former: Goal | None = None,
    ) -> None:
        self._final_goal = goal
        self._goal = former or goal
        self._scenario = scenario
        self._change = change
        self._voice = voice
        self._told: set[str] = set()
        self._will_deflect = scenario == "boundary"
        self.counts_from = change.turn if change else 1

    def say(self, turn: int, last: Response) -> str:
        if turn == 1:
            return self._voice(self._opener())
        if self._change and turn == self._change.turn:
            return self._voice(self._override(self._change))
        return self._voice(self._reply(last.asked))

    def _opener(self) -> Line:
        shelf, card = self._goal
        if self._change:
            old_value = self._change.old_value
            return Line("leaning", shelf, (old_value,) if old_value else card.entries[-1:])
        if self._scenario == "buying" and card.hard:
            return self._tell(Line("buying", shelf, card.hard[:1]))
        return Line("browsing", shelf)

    def _override(self, change: Change) -> Line:
        former, self._goal = self._goal, self._final_goal
        shelf, card = self._goal
        if former != self._goal:
            self._told.clear()
        entries = (change.new_value,) if change.new_value else card.entries[:1]
        line = self._tell(Line("override" if shelf == former.shelf else "switch", shelf, entries))
        return verbatim(change.message) if change.message else line

    def _reply(self, asked: str) -> Line:
        if not asked:
            return Line("nudge")
        if self._will_deflect:
            self._will_deflect = False
            return Line("deflection", attribute=asked)
        attribute = asked if asked in rules.ATTRIBUTES else rules.OPEN_QUESTION
        card = [(entry, kind_of(entry)) for entry in self._goal.card.entries]
        entries = rules.answer(card, self._told, attribute)
        return self._tell(Line("answer" if entries else "exhausted", "", entries, attribute))

    def _tell(self, line: Line) -> Line:
        self._told.update(line.entries)
        return line
