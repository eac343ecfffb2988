"""General English: which words are real, and which listing words each may stand for.

The table is built once by `copilot build lexicon`; vectors/README.md gives its format.
"""

import mmap
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from .negation import NOT
from .tables import word_set
from .words import stem, words

SYNONYM = 0.95
"""The strength of another name for the very same thing."""

_MOST_WORDS = 24
_NEEDS = re.compile(r",\d+,([^\t]+)")


class Bridge(NamedTuple):
    terms: tuple[str, ...]
    """What a listing may say instead."""
    strength: float
    needs: tuple[str, ...] = ()
    """The other terms of the shopper's phrase, which must be in the same message."""


class Lexicon:
    def __init__(self, path: Path) -> None:
        with path.open("rb") as file:
            self._lines = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        self._entry = lru_cache(1 << 13)(self._find)

    def knows(self, term: str) -> bool:
        return self._entry(term) is not None

    def bridges(self, term: str, context: frozenset[str]) -> Iterator[Bridge]:
        """Those whose needs the context meets, the strongest first."""
        for field in (self._entry(term) or "").split("\t"):
            terms, _, rest = field.partition(",")
            percent, *needs = rest.split(",")
            if terms and context.issuperset(needs):
                yield Bridge(tuple(terms.split()), int(percent) / 100, tuple(needs))

    def needs(self, term: str) -> list[str]:
        """Every term that one of its bridges needs."""
        return ",".join(_NEEDS.findall(self._entry(term) or "")).split(",")

    def _find(self, term: str) -> str | None:
        """A binary search over the sorted lines."""
        lines, wanted = self._lines, term.encode(errors="replace")
        low, high = 0, len(lines)
        while low < high:
            start = lines.rfind(b"\n", 0, (low + high) // 2) + 1
            end = lines.find(b"\n", start)
            key, _, fields = lines[start:end].partition(b"\t")
            if key == wanted:
                return fields.decode()
            low, high = (end + 1, high) if key < wanted else (low, start)
        return None


def lexicon_line(term: str, bridges: Iterable[Bridge]) -> str:
    fields = [
        ",".join((" ".join(terms), str(round(strength * 100)), *needs))
        for terms, strength, needs in bridges
    ]
    return "\t".join((term, *fields)) + "\n"


def phrase_terms(phrase: str) -> tuple[str, ...]:
    """The terms of a phrase in a table, as the parser would leave them in a message."""
    negators = ("negator", "negated auxiliary", "negated being")
    found, negated = [], False
    for word in words(phrase):
        if any(word in word_set("speech/words", key) for key in negators):
            negated = True
        elif word not in word_set("speech/words", "filler"):
            found.append(NOT * negated + stem(word))
            negated = False
    if found[1:] and found[-1] == "free":
        return (*found[:-2], NOT + found[-2].lstrip(NOT))
    return tuple(found)


@lru_cache(1 << 12)
def content_words(text: str) -> tuple[str, ...]:
    """The distinct words of a catalog's own phrase, without the small ones."""
    filler = word_set("speech/words", "filler") | {"no", "not"}
    return tuple([word for word in dict.fromkeys(words(text)) if word not in filler][:_MOST_WORDS])
