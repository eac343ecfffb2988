"""How well each listing answers a word: BM25, by the best of the word's senses."""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from math import log
from typing import NamedTuple

from ..bits import Tally
from ..evidence import term_of
from ..index import Index
from ..index.postings import TOP_LEVEL
from ..text.lexicon import Bridge
from ..text.negation import NOT
from ..vocabulary import Vocabulary

FIRM = 0.7
"""From this strength on, a sense says the same thing, and is not merely near it."""

_RARITY_CAP = 9.0
_RARITY_FLOOR = 0.5
_STEPS = 4


class WordMatch(NamedTuple):
    scores: Tally
    firm: int
    """The products that hold the word, or a firm sense of it."""


class Matcher:
    def __init__(self, index: Index, vocabulary: Vocabulary) -> None:
        self._index, self._vocabulary = index, vocabulary
        self._match = lru_cache(index.cache_size(7, shares=4))(self._matched)

    def words(self, words: Sequence[str], context: Collection[str]) -> Iterator[WordMatch]:
        """`context` holds the terms of the whole message, in which a phrase may be spread."""
        for at, word in enumerate(words):
            term = term_of(word)
            senses = self._vocabulary.senses(term, context)
            for first, second in pairwise(words[max(0, at - 1) : at + 2]):
                if joined := self._vocabulary.joined(first, second):
                    senses += (Bridge((joined,), 0.9),)
            yield self._match(term, senses)

    def behaviour(self, word: str, context: Collection[str]) -> WordMatch:
        """For "won't rust", "rust-proof" is best, but any mention of rust is likely a denial."""
        term = term_of(word)
        plain = self._vocabulary.senses(term.removeprefix(NOT), context)[:4]
        weaker = [sense._replace(strength=sense.strength * 0.6) for sense in plain]
        return self._match(term, (*self._vocabulary.senses(term, context), *weaker))

    def _matched(self, term: str, senses: tuple[Bridge, ...]) -> WordMatch:
        own_rarity = self._rarity(self._index.count(term))
        offers: list[tuple[int, int]] = []
        firm = 0
        for terms, strength, _ in senses:
            levels, count = self._index.levels(terms[-1]), self._index.count(terms[-1])
            if terms[:-1]:
                levels = levels.within(self._vocabulary.holders(terms[:-1]))
                count = levels.holders.bit_count()
            rarity = self._rarity(count)
            # A rare stand-in for a common word is not as telling as its rarity would say.
            rarity = (rarity + min(rarity, own_rarity)) / 2
            step = strength * rarity * _STEPS / TOP_LEVEL
            offers += [(round(step * level), tier) for level, tier in enumerate(levels.tiers(), 1)]
            if strength >= FIRM:
                firm |= levels.holders
        return WordMatch(Tally.best_of(offers), firm)

    def _rarity(self, count: int) -> float:
        return min(_RARITY_CAP, log((len(self._index) + 1) / (count + 0.5))) + _RARITY_FLOOR
