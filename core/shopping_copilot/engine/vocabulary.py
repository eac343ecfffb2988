"""What a shopper's word can mean in one catalog."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import cached_property, lru_cache, reduce
from heapq import merge
from itertools import islice
from operator import and_

from .index import Index
from .index.keys import facet_key, kind_key
from .settings import Settings
from .text.lexicon import SYNONYM, Bridge, Lexicon, phrase_terms
from .text.negation import NOT
from .text.numbers import NUMBER_WORDS, equivalents
from .text.spelling import Speller
from .text.tables import word_set
from .text.words import UNITS, split_measure, stem

_MOST_SENSES = 12
_LONGEST_WORD = 30
# Sellers mistype too, so a word this rare in a large catalog may still be a slip.
_STRAY_SHARE = 1 / 8000
_STRAY_RATIO = 20
_BOUND_SHARE = 0.25


class Vocabulary:
    def __init__(
        self, index: Index, lexicon: Lexicon, synonyms: Sequence[Sequence[str]], settings: Settings
    ) -> None:
        self._index, self._lexicon, self._settings = index, lexicon, settings
        self._speller = Speller(index)
        self._shop_bridges = _bridges_among(synonyms)
        self.mended = lru_cache(1 << 13)(self._mended)
        self.kindness = lru_cache(1 << 12)(self._kindness)
        self._needs = lru_cache(1 << 12)(self._needed_terms)
        self._senses = lru_cache(1 << 13)(self._usable_bridges)
        self.kind_holders = lru_cache(index.cache_size(2))(self._kind_holders)

    def senses(self, term: str, context: Collection[str] = ()) -> tuple[Bridge, ...]:
        """What listings may say for `term`, given the other terms of its message."""
        return self._senses(term, self._needs(term).intersection(context))

    def names(self, term: str, context: Collection[str] = ()) -> list[tuple[str, ...]]:
        """The term and its true synonyms."""
        return [sense.terms for sense in self.senses(term, context) if sense.strength >= SYNONYM]

    def holders(self, terms: Sequence[str]) -> int:
        return reduce(and_, map(self._index.holders, terms))

    def joined(self, first: str, second: str) -> str | None:
        """The catalog's one term for two words, as for "sun glasses" or "five feet"."""
        if first in NUMBER_WORDS and second in UNITS and second != "in":
            return f"{NUMBER_WORDS[first]}{UNITS[second]}"
        term = stem(first + second)
        small = term in word_set("speech/words", "filler")
        return term if self._index.count(term) and not small else None

    def kind_count(self, term: str) -> int:
        return self._index.count(kind_key(term))

    def category_holders(self, name: Sequence[str]) -> int:
        """The products in the category of just this name."""
        return self._index.holders(facet_key("category", "".join(map(stem, name))))

    def is_bound(self, first: str, second: str) -> bool:
        """Whether titles so often hold both that they are one name, as "best friend" is."""
        ones, others = (self._index.levels(stem(word)).fours for word in (first, second))
        together = (ones & others).bit_count()
        return together > 1 and together > _BOUND_SHARE * min(ones.bit_count(), others.bit_count())

    def is_kind_of(self, first: str, head: str) -> bool:
        """Whether some product is a `head`, and features `first`. An empty `first` asks less."""
        kind = self._index.holders(kind_key(stem(head)))
        return bool(kind & self._index.levels(stem(first)).fours if first else kind)

    @cached_property
    def category_nouns(self) -> frozenset[str]:
        """The terms that end a category's name in the plural, as only nouns do."""
        ends = [name.rpartition(" ")[2].lower() for name in self._index.kinds]
        return frozenset([stem(word) for word in ends if word.endswith("s")])

    def _kindness(self, term: str) -> float:
        """Of the products that feature the word, the share that are such a thing."""
        count = self.kind_count(term)
        return count and count / max(self._index.levels(term).fours.bit_count(), count)

    def is_foreign(self, term: str) -> bool:
        """Whether this is an English word for which the catalog has no name."""
        return self._lexicon.knows(term) and not self.names(term)

    def _kind_holders(self, name: tuple[str, ...]) -> int:
        """The products that are a thing of this name, in one word or two, or of a synonym."""
        *first, last = map(stem, name)
        names = set(self.names(last, first))
        if first:
            names = names - set(self.names(last)) | {(*first, last), (stem("".join(name)),)}
        found = self.category_holders(name)
        for terms in names:
            found |= self.holders((*terms[:-1], kind_key(terms[-1])))
        return found

    def _mended(self, word: str) -> tuple[str, ...]:
        """The word, or what was meant if it is neither English nor in the catalog."""
        term, count = stem(word), self._index.count
        if not (self._settings.typo_repair and word.isalpha()) or len(word) > _LONGEST_WORD:
            return (word,)
        if count(term) > _STRAY_SHARE * len(self._index) or term in self._shop_bridges:
            return (word,)
        if self._lexicon.knows(term):
            return (word,)
        nearest = self._speller.nearest(word)
        support = count(stem(nearest)) if nearest else 0
        parts, together = self._split(word)
        if max(support, together) <= _STRAY_RATIO * count(term):
            return (word,)
        return (nearest,) if nearest and support > together else parts

    def _split(self, word: str) -> tuple[tuple[str, ...], int]:
        """The two words that a joined one most often is, and how many products feature both."""
        best: tuple[tuple[str, ...], int] = ((word,), 0)
        for cut in range(3, len(word) - 2):
            first, second = stem(word[:cut]), stem(word[cut:])
            if self._index.count(first) and self._index.count(second):
                both = self._index.levels(first).fours & self._index.levels(second).fours
                if both.bit_count() > best[1]:
                    best = ((word[:cut], word[cut:]), both.bit_count())
        return best

    def _needed_terms(self, term: str) -> frozenset[str]:
        """The only terms of a context that can change what this one means."""
        own = [need for bridge in self._shop_bridges.get(term, ()) for need in bridge.needs]
        return frozenset(own + self._lexicon.needs(term))

    def _usable_bridges(self, term: str, context: frozenset[str]) -> tuple[Bridge, ...]:
        def weakness(bridge: Bridge) -> float:
            return -bridge.strength

        shop = [each for each in self._shop_bridges.get(term, ()) if context.issuperset(each.needs)]
        own = sorted([Bridge((term,), 1.0), *shop, *self._forms(term)], key=weakness)
        general = self._lexicon.bridges(term, context) if self._settings.bridging else ()
        found = merge(own, general, key=weakness)
        usable = (bridge for bridge in found if all(map(self._index.count, bridge.terms)))
        return tuple(islice(usable, _MOST_SENSES))

    def _forms(self, term: str) -> list[Bridge]:
        """Other ways to write the same term."""
        number, unit = split_measure(term)
        if unit:
            spelled = [(word, unit) for word, value in NUMBER_WORDS.items() if str(value) == number]
            converted = [(measure,) for measure in equivalents(term)]
            return [*[Bridge(each, 0.8) for each in converted + spelled], Bridge((number,), 0.6)]
        if term in NUMBER_WORDS:
            return [Bridge((str(NUMBER_WORDS[term]),), 0.8)]
        if term.startswith(NOT):
            bare = term.removeprefix(NOT)
            forms = ("{}less", "{}eless", "{}proof", "non{}", "anti{}", "un{}", "un{}ed")
            return [Bridge((stem(form.format(bare)),), SYNONYM) for form in forms]
        if term.startswith("non") and self._index.count(NOT + term[3:]):
            return [Bridge((NOT + term[3:],), SYNONYM)]
        if term.endswith("less"):
            return [Bridge((NOT + stem(term.removesuffix("less")),), 0.8)]
        if term.isalpha() and len(term) <= _LONGEST_WORD:
            parts, together = self._split(term)
            # Two words that are often found together, but seldom apart from each other.
            if together > self._index.count(term) / 4:
                return [Bridge(tuple(map(stem, parts)), 0.7)]
        return []


def _bridges_among(synonyms: Sequence[Sequence[str]]) -> dict[str, list[Bridge]]:
    bridges = defaultdict(list)
    for group in synonyms:
        for term, bridge in synonym_bridges(group):
            bridges[term].append(bridge)
    return dict(bridges)


def synonym_bridges(group: Sequence[str]) -> list[tuple[str, Bridge]]:
    """From each term of each name in a group, to every other name."""
    names = [name for name in dict.fromkeys(map(phrase_terms, group)) if name]
    return [
        (term, Bridge(other, SYNONYM, name[:at] + name[at + 1 :]))
        for name in names
        for at, term in enumerate(name)
        for other in names
        if other != name
    ]
