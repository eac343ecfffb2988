"""Charges each part of a session's lost score to a cause, from the transcript alone."""

from collections import defaultdict
from collections.abc import Sequence

from shopping_copilot.engine.protocol.rules import MAX_TURNS, hit_value

from ..agents.player import Response
from ..catalog import CatalogFile
from ..runner import Outcome, Turn, shopper_for
from ..sessions import Session
from ..shoppers.official import Goal, OfficialShopper, change_of

CAUSES = {
    "misread": "led with a product that the dialogue had ruled out",
    "outranked": "led with one that fitted too, but was less likely",
    "true twin": "led with one of the same shelf and card",
    "shown too early": "found it below rank 1, with turns to spare",
    "unavoidable": "led with a fair bet, or waited for the override",
}
_TURN_COST = hit_value(1, 1) - hit_value(2, 1)


class Judge:
    def __init__(self, catalog: CatalogFile, prior: Sequence[float]) -> None:
        self._catalog = catalog
        self._prior = prior

    def losses(self, session: Session, outcome: Outcome) -> dict[str, float]:
        """By cause. They add up to one less the session's value."""
        lost: dict[str, float] = defaultdict(float)
        *wasted, last = self.causes(session, outcome.turns)
        for cause in wasted:
            lost[cause] += _TURN_COST
        if outcome.rank != 1:
            lost[last] += hit_value(len(outcome.turns), 1) - outcome.value
        return dict(lost)

    def causes(self, session: Session, turns: Sequence[Turn]) -> list[str]:
        """Why each turn did not end the session at rank 1; empty for one that did."""
        counts_from = shopper_for(session, self._catalog).counts_from
        return [self._cause(session, turns[: turn.number], counts_from) for turn in turns]

    def _cause(self, session: Session, so_far: Sequence[Turn], counts_from: int) -> str:
        turn = so_far[-1]
        if turn.number < counts_from:
            return "unavoidable"
        if turn.rank == 1:
            return ""
        if turn.is_hit and turn.number < MAX_TURNS:
            return "shown too early"
        passed_over = [earlier.shown for earlier in so_far[counts_from - 1 : -1]]
        if not turn.shown or any(turn.shown[0] in shown for shown in passed_over):
            return "misread"
        leader, target = turn.shown[0], session.target
        goal, wanted = (Goal.of(self._catalog.product(each)) for each in (leader, target))
        if goal == wanted:
            return "true twin"
        if not session.follows_from_target:
            # No other product's words can be worked out, so the shelf is all there is to go by.
            return "outranked" if goal.shelf == wanted.shelf else "misread"
        if not _would_say(goal, session, so_far):
            return "misread"
        chance, own = (self._prior[self._catalog.position(each)] for each in (leader, target))
        return "unavoidable" if chance >= own else "outranked"


def _would_say(goal: Goal, session: Session, turns: Sequence[Turn]) -> bool:
    """Whether a shopper with this goal would have said these very things."""
    shopper = OfficialShopper(goal, session.scenario, change_of(session))
    heard = [Response(), *(turn.response for turn in turns[:-1])]
    return all(
        shopper.say(turn.number, last) == turn.said for turn, last in zip(turns, heard, strict=True)
    )
