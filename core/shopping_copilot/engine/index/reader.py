"""An open index. Nothing is read until it is asked for."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from ..bits import Tally, without
from ..product import Product
from . import postings
from .sections import Sections
from .shelves import Shelves

FACET_BREAK = "\x1f"
MAX_PRICE = 1e10
POPULARITY_STEPS = 4
"""`Index.popularity` holds this many times log(1 + number of ratings)."""

_CACHE_SHARE_BYTES = 20 << 20


def spelling_group(initial: str, length: int) -> bytes:
    return f"{initial}{length}".encode()


class Index:
    """Products go by position: their order in the catalog's file."""

    def __init__(self, sections: Sections, path: Path | None) -> None:
        self._sections = sections
        self.path = path
        """The index file, unless the index is held in memory."""
        self.fingerprint: str = sections.facts["fingerprint"]
        """Changes whenever the catalog's content does."""
        self.notes: Mapping[str, Any] = sections.facts["notes"]
        self.source = Path(sections.facts["source"])
        """The catalog's file."""
        self.currency: str = sections.facts["currency"]
        self.ids = sections.texts("ids")
        self.titles = sections.texts("titles")
        self.rating_counts = sections.numbers("rating counts")
        self.shelves = Shelves(sections)
        self.everything = (1 << len(self.ids)) - 1
        self._records = sections.blobs("records")
        self._facets = sections.texts("facets")
        self._id_order = sections.numbers("id order")
        self._terms = sections.blobs("terms")
        self._term_counts = sections.numbers("term counts")
        self._postings = sections.blobs("postings")
        self._spelling_groups = sections.blobs("spelling groups")
        self._spellings = sections.texts("spellings")
        self._term_number = lru_cache(1 << 15)(self._find_term)
        self.levels = lru_cache(self.cache_size(postings.LEVEL_BITS))(self._levels)
        self.holders = lru_cache(self.cache_size(4))(self._holders)

    def __len__(self) -> int:
        return len(self.ids)

    def cache_size(self, planes: int, shares: int = 1) -> int:
        """How many values of so many bit planes a cache may hold."""
        return max(64, shares * _CACHE_SHARE_BYTES // (planes * (len(self) // 8 + 100)))

    def product(self, position: int) -> Product:
        return Product.from_json(self._records[position])

    def position(self, product_id: str) -> int | None:
        order = self._id_order
        at = bisect_left(order, product_id, key=self.ids.__getitem__)
        return order[at] if at < len(order) and self.ids[order[at]] == product_id else None

    def facets(self, position: int) -> list[tuple[str, str]]:
        parts = self._facets[position].split(FACET_BREAK)
        return list(zip(parts[::2], parts[1::2], strict=False))

    def count(self, term: str) -> int:
        """How many products hold a term, or one of `keys`."""
        number = self._term_number(term)
        return 0 if number is None else self._term_counts[number]

    def spellings(self, initial: str, length: int) -> list[str]:
        """The catalog's words of this first letter and length."""
        group = self._spelling_groups.find(spelling_group(initial, length))
        return [] if group is None else self._spellings[group].split()

    def priced_between(self, low: float | None, high: float | None) -> int:
        """The products that may have a price in this range."""
        inside = self.priced
        if low is not None:
            inside = self.highest_prices.at_least(round(min(low, MAX_PRICE) * 100) + 1, inside)
        if high is not None:
            dearer = self.lowest_prices.at_least(round(min(high, MAX_PRICE) * 100) + 2, inside)
            inside = without(inside, dearer)
        return inside

    @cached_property
    def kinds(self) -> Sequence[str]:
        """The names of the categories that hold products, the fullest first."""
        return list(self._sections.texts("kinds"))

    @cached_property
    def priced(self) -> int:
        return self.lowest_prices.at_least(1, self.everything)

    @cached_property
    def lowest_prices(self) -> Tally:
        """In hundredths, plus one; 0 is unknown."""
        return self._sections.tally("lowest prices")

    @cached_property
    def highest_prices(self) -> Tally:
        return self._sections.tally("highest prices")

    @cached_property
    def popularity(self) -> Tally:
        return self._sections.tally("popularity")

    @cached_property
    def ratings(self) -> Tally:
        """Orders products by rating, with a rating from few people counting for less."""
        return self._sections.tally("ratings")

    def _find_term(self, term: str) -> int | None:
        return self._terms.find(term.encode(errors="surrogatepass"))

    def _holders(self, term: str) -> int:
        return self.levels(term).holders

    def _levels(self, term: str) -> postings.Levels:
        number = self._term_number(term)
        if number is None:
            return postings.Levels()
        return postings.decode(self._postings[number], self._term_counts[number], len(self))
