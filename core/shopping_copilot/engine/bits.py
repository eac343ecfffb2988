"""Sets of products, and one number for each product, held in big integers.

Bit `n` stands for the product at position `n`, so one `&` or `^` works on the whole catalog at C
speed. This is what lets pure Python score 50,000 products in a fraction of a millisecond.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import zip_longest

_ANY_BIT = bytes([0, *[1] * 255])
_BITS_OF_BYTE = [tuple(bit for bit in range(8) if byte >> bit & 1) for byte in range(256)]
_SCALE_BITS = 3


def bitset(positions: Iterable[int]) -> int:
    listed = list(positions)
    packed = bytearray(max(listed, default=0) // 8 + 1)
    for position in listed:
        packed[position >> 3] |= 1 << (position & 7)
    return int.from_bytes(packed, "little")


def members(products: int, limit: int | None = None) -> list[int]:
    """The positions in a set, lowest first."""
    packed = to_bytes(products)
    find = packed.translate(_ANY_BIT).find
    found: list[int] = []
    at = find(1)
    while at >= 0 and (limit is None or len(found) < limit):
        for bit in _BITS_OF_BYTE[packed[at]]:
            found.append(at * 8 + bit)
        at = find(1, at + 1)
    return found[:limit]


def without(products: int, removed: int) -> int:
    """`products & ~removed`, without the cost of a negative big integer."""
    return products ^ (products & removed)


def to_bytes(products: int, size: int = 0) -> bytes:
    return products.to_bytes(size or (products.bit_length() + 7) // 8, "little")


class Tally:
    """A whole number for every product. Plane `k` is the set whose numbers have bit `k`."""

    __slots__ = ("_packed", "planes")

    def __init__(self, planes: Sequence[int] = ()) -> None:
        self.planes = planes
        self._packed: list[bytes] = []

    @classmethod
    def of(cls, numbers: Sequence[int]) -> Tally:
        depth = max(numbers, default=0).bit_length()
        digits = "".join([f"{number:0{depth}b}" for number in reversed(numbers)])
        return cls([int(digits[place::depth], 2) for place in reversed(range(depth))])

    @classmethod
    def best_of(cls, offers: Iterable[tuple[int, int]]) -> Tally:
        """Each product takes the highest number that is offered to a set that holds it."""
        by_number: dict[int, int] = {}
        for number, products in offers:
            if number > 0 and products:
                earlier = by_number.get(number)
                by_number[number] = earlier | products if earlier else products
        planes = [0] * max(by_number, default=0).bit_length()
        served = 0
        for number in sorted(by_number, reverse=True):
            widened = served | by_number[number]
            if fresh := widened ^ served:
                for place in range(number.bit_length()):
                    if number >> place & 1:
                        planes[place] |= fresh
            served = widened
        return cls(planes)

    def __add__(self, other: Tally) -> Tally:
        if not (self.planes and other.planes):
            return self if self.planes else other
        planes, carry = [], 0
        for mine, theirs in zip_longest(self.planes, other.planes, fillvalue=0):
            if not (mine and theirs):
                mine, theirs, carry = mine or theirs, carry, 0
            either, both = (mine ^ theirs, mine & theirs) if theirs else (mine, 0)
            planes.append(either ^ carry if carry else either)
            carry = both | (either & carry) if carry else both
        return Tally([*planes, carry] if carry else planes)

    def scaled(self, factor: float) -> Tally:
        """Multiplied by `factor` to the nearest eighth, and rounded down."""
        eighths = round(factor * (1 << _SCALE_BITS))
        shifts = [shift for shift in range(eighths.bit_length()) if eighths >> shift & 1]
        product = sum((Tally([*[0] * shift, *self.planes]) for shift in shifts), Tally())
        return Tally(product.planes[_SCALE_BITS:])

    def inverted(self, within: int) -> Tally:
        """Numbers in the opposite order."""
        return Tally([without(within, plane) for plane in self.planes])

    def at_least(self, number: int, within: int) -> int:
        if number <= 0:
            return within
        if number >> len(self.planes):
            return 0
        reached = within
        for place, plane in enumerate(self.planes):
            reached = reached & plane if number >> place & 1 else reached | plane
        return reached & within

    def highest(self, within: int) -> int:
        number = 0
        for plane in reversed(self.planes):
            higher = within & plane
            number, within = (number * 2 + 1, higher) if higher else (number * 2, within)
        return number

    def top(self, count: int, within: int) -> list[int]:
        """The positions of the `count` highest, in no order. A tie goes to the lower position."""
        chosen, room, tied = 0, count, within
        for plane in reversed(self.planes):
            higher = tied & plane
            found = higher.bit_count()
            if found > room:
                tied = higher
            elif found:
                chosen, room, tied = chosen | higher, room - found, tied ^ higher
        return members(chosen) + members(tied, room)

    def at(self, positions: Sequence[int]) -> list[int]:
        size = max(positions, default=0) // 8 + 1
        places = [(position >> 3, position & 7) for position in positions]
        numbers = [0] * len(places)
        self._packed = self._packed or [*map(to_bytes, reversed(self.planes))]
        for plane in self._packed:
            packed = plane.ljust(size, b"\0")
            numbers = [
                number * 2 + (packed[byte] >> bit & 1)
                for number, (byte, bit) in zip(numbers, places, strict=True)
            ]
        return numbers
