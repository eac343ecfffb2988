"""A catalog on its way into the index, and the reader for the native format."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

from .errors import FileError
from .jsonl import read_lines
from .product import Product


@dataclass(frozen=True)
class Catalog:
    sources: Iterable[bytes]
    """Each product as one row of JSON."""
    notes: Mapping[str, Any] = field(default_factory=dict)
    """What the reader found, as JSON data: `format`, `columns`, and `left_out` by reason.

    `expires`, in seconds since the epoch, says when the same file must be read again.
    """

    @property
    def products(self) -> Iterator[Product]:
        return map(Product.from_json, self.sources)

    @classmethod
    def of(cls, products: Iterable[Product], notes: Mapping[str, Any]) -> Self:
        """For readers of other formats. Ids must be distinct."""
        return cls((product.to_json().encode() for product in products), notes)


def read_catalog(path: Path) -> Catalog:
    """A catalog in the benchmark's JSON Lines format, read as it is consumed."""
    return Catalog(_sources(path), {"format": "Track 4 JSON Lines"})


def _sources(path: Path) -> Iterator[bytes]:
    first_seen: dict[str, int] = {}
    for number, source, row in read_lines(path):
        try:
            product = Product.from_row(row)
        except ValueError as error:
            raise FileError(path, str(error), number) from None
        first = first_seen.setdefault(product.id, number)
        if first != number:
            raise FileError(path, f"the id {product.id!r} is already on line {first}", number)
        yield source
    if not first_seen:
        raise FileError(path, "holds no products")
