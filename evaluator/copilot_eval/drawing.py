"""Draws sessions for any catalog, at the official mix of scenarios."""

import math
from collections.abc import Callable, Collection
from itertools import accumulate, pairwise
from random import Random
from typing import Any

from shopping_copilot.engine.errors import CopilotError
from shopping_copilot.engine.index import Index

from .sessions import SCENARIO_MIX, Session

# A target's weight, from its number of ratings. An unrated product counts as rated once, so that
# a catalog without ratings is drawn from evenly.
WEIGHTINGS: dict[str, Callable[[int], float]] = {
    "popular": lambda ratings: -math.expm1(-0.00002 * max(ratings, 1)),
    "uniform": lambda ratings: 1.0,
}

_TAGS = ("comfort", "durability", "fit", "material", "style")


def draw_sessions(
    index: Index,
    count: int,
    seed: int = 0,
    weighting: str = "popular",
    excluded: Collection[str] = (),
) -> list[Session]:
    """Targets are drawn with replacement, and none is among the `excluded` ids."""
    random = Random(seed)
    weights = target_weights(index, weighting)
    for position in map(index.position, excluded):
        if position is not None:
            weights[position] = 0.0
    if not any(weights):
        raise CopilotError("every product of the catalog is excluded, so no target is left")
    targets = random.choices(range(len(index)), weights, k=count)
    return [
        Session(f"{weighting}{seed}_{number:04}", scenario, index.ids[target], _profile(random))
        for number, (target, scenario) in enumerate(
            zip(targets, _scenarios(count, random), strict=True)
        )
    ]


def target_weights(index: Index, weighting: str) -> list[float]:

    return list(map(WEIGHTINGS[weighting], index.rating_counts))


def _scenarios(count: int, random: Random) -> list[str]:
    edges = [round(share * count) for share in accumulate(SCENARIO_MIX.values(), initial=0.0)]
    scenarios = [
        scenario
        for scenario, (start, stop) in zip(SCENARIO_MIX, pairwise(edges), strict=True)
        for _ in range(start, stop)
    ]
    random.shuffle(scenarios)
    return scenarios


def _profile(random: Random) -> dict[str, Any]:
    """Drawn without a look at the target, about which it must say nothing."""
    tags = random.sample(_TAGS, random.randint(2, 4))
    return {
        "purchase_frequency": "3-4 prior purchases",
        "average_prior_rating": 5.0,
        "rating_style": "usually positive",
        "preference_tags": tags,
        "summary": f"Past orders stress {', '.join(tags)}.",
    }
