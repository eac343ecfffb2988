"""Builds the index in one pass over a catalog."""

import gc
import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import chain, islice
from typing import IO

from ..attributes.facets import Facet, facet_keys, facets_of, role_of
from ..attributes.kinds import category_heads, real_categories, title_heads
from ..attributes.sizes import size_order
from ..bits import Tally
from ..catalog import Catalog, Record
from ..product import Product
from ..text.words import stem, words
from . import keys, postings
from .listing import ListingReader
from .reader import FACET_BREAK, MAX_PRICE, POPULARITY_STEPS, spelling_group
from .sections import SectionWriter
from .shelves import ShelfWriter

_SAMPLE_SIZE = 1000
# A rating is trusted as far as it outweighs this many middling ones.
_IMAGINED_RATINGS, _MIDDLING_RATING = 5, 3.5


def write_index(catalog: Catalog, file: IO[bytes], origin: Mapping[str, str]) -> None:
    out = SectionWriter(file)
    with _collector_paused():
        records = iter(catalog.records)
        sample = list(islice(records, _SAMPLE_SIZE))
        builder = _Builder([record.product for record in sample])
        out.blobs("records", map(builder.add, chain(sample, records)))
        builder.write(out)
    currency = next((record.product.currency for record in sample if record.product.currency), "")
    out.finish({**origin, "notes": catalog.notes, "currency": currency})


class _Builder:
    def __init__(self, sample: Sequence[Product]) -> None:
        self._listings = ListingReader(sample)
        self._shelves = ShelfWriter()
        self._postings: defaultdict[str, list[int]] = defaultdict(list)
        self._kinds: Counter[str] = Counter()
        self._texts: defaultdict[str, list[str]] = defaultdict(list)
        self._numbers: defaultdict[str, list[int]] = defaultdict(list)

    def add(self, record: Record) -> bytes:
        product, texts, filed = record.product, self._texts, self._postings
        shifted = len(texts["ids"]) << postings.LEVEL_BITS
        facets = facets_of(product, words(product.title))
        by_level = self._listings.terms_by_level(product)
        by_level[postings.FLAG_LEVEL] += _keys(product, facets)
        for posting, terms in enumerate(by_level, shifted):
            for term in terms:
                filed[term].append(posting)
        self._shelves.add(product)
        self._kinds[product.kind] += 1
        texts["ids"].append(product.id)
        texts["titles"].append(product.title)
        texts["facets"].append(FACET_BREAK.join(chain.from_iterable(facets)))
        for name, number in _numbers(product).items():
            self._numbers[name].append(number)
        return record.source

    def write(self, out: SectionWriter) -> None:
        ids, counts = self._texts["ids"], self._numbers.pop("rating counts", [])
        for name in ("ids", "titles", "facets"):
            out.texts(name, self._texts[name])
        out.texts("kinds", (kind for kind, _ in self._kinds.most_common() if kind))
        out.numbers("id order", sorted(range(len(ids)), key=ids.__getitem__))
        out.numbers("rating counts", counts)
        for name in ("popularity", "ratings", "lowest prices", "highest prices"):
            out.tally(name, Tally.of(self._numbers[name]))
        self._shelves.write(out, counts)

        terms = sorted(self._postings)
        out.texts("terms", terms)
        out.numbers("term counts", (len(self._postings[term]) for term in terms))
        out.blobs("postings", (postings.encode(self._postings[term], len(ids)) for term in terms))
        self._write_spellings(out)

    def _write_spellings(self, out: SectionWriter) -> None:
        groups = defaultdict(list)
        for word in self._listings.spellings():
            if stem(word) in self._postings:
                groups[spelling_group(word[0], len(word))].append(word)
        out.blobs("spelling groups", sorted(groups))
        out.texts("spellings", (" ".join(groups[group]) for group in sorted(groups)))


def _keys(product: Product, facets: Sequence[Facet]) -> set[str]:
    codes = [product.id, *[variant.sku for variant in product.variants if variant.sku]]
    codes += [str(value) for name, value in product.details.items() if role_of(name) == "code"]
    categories = real_categories(tuple(product.categories))
    found = set(map(keys.code_key, codes))
    found.update(map(keys.kind_key, title_heads(product.title) + category_heads(categories)))
    found.update(*map(_facet_keys, facets))
    if not product.in_stock:
        found.add(keys.SOLD_OUT)
    if product.variants:
        found.add(keys.HAS_VARIANTS)
    return found


@lru_cache(1 << 14)
def _facet_keys(facet: Facet) -> list[str]:
    attribute, value = facet
    found = [keys.facet_key(attribute, key) for key in (None, *facet_keys(attribute, value))]
    if attribute == "size":
        found.append(keys.facet_key("size scale", size_order(value)[0]))
    return found


def _numbers(product: Product) -> dict[str, int]:
    """Prices are in hundredths, plus one so that zero can mean unknown."""
    sold = [variant for variant in product.variants if variant.in_stock] or product.variants
    prices = [product.price if each.price is None else each.price for each in sold]
    known = [
        round(min(at, MAX_PRICE) * 100) + 1 for at in prices or [product.price] if at is not None
    ]
    count = product.rating_count
    stars = min(product.rating or 0, 100) * (count or 1) + _MIDDLING_RATING * _IMAGINED_RATINGS
    return {
        "rating counts": count,
        "popularity": round(math.log1p(count) * POPULARITY_STEPS),
        "ratings": round(200 * stars / ((count or 1) + _IMAGINED_RATINGS)) if product.rating else 0,
        "lowest prices": min(known, default=0),
        "highest prices": max(known, default=0),
    }


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A build makes millions of objects and no cycles; the collector would only rescan them."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()
