"""How many products to show. A hit at rank two costs more than waiting seven turns."""

from collections.abc import Sequence

from .rules import MAX_TURNS, TOP_K, hit_value

_VALUES = [[hit_value(turn, rank + 1) for rank in range(TOP_K)] for turn in range(MAX_TURNS + 1)]


def slate_size(weights: Sequence[float], turn: int, learning: bool) -> int:
    """The best number of the likeliest products to show now, given their weights, best first.

    While answers are still coming, one is best until time is nearly up. After that, dynamic
    programming shares the candidates out among the turns that are left.
    """
    turns_left = MAX_TURNS - turn + 1
    if turns_left <= 1:
        return TOP_K
    if len(weights) <= turns_left or (learning and turns_left > 2):
        return 1
    count = min(len(weights), turns_left * TOP_K)
    # `later[n]` is the most that can be won after this turn, if n products have been shown by then.
    later = [0.0] * (count + 1)
    size = 1
    for now in range(MAX_TURNS, turn - 1, -1):
        values, current = _VALUES[now], [0.0] * (count + 1)
        for shown in range(now - turn, min(count, (now - turn) * TOP_K + 1)):
            best = gain = 0.0
            for rank, weight in enumerate(weights[shown : min(count, shown + TOP_K)]):
                gain += weight * values[rank]
                if gain + later[shown + rank + 1] > best:
                    best, size = gain + later[shown + rank + 1], rank + 1
            current[shown] = best
        later = current
    return size
