"""Builds the index in one pass over a catalog: batches are digested, then merged and written."""

import gc
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import chain, islice
from typing import IO, TypeVar

from ..bits import Tally
from ..catalog import Catalog
from ..product import Product
from ..text.words import stem
from . import postings
from .digest import Batch, Digest, Summary, digest
from .listing import ListingReader
from .reader import spelling_group
from .sections import SectionWriter
from .shelves import write_shelves
from .workers import spread

_Item = TypeVar("_Item")

_SAMPLE_SIZE = 500
_PRODUCTS_IN_BATCH = 2500
_TERMS_IN_BATCH = 12_000


def write_index(catalog: Catalog, file: IO[bytes], origin: Mapping[str, str]) -> None:
    out, sources = SectionWriter(file), iter(catalog.sources)
    first = list(islice(sources, _SAMPLE_SIZE))
    sample = [Product.from_json(source) for source in first]
    with _collector_paused():
        stored = out.storing("records", chain(first, sources))
        batches = (
            Batch(number * _PRODUCTS_IN_BATCH, batch)
            for number, batch in enumerate(_batched(stored, _PRODUCTS_IN_BATCH))
        )
        summaries, filed, spellings = _merged(
            spread(partial(digest, ListingReader(sample)), batches)
        )
        _write_products(out, summaries)
        _write_terms(out, filed, len(summaries))
        _write_spellings(out, [word for word in sorted(spellings) if stem(word) in filed])
        del summaries, filed
    currency = next((product.currency for product in sample if product.currency), "")
    out.finish({**origin, "notes": catalog.notes, "currency": currency})


def _merged(digests: Iterable[Digest]) -> tuple[list[Summary], dict[str, bytearray], set[str]]:
    summaries: list[Summary] = []
    filed: dict[str, bytearray] = defaultdict(bytearray)
    spellings: set[str] = set()
    for each in digests:
        summaries += each.summaries
        spellings.update(each.spellings)
        for term, packed in each.postings.items():
            filed[term] += packed
    return summaries, filed, spellings


def _write_products(out: SectionWriter, summaries: Sequence[Summary]) -> None:
    ids = [each.id for each in summaries]
    kinds = Counter(each.kind for each in summaries if each.kind)
    out.texts("ids", ids)
    out.numbers("id order", sorted(range(len(ids)), key=ids.__getitem__))
    out.texts("titles", [each.title for each in summaries])
    out.texts("facets", [each.facets for each in summaries])
    out.texts("kinds", [kind for kind, _ in kinds.most_common()])
    out.numbers("rating counts", [each.rating_count for each in summaries])
    out.tally("popularity", Tally.of([each.popularity for each in summaries]))
    out.tally("ratings", Tally.of([each.rating for each in summaries]))
    out.tally("lowest prices", Tally.of([each.lowest_price for each in summaries]))
    out.tally("highest prices", Tally.of([each.highest_price for each in summaries]))
    write_shelves(out, summaries)


def _write_terms(out: SectionWriter, filed: Mapping[str, bytearray], product_count: int) -> None:
    terms = sorted(filed)
    out.texts("terms", terms)
    out.numbers("term counts", [len(filed[term]) // postings.POSTING_SIZE for term in terms])

    def encode(batch: Sequence[bytearray]) -> list[bytes]:
        return [postings.encode(packed, product_count) for packed in batch]

    encoded = spread(encode, _batched(map(filed.__getitem__, terms), _TERMS_IN_BATCH))
    out.blobs("postings", chain.from_iterable(encoded))


def _write_spellings(out: SectionWriter, spellings: Iterable[str]) -> None:
    groups = defaultdict(list)
    for word in spellings:
        groups[spelling_group(word[0], len(word))].append(word)
    out.blobs("spelling groups", sorted(groups))
    out.texts("spellings", [" ".join(groups[group]) for group in sorted(groups)])


def _batched(items: Iterator[_Item], size: int) -> Iterator[list[_Item]]:
    return iter(lambda: list(islice(items, size)), [])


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
