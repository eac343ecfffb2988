"""Finds the noun that names the product: "watch band" is a band, "band for a watch" too."""

import re
from collections.abc import Iterator, Sequence

from ..attributes.colors import FAMILIES
from ..evidence import Evidence
from ..text.negation import NOT
from ..text.tables import word_set
from ..text.words import stem
from ..vocabulary import Vocabulary
from .clauses import Clause

_KINDNESS = 0.12
_FEW = 10
_NO_HEADS = word_set("catalog/listing", "title tail") | word_set("speech/words", "name part")
_WEAK = word_set("speech/requests", "material") | word_set("speech/words", "weak noun")
_VAGUE = frozenset(("something", "anything", "stuff"))
_OPENERS = frozenset(("searching", "shopping", "interested", "you", "what", "how"))
_ADJECTIVE = re.compile(r".*(?:ed|ing|proof|[ai]ble|y|ic|al|ish|less|ful|ive|ous|[ae]nt|st|like)")
# If this share of one kind's listings name another, that other is a part of it, as a strap is.
_PART_SHARE = 0.2
_DEPARTMENT_SHARE = 0.25


class Heads:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary

    def is_kind(self, word: str) -> bool:
        return self._kindness(word) >= _KINDNESS

    def find(self, clause: Clause, ignored: set[str], opens: bool) -> Evidence | None:
        """A message that `opens` a search must name something, so a weaker sign will do."""
        for phrase in _noun_phrases(clause.words, set(clause.content) - ignored - _NO_HEADS):
            passed: list[str] = []
            for end in range(len(phrase), 0, -1):
                word, before = phrase[end - 1], phrase[max(0, end - 2) : end - 1]
                if len(word) == 1 and end > 1 and not before[0].isalpha():
                    continue  # Part of a measure, such as 16x25.
                if before and self._is_one_name(before[0], word):
                    return _product(before[0], word)
                if word in _WEAK and any(map(self.is_kind, phrase[: end - 1])):
                    continue
                if self.is_kind(word):
                    return _product(self._outranking(word, passed))
                filed = opens and stem(word) in self._vocabulary.category_nouns
                if not passed and ((filed and not _is_participle(word)) or self._is_unsold(word)):
                    return _product(word)
                passed.append(word)
        return None

    def relation(self, old: Evidence, new: Evidence) -> str:
        """Whether `new` is the `same` kind or a sort of it, a `part` of it, or `other`."""
        olds, news = self.holders(old), self.holders(new)
        if (olds & news).bit_count() > min(olds.bit_count(), news.bit_count()) / 4:
            return "same"
        naming = olds & self._vocabulary.holders(new.terms)
        return "part" if naming.bit_count() > _PART_SHARE * olds.bit_count() else "other"

    def stands_alone(self, part: Evidence, whole: Evidence, clause: Clause) -> bool:
        """Goggles mention helmets, but "what about helmets" asks for a department of its own."""
        filed = self._vocabulary.category_holders(part.words).bit_count()
        named = "about" in clause.words or part.label.endswith("s")
        return named and filed > _DEPARTMENT_SHARE * self.holders(whole).bit_count()

    def holders(self, product: Evidence) -> int:
        return self._vocabulary.kind_holders(product.words)

    def _kindness(self, word: str) -> float:
        term, vocabulary = stem(word), self._vocabulary
        if _is_participle(word):
            return 0
        own = vocabulary.kindness(term)
        # A synonym speaks only for a word that the catalog seldom uses to name a product.
        if own >= _KINDNESS or vocabulary.kind_count(term) > _FEW:
            return own
        return max([own, *[vocabulary.kindness(name[-1]) / 2 for name in vocabulary.names(term)]])

    def _outranking(self, word: str, later: Sequence[str]) -> str:
        """In "shirt cotton" the later word describes shirts; in "seat cushion" it is the head."""
        kind = _product(word)
        for each in later:
            noun = self._vocabulary.kind_count(stem(each)) and not _ADJECTIVE.fullmatch(each)
            if noun and self.relation(kind, _product(each)) == "other":
                return each
        return word

    def _is_one_name(self, first: str, second: str) -> bool:
        joined = self._vocabulary.joined(first, second)
        if joined and self._vocabulary.kindness(joined) >= _KINDNESS:
            return True
        if self._vocabulary.category_holders((first, second)):
            return True
        alone = self._vocabulary.names(stem(second))
        paired = set(self._vocabulary.names(stem(second), [stem(first)])) - set(alone)
        return any(self._vocabulary.kindness(name[-1]) >= _KINDNESS for name in paired)

    def _is_unsold(self, word: str) -> bool:
        """An English noun that no listing uses names something that this shop lacks."""
        noun = word.isalpha() and word not in FAMILIES and not _ADJECTIVE.fullmatch(word)
        return noun and self._vocabulary.is_foreign(stem(word))


def _is_participle(word: str) -> bool:
    return word.endswith(("ed", "ing")) and word != stem(word)


def _product(*words: str) -> Evidence:
    return Evidence("product", " ".join(words), words)


def _noun_phrases(said: Sequence[str], content: set[str]) -> Iterator[list[str]]:
    """The runs of content words that could name the product, in order."""
    linkers, prepositions, asking = (
        word_set("speech/words", key) for key in ("linker", "preposition", "asking")
    )
    phrase: list[str] = []
    governed = False
    for previous, word in zip(["", *said], said, strict=False):
        if word in _VAGUE:
            break
        if word in linkers or word.startswith(NOT):
            if phrase and not governed:
                yield phrase
            opens = previous in asking or previous in _OPENERS
            governed = (word in prepositions and not opens) or (governed and not phrase)
            phrase = []
        elif word in content:
            phrase.append(word)
    if phrase and not governed:
        yield phrase
