"""Chooses the few catalog strings that the model is shown."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple

from shopping_copilot import Product
from shopping_copilot.engine.index import Index
from shopping_copilot.engine.protocol.cards import card_of
from shopping_copilot.engine.stage import Turn

_LEADERS = 100
_KINDS = 60
_PROPERTIES = 60


class Shortlist(NamedTuple):
    kinds: list[str]
    properties: list[str]


def shortlist(catalog: Index, turn: Turn) -> Shortlist:
    leaders = [catalog.product(leader.position) for leader in turn.top(_LEADERS)]
    # The commonest kinds follow the leaders', for when the words have led the core astray.
    kinds = chain((product.kind for product in leaders), catalog.kinds)
    properties = chain.from_iterable(map(properties_of, leaders))
    return Shortlist(_first(_KINDS, kinds), _first(_PROPERTIES, properties))


def properties_of(product: Product) -> Sequence[str]:
    return card_of(product).entries


def _first(count: int, texts: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, texts)))[:count]
