"""An ideal player, against which to judge how much score is left to win.

It knows the prior, and the first answer that it gets is the whole card, where a real agent gets
two entries at most. So a real agent can be expected to fall a little short of it.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache

from shopping_copilot.engine.protocol.rules import MAX_TURNS, TOP_K, hit_value

from ..sessions import Session
from ..shoppers.official import Goal, change_of


class IdealPlayer:
    def __init__(self, goals: Sequence[Goal], prior: Sequence[float]) -> None:
        self._goals = goals
        self._prior = prior
        self._twins: dict[str, dict[Goal, list[int]]] = defaultdict(lambda: defaultdict(list))
        for position in sorted(range(len(goals)), key=lambda position: -prior[position]):
            self._twins[goals[position].shelf][goals[position]].append(position)

    def value(self, session: Session, target: int) -> float:
        """What it scores in this session."""
        goal = self._goals[target]
        groups = {
            other: list(twins)
            for other, twins in self._twins[goal.shelf].items()
            if session.scenario != "buying" or other.card.hard[0] == goal.card.hard[0]
        }
        if change := change_of(session):
            informed_turn = change.turn
        else:
            informed_turn = 3 if session.scenario == "boundary" else 2
            for turn in range(1, informed_turn):
                # Showing one twin brings the others a turn forward, so a group's weight counts.
                heaviest = max(groups.values(), key=lambda twins: sum(self._weights(twins)))
                if heaviest.pop(0) == target:
                    return hit_value(turn, 1)
        values = best_schedule(self._weights(groups[goal]), informed_turn)
        place = groups[goal].index(target)
        return values[place] if place < len(values) else 0.0

    def _weights(self, positions: Sequence[int]) -> list[float]:
        return [self._prior[position] for position in positions]


def best_schedule(weights: Sequence[float], first_turn: int) -> tuple[float, ...]:
    """The value of a hit on each of some products that nothing tells apart, likeliest first,
    under the best choice of how many to show on each turn. Those never shown are left off."""

    @cache
    def plan(turn: int, start: int) -> tuple[float, tuple[float, ...]]:
        if turn > MAX_TURNS or start == len(weights):
            return 0.0, ()
        options = []
        gain, values = 0.0, []
        for rank, weight in enumerate(weights[start : start + TOP_K], 1):
            values.append(hit_value(turn, rank))
            gain += weight * values[-1]
            later_gain, later_values = plan(turn + 1, start + rank)
            options.append((gain + later_gain, (*values, *later_values)))
        return max(options)

    return plan(first_turn, 0)[1]
