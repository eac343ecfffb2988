"""Chooses the few catalog strings that the model is shown."""

import re
from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple

from shopping_copilot.engine.index import Index
from shopping_copilot.engine.stage import Turn

_LEADERS = 100
_KINDS = 60
_PROPERTIES = 100
_PROPERTIES_OF_ONE = 20
# Each word of a pick counts as evidence, so a long wrong one would drown what the shopper said.
_LONGEST = 60
_END_OF_HEADING = re.compile(r"[:：.,;!]\s|\s[-–—]+\s|[】\]]")
# The core reads these by itself.
_PLAIN_ATTRIBUTES = ("category", "brand", "audience")


class Shortlist(NamedTuple):
    kinds: list[str]
    properties: list[str]


def shortlist(catalog: Index, turn: Turn) -> Shortlist:
    """The leaders' strings; any room left goes to others, in case the words misled the core."""
    leaders = [leader.position for leader in turn.top(_LEADERS)]
    others = range(0, len(catalog), len(catalog) // _LEADERS + 1)
    kinds = chain((catalog.product(position).kind for position in leaders), catalog.kinds)
    properties = (text for at in chain(leaders, others) for text in properties_of(catalog, at))
    return Shortlist(_first(_KINDS, kinds), _first(_PROPERTIES, properties))


def properties_of(catalog: Index, position: int) -> list[str]:
    """A product's short features, the headings of its long ones, and its attributes' values."""
    features = map(_heading, catalog.product(position).features)
    values = (
        attribute if value.lower() == "yes" else value
        for attribute, value in catalog.facets(position)
        if attribute not in _PLAIN_ATTRIBUTES and value.lower() != "no"
    )
    return _first(_PROPERTIES_OF_ONE, chain(features, values))


def _heading(feature: str) -> str:
    if len(feature) <= _LONGEST:
        return feature.strip()
    return _END_OF_HEADING.split(feature, maxsplit=1)[0].strip(" 【[")


def _first(count: int, texts: Iterable[str]) -> list[str]:
    """The first distinct texts that are short enough. It stops early, which saves reading rows."""
    found: dict[str, str] = {}
    for text in texts:
        if 0 < len(text) <= _LONGEST:
            found.setdefault(text.casefold(), text)
            if len(found) == count:
                break
    return list(found.values())
