"""Works out what the index holds for one batch of products."""

import math
from array import array
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from ..attributes.facets import Facet, facet_keys, facets_of, role_of
from ..attributes.kinds import category_heads, real_categories, title_heads
from ..attributes.sizes import size_order
from ..product import Product
from ..protocol.cards import card_of, shelf_of
from . import keys, postings
from .listing import ListingReader
from .reader import FACET_BREAK, MAX_PRICE, POPULARITY_STEPS

# A rating is trusted as far as it outweighs this many middling ones.
_IMAGINED_RATINGS, _MIDDLING_RATING = 5, 3.5

_shelf_of = lru_cache(1 << 12)(shelf_of)


class Batch(NamedTuple):
    start: int
    """The position of its first product."""
    sources: list[bytes]


class Summary(NamedTuple):
    """What is kept for each product, besides its record and its postings."""

    id: str
    title: str
    kind: str
    facets: str
    shelf: str
    card: tuple[str, ...]
    rating_count: int
    popularity: int
    rating: int
    lowest_price: int
    highest_price: int


class Digest(NamedTuple):
    summaries: list[Summary]
    postings: dict[str, bytes]
    spellings: list[str]


def digest(listings: ListingReader, batch: Batch) -> Digest:
    """Each step runs over the whole batch, which keeps its tables in the processor's cache."""
    products = [*map(Product.from_json, batch.sources)]
    facets = [*map(facets_of, products)]
    summaries = [*map(_summary, products, facets)]
    flags = [*map(_keys, products, facets)]
    levels = [*map(listings.terms_by_level, products)]
    filed: defaultdict[str, list[int]] = defaultdict(list)
    for position, (by_level, found) in enumerate(zip(levels, flags, strict=True), batch.start):
        by_level[postings.FLAG_LEVEL] += found
        for posting, terms in enumerate(by_level, position << postings.LEVEL_BITS):
            for term in terms:
                filed[term].append(posting)
    packed = {term: array("I", each).tobytes() for term, each in filed.items()}
    return Digest(summaries, packed, listings.new_spellings())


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


@lru_cache(1 << 15)
def _facet_keys(facet: Facet) -> list[str]:
    attribute, value = facet
    found = [keys.facet_key(attribute, key) for key in (None, *facet_keys(attribute, value))]
    if attribute == "size":
        found.append(keys.facet_key("size scale", size_order(value)[0]))
    return found


def _summary(product: Product, facets: Sequence[Facet]) -> Summary:
    # In hundredths, plus one so that zero can mean unknown.
    known = [round(min(price, MAX_PRICE) * 100) + 1 for price in product.prices] or [0]
    return Summary(
        product.id,
        product.title,
        product.kind,
        FACET_BREAK.join(chain.from_iterable(facets)),
        _shelf_of(tuple(product.categories)),
        card_of(product).entries,
        product.rating_count,
        round(math.log1p(product.rating_count) * POPULARITY_STEPS),
        _trusted_rating(product.rating, product.rating_count or 1) if product.rating else 0,
        known[0],
        known[-1],
    )


def _trusted_rating(rating: float, count: int) -> int:
    stars = min(rating, 100) * count + _MIDDLING_RATING * _IMAGINED_RATINGS
    return round(200 * stars / (count + _IMAGINED_RATINGS))
