"""Finds the catalog's shelves and card entries inside sentences that fit no template."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from ..attributes.colors import FAMILIES, PLAIN_COLORS
from ..index.sections import Blobs, shared_length
from ..index.shelves import Shelves
from ..text.words import fold
from .quotes import OPENERS, REPLIES, Quote, starts_as_template

_WORD = re.compile(r"[^\W_]+")
_MOST_WORDS = 120
_MOST_FINDS = 40
_CHANCE_WORDS = 2
# How much likelier a sentence is to hold an entry's words if it is quoting it than by chance.
_NATS_PER_QUOTE, _NATS_PER_WORD, _MOST_NATS = 4.0, 2.0, 40.0
_OUT_OF_ORDER_NATS = -3.0
# A long entry is known by this many of its first letters, even if the shopper breaks off.
_TELLING_START = 28


class _Find(NamedTuple):
    number: int
    """Of the shelf or entry."""
    words: range

    @property
    def nats(self) -> float:
        return min(_MOST_NATS, _NATS_PER_QUOTE + _NATS_PER_WORD * len(self.words))

    def is_apart_from(self, words: range) -> bool:
        return self.words.stop <= words.start or words.stop <= self.words.start


def mine(shelves: Shelves, message: str, asked: str | None, opens: bool, changes: bool) -> Quote:
    """A shelf is looked for only in a message that opens the dialogue or changes its course."""
    said = [word.encode() for word in _WORD.findall(fold(message).replace("'", ""))[:_MOST_WORDS]]
    named = _finds(shelves.keys, said) if opens or changes else ()
    shelf_words = max((find.words for find in named if find.words[1:]), key=len, default=range(0))
    found = tuple(dict.fromkeys(find.number for find in named if find.words == shelf_words))
    if opens and not found:
        return Quote(asked, (), (), {}, False)

    finds = [*_finds(shelves.entry_keys, said), *_colors(shelves.entry_keys, said)]
    finds = [find for find in finds if find.is_apart_from(shelf_words)]
    finds = sorted(finds, key=lambda find: -len(find.words))[:_MOST_FINDS]
    readings: dict[tuple[int, ...], float] = {(): 0.0}
    for first in finds:
        readings.setdefault((first.number,), first.nats)
        for second in () if opens else finds:
            if first.is_apart_from(second.words):
                order = 0 if first.words.start < second.words.start else _OUT_OF_ORDER_NATS
                pair = (first.number, second.number)
                readings[pair] = max(first.nats + second.nats + order, readings.get(pair, 0))
    longest: list[_Find] = []
    for find in finds:
        longest += [find] if all(find.is_apart_from(each.words) for each in longest) else []
    entries = tuple([find.number for find in longest[:3]])
    # Anyone may open with "I'm looking for", but not reply in the protocol's words.
    framed = not opens and starts_as_template(message)
    phrased = sum(len(find.words) - 1 for find in longest)
    telling = framed or max(len(shelf_words), phrased) > _CHANCE_WORDS
    return Quote(asked, OPENERS if opens else REPLIES, found, readings, False, entries, telling)


def _finds(keys: Blobs, said: Sequence[bytes]) -> list[_Find]:
    """Each key that a run of words spells. "And" may be how an ampersand is said."""
    found = list(_spelled(keys, said))
    if b"and" in said:
        silent = [b"" if word == b"and" else word for word in said]
        found += [
            each
            for each in _spelled(keys, silent)
            if b"" in silent[each.words.start : each.words.stop]
        ]
    return found


def _spelled(keys: Blobs, said: Sequence[bytes]) -> Iterator[_Find]:
    text, offsets = b"".join(said), list(accumulate(map(len, said), initial=0))
    for start, offset in enumerate(offsets[:-1]):
        if not said[start]:
            continue
        rest = text[offset:]
        for key, length in keys.starts_of(rest):
            if length and offset + length in offsets:
                yield _Find(key, range(start, offsets.index(offset + length)))
        if len(rest) >= _TELLING_START:
            for key in keys.continuations(rest[:_TELLING_START], _MOST_FINDS // 4):
                end = offset + shared_length(keys[key], rest)
                if end - offset < len(keys[key]):
                    yield _Find(key, range(start, sum(each <= end for each in offsets) - 1))


def _colors(keys: Blobs, said: Sequence[bytes]) -> Iterator[_Find]:
    """People say "red", or "crimson", for the entry "color: red"."""
    for at, word in enumerate(said):
        if (name := word.decode()) in PLAIN_COLORS:
            for color in dict.fromkeys(
                (name, *FAMILIES[name], *(("grey",) if name == "gray" else ()))
            ):
                for key in keys.matches(f"color{color}".encode()):
                    yield _Find(key, range(at, at + 1))
