"""Reads a catalog's vectors: one for each distinct line of its listings."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .artefact import Artefact, Floats

Rows = NDArray[np.int64]

# Sign bits rank only roughly, so this many times as many products are rescored in fp16.
_OVERSAMPLING = 8
_FEWEST_RESCORED = 64


class Listings(NamedTuple):
    """The lines of several products, end to end. Each product's first is its summary."""

    rows: Rows
    starts: Rows
    """Where each product's lines begin."""
    counts: Rows


class CatalogVectors:
    def __init__(self, artefact: Artefact) -> None:
        self.artefact = artefact
        self.spread: float = artefact.facts["spread"]
        """The standard deviation of cosines between the catalog's texts."""
        self.floor: float = artefact.facts["floor"]
        """The cosine of texts that have nothing in common."""
        self._texts, self._text_starts = artefact.array("texts"), artefact.array("text_starts")
        self._lines = artefact.array("lines")
        self._members, self._starts = artefact.array("members"), artefact.array("member_starts")
        self._signs, self._centre = artefact.array("signs"), artefact.array("centre")

    def listings(self, positions: Sequence[int]) -> Listings:
        products = np.array(positions, np.int64)
        firsts = self._starts[products]
        counts = self._starts[products + 1] - firsts
        starts = np.cumsum(counts) - counts
        places = np.arange(counts.sum()) + np.repeat(firsts - starts, counts)
        return Listings(self._members[places], starts, counts)

    def at(self, rows: Rows) -> Floats:
        """In fp32, since numpy's fp16 arithmetic is tens of times slower."""
        return widened(self._lines[rows])

    def text(self, row: int) -> str:
        return bytes(self._texts[self._text_starts[row] : self._text_starts[row + 1] - 1]).decode()

    def nearest(self, query: Floats, count: int) -> list[int]:
        """About the `count` products whose summaries are most like `query`, best first."""
        differing = np.bitwise_count(self._signs ^ sign_bits(query[None], self._centre))
        distances = differing.sum(axis=0, dtype=np.uint16)
        rough = np.argsort(distances, kind="stable")[: max(count * _OVERSAMPLING, _FEWEST_RESCORED)]
        cosines = np.vecdot(self.at(self._members[self._starts[rough]]), query)
        return [int(position) for position in rough[np.argsort(-cosines, kind="stable")[:count]]]


def widened(halves: NDArray[np.float16]) -> Floats:
    """As `astype(float32)` for finite values, but several times as fast: numpy's has no SIMD."""
    bits = np.left_shift(halves.view(np.int16), 13, dtype=np.int32)
    bits &= ~0x7000_0000  # Widening copied the sign into the top of the exponent.
    floats: Floats = bits.view(np.float32)
    floats *= 2.0 ** (127 - 15)  # The two formats bias their exponents differently.
    return floats


def sign_bits(vectors: Floats, centre: Floats) -> NDArray[np.uint64]:
    """A column of 64-bit words for each vector, so that a search reads along whole rows."""
    signs = np.pad(vectors > centre, ((0, 0), (0, -len(centre) % 64)))
    return np.ascontiguousarray(np.packbits(signs, axis=1).view("<u8").T)
