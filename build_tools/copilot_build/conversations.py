"""Makes up what a shopper might say about a product, in other words than its listing's."""

import re
from collections import defaultdict
from collections.abc import Sequence
from importlib import resources
from pathlib import Path
from random import Random
from typing import NamedTuple

from wordfreq import top_n_list

from shopping_copilot import Product
from shopping_copilot.engine.text.lexicon import Lexicon, content_words
from shopping_copilot.engine.text.negation import NOT
from shopping_copilot.engine.text.words import stem, words

from .lines import lines_of

_OPENERS = ("i need {}", "looking for {}", "im after {}", "do you have {}", "{}")
_CLUES = ("{}", "{}", "i want {}", "it should be {}", "something with {}", "has to have {}")
_CLUES_PER_CONVERSATION = 3
_WORDS_PER_CLUE = range(2, 8)
_CLAUSE_BREAK = re.compile(r"[,.;:!|()\[\]【】]| - ")
_EVERYDAY_WORDS = 20_000
_WEAKEST_BRIDGE = 0.6
_REWORDED_SHARE = 0.7


class Remark(NamedTuple):
    said: str
    meant: frozenset[str]
    """The listing's terms that it was made from."""


class Shopper:
    def __init__(self, random: Random) -> None:
        self._random = random
        self._sayings = _everyday_sayings()

    def talk_about(self, product: Product) -> list[Remark]:
        """An opener that names the kind of product, then clues from the rest of its listing."""
        clauses = [
            clause
            for line in lines_of(product)[1:]
            for clause in map(words, _CLAUSE_BREAK.split(line))
            if len(clause) in _WORDS_PER_CLUE
        ]
        # Shoppers seldom paraphrase what has no everyday name.
        clauses = [each for each in clauses if any((stem(word),) in self._sayings for word in each)]
        chosen = self._random.sample(clauses, min(len(clauses), _CLUES_PER_CONVERSATION))
        opener = self._remark(_OPENERS, words(product.kind or product.title))
        remarks = [opener, *(self._remark(_CLUES, clause) for clause in chosen)]
        return [remark for remark in remarks if remark.meant]

    def _remark(self, frames: Sequence[str], clause: Sequence[str]) -> Remark:
        said, rest = [], list(clause)
        while rest:
            length = 2 if tuple(map(stem, rest[:2])) in self._sayings else 1
            phrase, rest = rest[:length], rest[length:]
            others = self._sayings.get(tuple(map(stem, phrase)))
            reword = self._random.random() < _REWORDED_SHARE
            said += [self._random.choice(others)] if others and reword else phrase
        meant = frozenset(map(stem, content_words(" ".join(clause))))
        return Remark(self._random.choice(frames).format(" ".join(said)), meant)


def _everyday_sayings() -> dict[tuple[str, ...], list[str]]:
    """The core's word table read backwards: from a listing's terms to what people say instead."""
    lexicon = Lexicon(Path(str(resources.files("copilot_vectors") / "lexicon.tsv")))
    spelling = {stem(word): word for word in reversed(top_n_list("en", _EVERYDAY_WORDS))}
    sayings: dict[tuple[str, ...], dict[frozenset[str], str]] = defaultdict(dict)
    for term in sorted(spelling):
        for bridge in lexicon.bridges(term, frozenset(lexicon.needs(term))):
            phrase = (*bridge.needs, term)
            if bridge.strength >= _WEAKEST_BRIDGE and NOT not in "".join(phrase):
                spelt = " ".join(spelling.get(each, each) for each in phrase)
                sayings[bridge.terms].setdefault(frozenset(phrase), spelt)
    return {terms: list(phrases.values()) for terms, phrases in sayings.items()}
