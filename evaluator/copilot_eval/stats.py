"""Seeded bootstrap intervals, for one system and for the difference between two."""

import math
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

RESAMPLES = 2000
CONFIDENCE = 0.95
# Differences smaller than this are rounding, not help or harm.
_TOLERANCE = 1e-9


class Estimate(NamedTuple):
    mean: float
    low: float
    high: float

    @property
    def spans_zero(self) -> bool:
        return self.low <= _TOLERANCE and self.high >= -_TOLERANCE


class Difference(NamedTuple):
    estimate: Estimate
    helped: int
    harmed: int


def mean(values: Sequence[float]) -> float:
    return math.fsum(values) / len(values) if values else 0.0


def percentile(values: Sequence[float], share: float) -> float:
    """By nearest rank: the least value that has `share` of all at or below it."""
    rank = math.ceil(share * len(values) - _TOLERANCE)
    return sorted(values)[max(rank - 1, 0)] if values else 0.0


def bootstrap(values: Sequence[float], seed: int = 0) -> Estimate:
    """The mean, with its percentile interval."""
    centre, count = mean(values), len(values)
    if len(set(values)) < 2:
        return Estimate(centre, centre, centre)
    random, ordered = Random(seed), sorted(values)
    means = [sum(random.choices(ordered, k=count)) / count for _ in range(RESAMPLES)]
    tail = (1 - CONFIDENCE) / 2
    return Estimate(centre, percentile(means, tail), percentile(means, 1 - tail))


def paired_difference(
    reference: Sequence[float], other: Sequence[float], seed: int = 0
) -> Difference:
    """`other` less `reference`, where the two hold the same sessions in the same order."""
    gains = [after - before for before, after in zip(reference, other, strict=True)]
    helped = sum(gain > _TOLERANCE for gain in gains)
    harmed = sum(gain < -_TOLERANCE for gain in gains)
    return Difference(bootstrap(gains, seed), helped, harmed)
