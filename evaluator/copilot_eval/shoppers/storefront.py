"""A shop's visitor, who states firm limits, taps suggested answers and scans the page."""

from collections.abc import Iterator
from random import Random

from shopping_copilot.engine.protocol.cards import card_of
from shopping_copilot.engine.protocol.rules import OPEN_QUESTION

from ..agents.player import Response
from ..catalog import CatalogFile
from ..sessions import Change, Session
from .limits import COLORS, Budget, Color, Limit, Offer, limits_met_by, words
from .shopper import Complaint, Shopper

_NO_PREFERENCE = "No preference"
_MORE = "Show me more"
_OPEN_QUESTIONS = (OPEN_QUESTION, "feature")
_PRICE_QUESTIONS = ("budget", "price")
_KIND_QUESTIONS = ("category", "kind", "type")


class StorefrontShopper(Shopper):
    """It knows its target's listing. With no question to answer, it volunteers one more fact.

    A buying session opens with up to two limits. An override session opens with the wrong
    colour, if the target has one, and corrects it. A boundary session declines one question.
    """

    depth = 3

    def __init__(self, session: Session, catalog: CatalogFile, seed: int = 0) -> None:
        self._catalog = catalog
        self._target = catalog.product(session.target)
        self._limits: dict[type, Limit] = {}
        self._said: set[str] = set()
        self._will_decline = session.scenario == "boundary"
        self._correction: Limit | None = None
        if session.script:
            self._opener, self._change = session.script.opener, session.change
            self._facts = [clue.text for clue in session.script.clues]
        else:
            self._change = None
            self._opener = self._open(session.scenario, session.chance(seed))
            entries = dict.fromkeys(card_of(self._target).entries)
            # A price or a colour would replace the limit that the shopper has stated.
            self._facts = [each for each in entries if words(each).isdisjoint(("budget", *COLORS))]
        self.counts_from = self._change.turn if self._change else 1

    def say(self, turn: int, last: Response) -> str:
        if turn == 1:
            return self._opener
        if self._change and turn == self._change.turn:
            self._limits.clear()
            self._said.clear()
            self._state(self._correction)
            return self._change.message
        if last.asked and self._will_decline:
            self._will_decline = False
            return _NO_PREFERENCE
        if not last.asked:
            return self._facts.pop(0) if self._facts else _MORE
        answer = self._answer(last)
        self._said.add(answer)
        if answer in self._facts:
            self._facts.remove(answer)
        if answer in last.answers:
            self._state(_limit_in(answer, last.asked))
        return answer or _NO_PREFERENCE

    def complaints(self, response: Response) -> tuple[Complaint, ...]:
        found = list(self._breaches(response))
        if response.asked and not self._answer(response):
            found.append(Complaint("unanswerable", response.asked))
        return tuple(found)

    def _open(self, scenario: str, random: Random) -> str:
        true_limits = limits_met_by(self._target)
        stated: list[Limit] = []
        if scenario == "buying":
            stated = random.sample(true_limits, min(2, len(true_limits)))
        color = next((limit for limit in true_limits if isinstance(limit, Color)), None)
        if scenario == "intent_override" and color:
            stated = [Color(random.choice([name for name in COLORS if name != color.name]))]
            self._change = Change(2, f"Actually, I'd like it {color.phrase} instead.")
            self._correction = color
        for limit in stated:
            self._state(limit)
        kind = self._target.categories[-1] if self._target.categories else "something"
        return ", ".join([f"I'm looking for {kind.lower()}", *(limit.phrase for limit in stated)])

    def _state(self, limit: Limit | None) -> None:
        if limit is not None:
            self._limits[type(limit)] = limit

    def _answer(self, question: Response) -> str:
        """Empty if it has nothing new to say."""
        answer = self._truth(question)
        return "" if answer in self._said else answer

    def _truth(self, question: Response) -> str:
        """A suggestion that is true of the target, else what the listing says, if anything."""
        target, asked = self._target, question.asked.lower()
        if asked in _PRICE_QUESTIONS:
            budgets = {answer: Budget.read(answer) for answer in question.answers}
            fitting = [
                answer
                for answer, budget in budgets.items()
                if budget and target.price is not None and not budget.is_broken_by(Offer(target))
            ]
            return fitting[0] if fitting else ""
        known = Offer(target).values(asked)
        if asked == "brand" and target.brand:
            known = [target.brand]
        elif asked in _KIND_QUESTIONS:
            known = [*target.categories[::-1], *known]
        elif asked in _OPEN_QUESTIONS:
            known = self._facts[:1]
        listing = [target.title, *target.categories, *target.features]
        listing += map(str, target.details.values())
        # What the listing gives under the attribute's own name outranks a passing mention.
        for text in known or listing:
            for answer in question.answers:
                if words(answer) and words(answer) <= words(text):
                    return answer
        return known[0] if known else ""

    def _breaches(self, response: Response) -> Iterator[Complaint]:
        if not self._limits:
            return
        for product_id, variant in zip(response.products, response.variants, strict=True):
            offer = Offer(self._catalog.product(product_id), variant)
            if broken := [each for each in self._limits.values() if each.is_broken_by(offer)]:
                yield Complaint("breach", f'{product_id} breaks "{broken[0].phrase}"')


def _limit_in(answer: str, asked: str) -> Limit | None:
    if asked.lower() in _PRICE_QUESTIONS:
        return Budget.read(answer)
    return Color(answer.lower()) if words(asked) == {"color"} and answer.lower() in COLORS else None
