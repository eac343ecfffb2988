"""The benchmark's view of a catalog: each shelf's cards, and each card entry's products."""

from array import array
from collections import defaultdict
from collections.abc import Iterator, Sequence
from struct import Struct
from typing import TYPE_CHECKING

from ..protocol.cards import CARD_SIZE, KINDS, kind_of
from ..text.words import squeeze
from .sections import Sections, SectionWriter

if TYPE_CHECKING:
    from .digest import Summary

Row = tuple[int, ...]
"""A card's entries, padded with `NO_ENTRY` to `CARD_SIZE`, then the product's position."""

NO_ENTRY = 0xFFFFFFFF
_PADDING = [NO_ENTRY] * CARD_SIZE
_NUMBER, _ROW = Struct("I"), Struct(f"{CARD_SIZE + 1}I")


def write_shelves(out: SectionWriter, products: Sequence["Summary"]) -> None:
    holders: defaultdict[str, list[int]] = defaultdict(list)
    for position, product in enumerate(products):
        for entry in product.card:
            holders[entry].append(position)
    entries = sorted(zip(map(squeeze, holders), holders, strict=True))
    numbers = {entry: number for number, (_, entry) in enumerate(entries)}
    out.blobs("entry keys", [key for key, _ in entries])
    out.texts("entries", numbers)
    out.blobs("entry holders", [array("I", holders[entry]).tobytes() for entry in numbers])

    rows: defaultdict[str, list[bytes]] = defaultdict(list)
    for position in sorted(range(len(products)), key=lambda at: -products[at].rating_count):
        card = [*map(numbers.__getitem__, products[position].card), *_PADDING]
        rows[products[position].shelf].append(_ROW.pack(*card[:CARD_SIZE], position))
    shelves = sorted(zip(map(squeeze, rows), rows, strict=True))
    out.blobs("shelf keys", [key for key, _ in shelves])
    out.texts("shelves", [name for _, name in shelves])
    out.blobs("shelf rows", [b"".join(rows[name]) for _, name in shelves])
    out.blobs("entry kinds", [bytes([KINDS.index(kind_of(entry)) for entry in numbers])])


class Shelves:
    """Shelves and entries go by number, in the order of their squeezed text, their key."""

    def __init__(self, sections: Sections) -> None:
        self.keys = sections.blobs("shelf keys")
        self.names = sections.texts("shelves")
        self.entry_keys = sections.blobs("entry keys")
        self.entries = sections.texts("entries")
        self._entry_kinds = sections.blobs("entry kinds")[0]
        self._entry_holders = sections.blobs("entry holders")
        self._rows = sections.blobs("shelf rows")

    def rows(self, shelf: int) -> Iterator[Row]:
        """The shelf's products, the most rated first."""
        return _ROW.iter_unpack(self._rows.view(shelf))

    def rows_holding(self, shelf: int, entry: int) -> Iterator[Row]:
        """Only those whose card has this entry, which a search of the bytes finds at C speed."""
        rows, last = self._rows.view(shelf), -1
        for at in self._rows.occurrences(shelf, _NUMBER.pack(entry)):
            number, offset = divmod(at, _ROW.size)
            if offset % _NUMBER.size == 0 and offset < _NUMBER.size * CARD_SIZE and number != last:
                last = number
                yield _ROW.unpack_from(rows, number * _ROW.size)

    def card(self, row: Row) -> list[tuple[int, str]]:
        """Each entry with its kind."""
        kinds = self._entry_kinds
        return [(entry, KINDS[kinds[entry]]) for entry in row[:CARD_SIZE] if entry != NO_ENTRY]

    def holders(self, entry: int) -> Sequence[int]:
        return self._entry_holders.view(entry).cast("I")
