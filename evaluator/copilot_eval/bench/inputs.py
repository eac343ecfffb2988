"""Catalogs and conversations of awkward sizes and shapes, made from the ones at hand."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import cycle, islice
from random import Random

from shopping_copilot.engine.product import Product
from shopping_copilot.engine.protocol.cards import shelf_of

from ..catalog import CatalogFile
from ..sessions import BLANK_PROFILE, Session
from .timing import Conversation

_LONG_MESSAGES = 20
_LONG_CONVERSATION_TURNS = 100


def resized(catalog: CatalogFile, size: int, seed: int) -> Iterator[bytes]:
    """The first products; beyond them, copies that each have a new id, code and card."""
    random, count = Random(seed), len(catalog.index)
    for number in range(size):
        product = catalog.index.product(number % count)
        if number >= count:
            code = f"R{random.getrandbits(40):010X}"
            features = [*product.features, f"Series {code}"]
            random.shuffle(features)
            product = replace(product, id=f"{code}-{number}", features=features, variants=())
        yield _line(product)


def without_categories(catalog: CatalogFile) -> Iterator[bytes]:
    return (_line(replace(product, categories=())) for product in catalog.products())


def on_largest_shelf(catalog: CatalogFile, sessions: Sequence[Session], seed: int) -> list[Session]:
    """The same scenarios, with targets drawn evenly from the largest shelf."""
    shelves = [shelf_of(product.categories) for product in catalog.products()]
    ((largest, _),) = Counter(shelves).most_common(1)
    targets = [catalog.index.ids[at] for at, shelf in enumerate(shelves) if shelf == largest]
    return [
        Session(each.id, each.scenario, each.chance(seed).choice(targets), each.profile)
        for each in sessions
    ]


def long_messages(conversations: Sequence[Conversation], length: int) -> list[Conversation]:
    """Each is many shoppers' messages run together."""
    messages = _messages(conversations)
    texts = []
    for _ in range(_LONG_MESSAGES):
        text = ""
        while len(text) < length:
            text += next(messages) + " "
        texts.append(text[:length])
    return [(BLANK_PROFILE, [text]) for text in texts]


def long_conversation(conversations: Sequence[Conversation]) -> list[Conversation]:
    return [(BLANK_PROFILE, list(islice(_messages(conversations), _LONG_CONVERSATION_TURNS)))]


def _messages(conversations: Sequence[Conversation]) -> Iterator[str]:
    return cycle([message for _, messages in conversations for message in messages])


def _line(product: Product) -> bytes:
    return product.to_json().encode() + b"\n"
