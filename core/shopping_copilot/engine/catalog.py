"""A catalog on its way into the index, and the reader for the native format."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, Self

from .errors import FileError
from .jsonl import read_lines
from .product import Product


class Record(NamedTuple):
    product: Product
    source: bytes
    """The product as JSON. The native reader has it already, which saves writing it again."""


@dataclass(frozen=True)
class Catalog:
    records: Iterable[Record]
    notes: Mapping[str, Any] = field(default_factory=dict)
    """What the reader found, as JSON data: `format`, `columns`, and `left_out` by reason.

    `expires`, in seconds since the epoch, says when the same file must be read again.
    """

    @classmethod
    def of(cls, products: Iterable[Product], notes: Mapping[str, Any]) -> Self:
        """For readers of other formats. Ids must be distinct."""
        return cls((Record(product, product.to_json().encode()) for product in products), notes)


def read_catalog(path: Path) -> Catalog:
    """A catalog in the benchmark's JSON Lines format, read as it is consumed."""
    return Catalog(_records(path), {"format": "Track 4 JSON Lines"})


def _records(path: Path) -> Iterator[Record]:
    first_seen: dict[str, int] = {}
    for number, source, row in read_lines(path):
        try:
            product = Product.from_row(row)
        except ValueError as error:
            raise FileError(path, str(error), number) from None
        first = first_seen.setdefault(product.id, number)
        if first != number:
            raise FileError(path, f"the id {product.id!r} is already on line {first}", number)
        yield Record(product, source)
    if not first_seen:
        raise FileError(path, "holds no products")
