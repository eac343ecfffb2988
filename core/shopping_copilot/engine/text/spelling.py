"""Mends a mistyped word with the likeliest of the catalog's own."""

from collections.abc import Iterator
from functools import lru_cache
from math import log
from string import ascii_lowercase
from typing import TYPE_CHECKING

from .words import stem

if TYPE_CHECKING:
    from ..index import Index

_SHORTEST = 4
_NATS_PER_SLIP = 4.0
_SOUND_ALIKE = {frozenset(pair) for pair in ("ck", "cs", "sz", "mn", "dt", "bp", "fv", "gj")}
_VOWELS = "aeiouy"


class Speller:
    def __init__(self, index: "Index") -> None:
        self._index = index
        self._group = lru_cache(128)(self._lettered)

    def nearest(self, word: str) -> str | None:
        if len(word) < _SHORTEST or not (word.isascii() and word.isalpha()):
            return None
        allowed = 1.2 if len(word) < 7 else 1.65 if len(word) < 9 else 2
        rated = [
            (log(count) - _NATS_PER_SLIP * cost, other)
            for other in self._candidates(word, allowed)
            if other != word
            and (count := self._index.count(stem(other)))
            and (cost := slips(word, other, allowed)) <= allowed
        ]
        return max(rated)[1] if rated else None

    def _candidates(self, word: str, allowed: float) -> Iterator[str]:
        letters, reach = _letters(word), round(allowed)
        for length in range(len(word) - reach, len(word) + reach + 1):
            for other, theirs in self._group(word[0], length):
                if (letters ^ theirs).bit_count() <= reach + 1:
                    yield other
        # People seldom get the first letter wrong, and then make no other slip.
        if len(word) > _SHORTEST:
            yield from (word[1:], word[1] + word[0] + word[2:])
            for letter in ascii_lowercase:
                yield from (letter + word, letter + word[1:])

    def _lettered(self, initial: str, length: int) -> list[tuple[str, int]]:
        return [(word, _letters(word)) for word in self._index.spellings(initial, length)]


def slips(typed: str, meant: str, limit: float) -> float:
    """Edit distance, in which the slips that people make most cost less than one."""
    before: list[float] = []
    last: list[float] = list(range(len(meant) + 1))
    for i, got in enumerate(typed):
        extra = 0.6 if i and got == typed[i - 1] else 1.0
        row = [last[0] + 1.3]
        for j, due in enumerate(meant):
            if got == due:
                row.append(last[j])
                continue
            missed = 0.6 if (j and due == meant[j - 1]) else 0.8 if due in _VOWELS else 0.9
            cost = min(last[j] + _swap_cost(got, due, i), last[j + 1] + extra, row[j] + missed)
            if i and j and got == meant[j - 1] and due == typed[i - 1]:
                cost = min(cost, before[j - 1] + 0.7)
            row.append(cost)
        if min(row) > limit and min(last) > limit:
            return min(row)
        before, last = last, row
    return last[-1]


def _swap_cost(got: str, due: str, place: int) -> float:
    if (got in _VOWELS and due in _VOWELS) or frozenset((got, due)) in _SOUND_ALIKE:
        return 0.8
    return 1.0 if place else 1.2


def _letters(word: str) -> int:
    return sum({1 << (letter & 31) for letter in word.encode()})
