"""Reads one listing: which terms it holds, and how strongly (BM25F, in seven levels)."""

import re
import sys
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import reduce
from itertools import islice
from operator import iadd

from ..attributes.facets import role_of
from ..attributes.kinds import real_categories
from ..product import Product
from ..text.negation import MARK, NOT, mark_absences
from ..text.tables import alternatives
from ..text.words import flatten, index_terms
from .postings import TOP_LEVEL

_TITLE_WEIGHT = 2.0
_CATEGORY_WEIGHT = 3.0
# Beside bullet points, a description mostly repeats them or sells the brand.
_DESCRIPTION_LEVEL = 2
_SOLE_DESCRIPTION_LEVEL = 3
_SATURATION = 1.2
_LENGTH_EFFECT = 0.85
_STEPS = 8
_LEVEL_BY_STEP = [
    max(1, min(TOP_LEVEL, round(7.7 * step / (step + _SATURATION * _STEPS)))) for step in range(64)
]

_ASIDE = re.compile(rf" {alternatives('catalog/listing', 'aside')}\b[^.!;\n]*")
_SENTENCE = re.compile(r"[^.!?\n]{25,}")
_BOILERPLATE_SHARE = 0.3


class _TermsByChunk(dict[bytes, tuple[str, ...]]):
    def __missing__(self, chunk: bytes) -> tuple[str, ...]:
        word = chunk.removeprefix(MARK.encode())
        found = index_terms(word)
        if word != chunk and found:
            found = [NOT + found[0], *found[1:]]
        self[chunk] = terms = tuple(map(sys.intern, found))
        return terms


class ListingReader:
    """Learns the usual lengths, and the boilerplate, from a sample of the catalog."""

    def __init__(self, sample: Sequence[Product]) -> None:
        self._chunks = _TermsByChunk()
        self._spelled = 0
        self._boilerplate = _find_boilerplate(sample)
        self._shelves: dict[tuple[str, ...], dict[str, float]] = {}
        lengths = [len(self._terms(_body(product))) for product in sample]
        self._usual_body = max(8.0, sum(lengths) / max(1, len(sample)))
        lengths = [len(self._terms(product.title)) for product in sample]
        self._usual_title = max(2.0, sum(lengths) / max(1, len(sample)))

    def terms_by_level(self, product: Product) -> list[list[str]]:
        """Item `n` lists the terms that the listing holds at level `n`."""
        body, title = self._terms(_body(product)), self._terms(product.title)
        length = max(0.5, len(body) / self._usual_body)
        step = _STEPS / (1 - _LENGTH_EFFECT + _LENGTH_EFFECT * length)
        weights = self._category_weights(tuple(product.categories)).copy()
        weight = weights.get
        for term in body:
            weights[term] = weight(term, 0) + step
        step = _STEPS * _TITLE_WEIGHT / (0.5 + 0.5 * len(title) / self._usual_title)
        for term in title:
            weights[term] = weight(term, 0) + step

        found: list[list[str]] = [[] for _ in range(TOP_LEVEL + 1)]
        for term, each in weights.items():
            found[_LEVEL_BY_STEP[int(each)] if each < 64 else TOP_LEVEL].append(term)
        described = set(self._terms(" \n ".join(product.description))).difference(weights)
        found[_DESCRIPTION_LEVEL if product.features else _SOLE_DESCRIPTION_LEVEL] += described
        return found

    def new_spellings(self) -> list[str]:
        """The plain words, as they were written, that have been met since the last call."""
        plain = {chunk.strip(b".'\"") for chunk in islice(self._chunks, self._spelled, None)}
        self._spelled = len(self._chunks)
        return [word.decode() for word in plain if word.isalpha() and 3 <= len(word) <= 24]

    def _terms(self, text: str) -> list[str]:
        if not text:
            return []
        for sentence in self._boilerplate:
            text = text.replace(sentence, " ")
        text = mark_absences(_ASIDE.sub(" ", " " + text.lower().replace("’", "'")))
        return reduce(iadd, map(self._chunks.__getitem__, flatten(text).split()), [])

    def _category_weights(self, categories: tuple[str, ...]) -> dict[str, float]:
        if categories not in self._shelves:
            real = real_categories(categories)
            terms = self._terms(" ".join(real))
            self._shelves[categories] = dict.fromkeys(terms, _CATEGORY_WEIGHT * _STEPS)
        return self._shelves[categories]


def _body(product: Product) -> str:
    lines = [*product.features, product.brand, *product.tags]
    for name, value in product.details.items():
        if role_of(name) in ("code", "bookkeeping"):
            continue
        if value in ("No", "no", "false", False):
            lines.append(f"no {name}")
        else:
            lines.append(name if value in ("Yes", "yes", "true", True) else str(value))
    lines += dict.fromkeys(
        value for variant in product.offered for value in variant.options.values()
    )
    return " \n ".join(lines)


def _find_boilerplate(sample: Sequence[Product]) -> list[str]:
    """Sentences that much of the catalog repeats, whatever the kind of product."""
    counts: Counter[str] = Counter()
    kinds = defaultdict(set)
    for product in sample:
        text = "\n".join((*product.features, *product.description))
        for sentence in dict.fromkeys(map(str.strip, _SENTENCE.findall(text))):
            counts[sentence] += 1
            kinds[sentence].add(product.kind or product.id)
    often = max(4, _BOILERPLATE_SHARE * len(sample))
    wide = min(3, len({product.kind or product.id for product in sample}))
    return [
        sentence
        for sentence, count in counts.items()
        if count >= often and len(kinds[sentence]) >= wide and sentence.count(" ") >= 4
    ]
