"""What the benchmark's shopper knows of a product: its shelf and its card."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from ..product import Product

MATERIALS = (
    "cotton",
    "polyester",
    "nylon",
    "leather",
    "wool",
    "spandex",
    "silk",
    "rayon",
    "fabric",
)
COLORS = (
    *("black", "white", "blue", "red", "pink", "green"),
    *("brown", "gray", "grey", "purple", "yellow", "orange"),
)
CARD_SIZE = 4
ENTRY_LENGTH = 180

_ROOTS = ("", "clothing", "clothing shoes & jewelry")
_KIND_PATTERNS = {
    "budget": r"budget|(?:\$|<=|under)\s*\d",
    "material": "|".join(MATERIALS),
    "color": "color|black|white|blue|red|pink|green",
    "size": "size|sizing|width|wide|narrow",
    "style": "department|style|fit|sleeve|neck",
    "use_case": "hiking|running|gym|winter|outdoor|work",
}
_KIND_TESTS = [(kind, re.compile(pattern).search) for kind, pattern in _KIND_PATTERNS.items()]
KINDS = (*_KIND_PATTERNS, "feature")


class Card(NamedTuple):
    hard: tuple[str, ...]
    soft: tuple[str, ...]

    @property
    def entries(self) -> tuple[str, ...]:
        return self.hard + self.soft


def shelf_of(categories: Sequence[str]) -> str:
    parts = [part.strip() for category in categories for part in category.split(",")]
    return " ".join([part for part in parts if part.lower() not in _ROOTS][-2:]) or "clothing item"


def kind_of(entry: str) -> str:
    """The attribute under which the shopper gives this entry."""
    lowered = entry.lower()
    for kind, matches in _KIND_TESTS:
        if matches(lowered):
            return kind
    return "feature"


def card_of(product: Product) -> Card:
    entries: list[str] = []
    for entry in map(_clean, _candidates(product)):
        if entry and entry not in entries:
            entries.append(entry)
            if len(entries) == CARD_SIZE:
                break
    entries = entries or [_clean(product.title or "product")]
    return Card(tuple(entries[:2]), tuple(entries[2:] or entries[:1]))


def _candidates(product: Product) -> Iterator[str]:
    details = product.details.items()
    text = " ".join(
        (
            product.title,
            *product.features,
            *[f"{key} {value}" for key, value in details],
            *product.description,
            *product.categories,
            product.brand,
        )
    ).lower()
    listed = chain(
        filter(None, product.features),
        (f"{key}: {value}" for key, value in details if value not in (None, "", [])),
    )
    yield _first_word(MATERIALS, text) or next(listed, "")
    if color := _first_word(COLORS, text):
        yield f"color: {color}"
    yield from listed
    if product.written_price:
        yield f"budget around ${product.written_price}"


def _first_word(words: Sequence[str], text: str) -> str:
    """Whichever of `words` comes first as a whole word. `find` outruns a regular expression."""
    first, end = "", len(text)
    for word in words:
        at = text.find(word, 0, end)
        while at >= 0 and _touches_word(text, at, at + len(word)):
            at = text.find(word, at + 1, end)
        if at >= 0:
            first, end = word, at
    return first


def _touches_word(text: str, start: int, end: int) -> bool:
    before, after = text[start - 1 : start], text[end : end + 1]
    return before.isalnum() or after.isalnum() or "_" in (before, after)


def _clean(entry: str) -> str:
    return " ".join(entry.split()).strip(" -;,.")[:ENTRY_LENGTH].rstrip()
