"""Cuts a listing into the short lines that each get a vector.

A shopper's wish is usually about one line, and one vector for the whole listing would blur it.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice

from shopping_copilot import Product
from shopping_copilot.engine.attributes.facets import role_of
from shopping_copilot.engine.attributes.kinds import real_categories

RECIPE = 1
"""Goes up whenever `lines_of` changes, so that older vectors are brought up to date."""

_SUMMARY_LENGTH = 700
_LONGEST_LINE = 400
_USUAL_LINE = 160
_PROSE_LINES = 14
_ATTRIBUTE_LINES = 10
_SENTENCE_BREAK = re.compile(r"(?<=[.!?;])\s|(?<=[a-z][.!?])(?=[A-Z])|\n")


def lines_of(product: Product) -> list[str]:
    """A summary of the whole, then the title, then the rest. No line is empty or has a break."""
    title = product.title.strip() or product.id
    kind = ", ".join(real_categories(tuple(product.categories))[-3:])
    prose = islice(_passages([*product.features, " ".join(product.description)]), _PROSE_LINES)
    attributes = islice(_attributes(product), _ATTRIBUTE_LINES)
    lines = [
        line for line in dict.fromkeys(map(_clean, (title, kind, *prose, *attributes))) if line
    ]
    return [". ".join(line.rstrip(".") for line in lines)[:_SUMMARY_LENGTH], *lines]


def _passages(texts: Iterable[str]) -> Iterator[str]:
    """Sentences, with the short ones of one text joined."""
    for text in texts:
        passage = ""
        for sentence in _SENTENCE_BREAK.split(text):
            if passage and len(passage) + len(sentence) > _USUAL_LINE:
                yield passage
                passage = ""
            passage = f"{passage} {sentence}".strip()
        if passage:
            yield passage


def _attributes(product: Product) -> Iterator[str]:
    """Prices and stock are left out: they are the core's, and change too often."""
    values: dict[str, list[object]] = defaultdict(list, Brand=[product.brand])
    for variant in product.variants:
        for name, value in variant.options.items():
            values[name].append(value)
    for name, detail in product.details.items():
        if role_of(name) == "facet" and not isinstance(detail, dict):
            values[name] += detail if isinstance(detail, list) else [detail]
    for name, found in values.items():
        if texts := dict.fromkeys(str(value) for value in found if value not in (None, "")):
            yield f"{name}: {', '.join(texts)}"
    if product.tags:
        yield ", ".join(product.tags)


def _clean(text: str) -> str:
    return " ".join(text.split())[:_LONGEST_LINE].encode(errors="replace").decode()
