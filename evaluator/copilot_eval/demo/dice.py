"""Draws that come out the same everywhere."""

from collections.abc import Sequence
from itertools import pairwise
from random import Random
from typing import TypeVar

_Item = TypeVar("_Item")


class Dice:
    """Uses only `Random.random` and arithmetic.

    Python keeps that one method's sequence across versions, but not `choice`'s or `sample`'s,
    and `math.exp` and `math.log` differ in their last digit between machines.
    """

    def __init__(self, seed: str) -> None:
        self.roll = Random(seed).random

    def chance(self, probability: float) -> bool:
        return self.roll() < probability

    def one(self, items: Sequence[_Item]) -> _Item:
        return items[int(self.roll() * len(items))]

    def some(self, items: Sequence[_Item], count: int) -> list[_Item]:
        """Up to `count` distinct items; one that is repeated is drawn more often."""
        drawn: list[_Item] = []
        while items and len(drawn) < count:
            drawn.append(self.one(items))
            items = [item for item in items if item != drawn[-1]]
        return drawn

    def from_quantiles(self, points: Sequence[tuple[float, float]]) -> float:
        """A value from the distribution that joins these (quantile, value) points by lines."""
        roll = self.roll()
        (start, low), (end, high) = next(pair for pair in pairwise(points) if roll < pair[1][0])
        return low + (high - low) * (roll - start) / (end - start)
