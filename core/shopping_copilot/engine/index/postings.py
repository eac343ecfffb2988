"""One term's products and levels: a list if it is rare, three bit planes if it is common."""

from collections.abc import Iterable
from typing import NamedTuple

POSTING_SIZE = 4
LEVEL_BITS = 3
TOP_LEVEL = 7
FLAG_LEVEL = 4
"""The level of a key that a product simply has, such as a facet."""
PROMINENT_LEVEL = 4
"""What a word in the title or the category reaches."""

_PLANES_FROM_SHARE = 128
_BITS = [1 << bit for bit in range(8)]


class Levels(NamedTuple):
    """The bit planes of how strongly each product holds a term."""

    ones: int = 0
    twos: int = 0
    fours: int = 0

    @property
    def holders(self) -> int:
        return self.ones | self.twos | self.fours

    def tiers(self) -> list[int]:
        """Item `n` holds every product of level `n + 1`, and none of a lower level."""
        ones, twos, fours = self
        six = twos & fours
        return [ones, twos, ones & twos, fours, ones & fours, six, ones & six]

    def within(self, products: int) -> "Levels":
        return Levels(self.ones & products, self.twos & products, self.fours & products)


def encode(packed: bytearray, product_count: int) -> bytes:
    """Each packed posting is a position shifted left by `LEVEL_BITS`, plus its level."""
    if _is_listed(len(packed) // POSTING_SIZE, product_count):
        return bytes(packed)
    return b"".join(_planes(packed, product_count))


def decode(stored: bytes, count: int, product_count: int) -> Levels:
    planes: Iterable[bytes | bytearray]
    if _is_listed(count, product_count):
        planes = _planes(stored, product_count)
    else:
        size = len(stored) // LEVEL_BITS
        planes = stored[:size], stored[size:-size], stored[-size:]
    return Levels(*[int.from_bytes(plane, "little") for plane in planes])


def _is_listed(count: int, product_count: int) -> bool:
    return count < 16 + product_count // _PLANES_FROM_SHARE


def _planes(packed: bytes | bytearray, product_count: int) -> tuple[bytearray, ...]:
    size = product_count // 8 + 1
    ones, twos, fours = bytearray(size), bytearray(size), bytearray(size)
    for posting in memoryview(packed).cast("I"):
        byte, bit = posting >> 6, _BITS[posting >> 3 & 7]
        if posting & 1:
            ones[byte] |= bit
        if posting & 2:
            twos[byte] |= bit
        if posting & 4:
            fours[byte] |= bit
    return ones, twos, fours
