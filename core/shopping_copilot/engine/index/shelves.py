"""The benchmark's view of a catalog: each shelf's cards, and each card entry's products."""

from array import array
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from struct import Struct

from ..product import Product
from ..protocol.cards import CARD_SIZE, KINDS, card_of, kind_of, shelf_of
from ..text.words import squeeze
from .sections import Sections, SectionWriter

Row = tuple[int, ...]
"""A card's entries, padded with `NO_ENTRY` to `CARD_SIZE`, then the product's position."""

NO_ENTRY = 0xFFFFFFFF
_NUMBER, _ROW = Struct("I"), Struct(f"{CARD_SIZE + 1}I")

_shelf_of = lru_cache(1 << 12)(shelf_of)


class ShelfWriter:
    def __init__(self) -> None:
        self._holders: defaultdict[str, list[int]] = defaultdict(list)
        self._shelves: defaultdict[str, list[int]] = defaultdict(list)
        self._cards: list[tuple[str, ...]] = []

    def add(self, product: Product) -> None:
        position, entries = len(self._cards), card_of(product).entries
        self._cards.append(entries)
        self._shelves[_shelf_of(tuple(product.categories))].append(position)
        for entry in entries:
            self._holders[entry].append(position)

    def write(self, out: SectionWriter, rating_counts: Sequence[int]) -> None:
        entries = sorted((squeeze(entry), entry) for entry in self._holders)
        numbers = {entry: number for number, (_, entry) in enumerate(entries)}
        out.blobs("entry keys", (key for key, _ in entries))
        out.texts("entries", numbers)
        out.blobs("entry kinds", [bytes(KINDS.index(kind_of(entry)) for entry in numbers)])
        out.blobs("entry holders", (array("I", self._holders[each]).tobytes() for each in numbers))

        def rows(positions: list[int]) -> bytes:
            packed = array("I")
            for position in sorted(positions, key=lambda at: -rating_counts[at]):
                card = [numbers[entry] for entry in self._cards[position]]
                packed.extend([*card, *[NO_ENTRY] * (CARD_SIZE - len(card)), position])
            return packed.tobytes()

        shelves = sorted((squeeze(name), name) for name in self._shelves)
        out.blobs("shelf keys", (key for key, _ in shelves))
        out.texts("shelves", (name for _, name in shelves))
        out.blobs("shelf rows", (rows(self._shelves[name]) for _, name in shelves))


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
