"""Chooses the question and the product to show together, by what each candidate would answer."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from .cards import KINDS
from .replay import Hypothesis
from .rules import OPEN_QUESTION, answer

_CONTENDERS = 3
# A specific question must beat the open one by this share of a turn, which covers the tail unseen.
_MARGIN = 1e-3


class Plan(NamedTuple):
    question: str | None
    first: int
    """The place, among the hypotheses, of the product to show."""
    values: dict[str, float]
    """What each question is worth: the turns that it is expected to save."""


def plan(
    hypotheses: Sequence[Hypothesis], weights: Sequence[float], spent: Collection[str]
) -> Plan:
    """Looks one answer ahead, and takes the open question to follow it."""
    kinds = {kind for each in hypotheses for entry, kind in each.card if entry not in each.told}
    questions = [each for each in (OPEN_QUESTION, *KINDS) if each in kinds or each == OPEN_QUESTION]
    questions = [question for question in questions if question not in spent]
    if not kinds or not questions:
        return Plan(None, 0, {})
    if len(hypotheses) <= 2:
        return Plan(questions[0], 0, {questions[0]: 0.0})

    counting = not hypotheses[0].waiting
    best: tuple[float, str, int] | None = None
    values = {}
    unasked = sum(place * weight for place, weight in enumerate(weights))
    for question in questions:
        groups = defaultdict(list)
        replies = [answer(each.card, each.told, question) for each in hypotheses]
        for place, reply in enumerate(replies):
            groups[reply].append(place)
        costs = {
            reply: _delay(group, reply, hypotheses, weights) for reply, group in groups.items()
        }
        total = sum(costs.values())
        values[question] = unasked - total
        for place in range(_CONTENDERS if counting else 1):
            reply = replies[place]
            rest = [each for each in groups[reply] if each != place or not counting]
            cost = total - costs[reply] + _delay(rest, reply, hypotheses, weights) - weights[place]
            cost += 0 if question == OPEN_QUESTION else _MARGIN
            if best is None or cost < best[0]:
                best = (cost, question, place)
    assert best is not None
    return Plan(best[1], best[2], values)


def split_plan(
    hypotheses: Sequence[Hypothesis], weights: Sequence[float], spent: Collection[str]
) -> Plan:
    """The usual alternative: how often an attribute gets an answer, times how well that splits."""
    values = {}
    for question in [kind for kind in KINDS if kind not in spent]:
        shares: defaultdict[tuple[int, ...], float] = defaultdict(float)
        for each, weight in zip(hypotheses, weights, strict=True):
            shares[answer(each.card, each.told, question)] += weight
        if len(shares) > 1:
            values[question] = (1 - shares[()]) * (1 - sum(share**2 for share in shares.values()))
    return Plan(max(values, key=values.__getitem__, default=None), 0, values)


def _delay(
    group: Sequence[int],
    reply: tuple[int, ...],
    hypotheses: Sequence[Hypothesis],
    weights: Sequence[float],
) -> float:
    """Among those who gave one reply, the first is shown at once, and the rest wait their turn."""
    delay = 0.0
    ahead: dict[tuple[int, ...], int] = {}
    for place in group[1:]:
        each = hypotheses[place]
        following = answer(each.card, each.told + reply, OPEN_QUESTION)
        ahead[following] = ahead.get(following, 0) + 1
        delay += weights[place] * ahead[following]
    return delay
