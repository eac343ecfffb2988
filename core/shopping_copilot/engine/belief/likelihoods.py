"""What one piece of evidence says of every product: a log-likelihood, and who fits or clashes."""

from collections.abc import Iterable
from functools import lru_cache, reduce
from math import log
from operator import and_, or_
from typing import Any, NamedTuple

from ..attributes.colors import FAMILIES
from ..bits import Tally, bitset, without
from ..evidence import ABOUT, Evidence
from ..index import Index
from ..index.keys import HAS_VARIANTS, code_key, facet_key
from ..settings import Settings
from ..text.negation import NOT
from ..text.words import terms
from ..vocabulary import Vocabulary
from .matching import Matcher, WordMatch

STEPS_PER_NAT = 8

# How much likelier a product is for fitting each sort of evidence than for clashing with it.
_CODE_NATS = 30.0
_QUOTED_NATS, _QUOTED_ELSEWHERE_NATS = 9.0, 7.0
_LIKE_NATS = 5.0
_KIND_NATS, _CATEGORY_NATS = 1.5, 2.0
_GUESS_NATS = 2.0
_REFUSAL_NATS = 1.0
_BUDGET_NATS, _UNPRICED_NATS, _NEAR_BUDGET_NATS = 3.0, 2.0, 2.0
# For a product that has the option, and for one whose listing does not say.
_OPTION_NATS = {"audience": (2.5, 1.5), "color": (2.0, 1.0)}
_OTHER_OPTION_NATS = (2.0, 0.5)

_WORD_WEIGHT = 1.8
# Words count for less where typed evidence says much of the same.
_REFUSED_WORD_SHARE, _AUDIENCE_WORD_SHARE = 0.7, 0.6

Context = frozenset[str]


class Likelihood(NamedTuple):
    scores: Tally = Tally()
    """In `STEPS_PER_NAT`, up to a constant."""
    fitting: int = 0
    """The products that are known to satisfy the evidence."""
    clashing: int = 0
    """The products that are known to contradict it."""
    answering: tuple[int, ...] = ()
    """For each of its words, the products that hold it or a firm sense of it."""


def bonus(*offers: tuple[float, int]) -> Tally:
    """Each product takes the most nats that are offered to a set that holds it."""
    return Tally.best_of((round(nats * STEPS_PER_NAT), products) for nats, products in offers)


class Likelihoods:
    def __init__(self, index: Index, vocabulary: Vocabulary, settings: Settings) -> None:
        self._index, self._vocabulary, self._settings = index, vocabulary, settings
        self._matcher = Matcher(index, vocabulary)
        self._cached = lru_cache(index.cache_size(10))(self._likelihood)

    def of(
        self, evidence: Evidence, context: Context = frozenset(), weight: float = 1
    ) -> Likelihood:
        """`context` holds the terms of its message, and `weight` is what each word counts for."""
        return self._cached(evidence.claim, context, weight)

    def _likelihood(self, claim: tuple[Any, ...], context: Context, weight: float) -> Likelihood:
        evidence = Evidence(*claim)
        refused = evidence.kind == "refusal"
        words = [NOT + word for word in evidence.words] if refused else evidence.words
        matches = list(self._matcher.words(words, context))
        for at, word in enumerate(evidence.words):
            if word.startswith(NOT):
                matches[at] = self._matcher.behaviour(word, context)
        typed = self._typed(evidence, matches)
        if refused:
            weight *= _REFUSED_WORD_SHARE
        elif evidence.attribute == "audience":
            weight *= _AUDIENCE_WORD_SHARE
        scores = typed.scores
        if self._settings.bm25:
            scores += sum((match.scores for match in matches), Tally()).scaled(
                weight * _WORD_WEIGHT
            )
        if evidence.confidence < 1:
            scores = scores.scaled(evidence.confidence)
        return typed._replace(scores=scores, answering=tuple([each.firm for each in matches]))

    def _typed(self, evidence: Evidence, matches: list[WordMatch]) -> Likelihood:
        settings, index = self._settings, self._index
        match evidence.kind:
            case "product" if settings.category:
                kind = self._vocabulary.kind_holders(evidence.words)
                filed = self._vocabulary.category_holders(evidence.words)
                return Likelihood(bonus((_KIND_NATS, kind), (_CATEGORY_NATS, filed)), kind)
            case "shelf" if settings.category:
                rows = [index.shelves.rows(int(shelf)) for shelf in evidence.keys]
                return self._quoted(bitset(row[-1] for each in rows for row in each))
            case "entry" if settings.exact_entries:
                holders = [index.shelves.holders(int(entry)) for entry in evidence.keys]
                # Cards may have been drawn otherwise, from any line of the listing.
                return self._quoted(_union(map(bitset, holders)), _in_all(matches))
            case "like":
                position = index.position(evidence.keys[0])
                itself = 0 if position is None else 1 << position
                return (
                    _certain(_LIKE_NATS, itself)
                    if evidence.keys[1:]
                    else Likelihood(clashing=itself)
                )
            case "code":
                return _certain(_CODE_NATS, index.holders(code_key(evidence.keys[0])))
            case "guess" if evidence.attribute:
                head = tuple(terms(evidence.label)[-1:])
                return _certain(_KIND_NATS, self._vocabulary.kind_holders(head))
            case "guess":
                return _certain(_GUESS_NATS, _in_all(matches))
            case "option" if settings.constraints:
                return self._option(evidence)
            case "refusal" if settings.constraints:
                return self._refusal(evidence, matches)
            case "budget" if settings.constraints:
                return self._budget(evidence)
            case "wish" if settings.constraints:
                # "Non-Polarized" is not "polarized".
                denying = [
                    without(index.holders(NOT + term), index.holders(term))
                    for term in evidence.terms
                ]
                fitting = _in_all(matches)
                return Likelihood(fitting=fitting, clashing=without(_union(denying), fitting))
        return Likelihood()

    def _quoted(self, holders: int, elsewhere: int = 0) -> Likelihood:
        nats = _QUOTED_NATS + log(len(self._index) / max(1, holders.bit_count()))
        return Likelihood(bonus((nats, holders), (_QUOTED_ELSEWHERE_NATS, elsewhere)), holders)

    def _option(self, evidence: Evidence) -> Likelihood:
        index, attribute = self._index, evidence.attribute
        fitting = self._facet_holders(attribute, evidence.keys)
        clashing = without(index.holders(facet_key(attribute)), fitting)
        if attribute == "size":
            # A size in a listing's details can be anything: a count, a volume, a screen.
            scaled = self._facet_holders("size scale", ("letter", "number"))
            clashing &= index.holders(HAS_VARIANTS) | scaled
        unknown = without(index.everything, clashing)
        near = fitting
        if attribute == "color":
            families = [family for key in evidence.keys for family in FAMILIES.get(key, ())]
            near |= self._facet_holders(attribute, families)
        if_near, if_unknown = _OPTION_NATS.get(attribute, _OTHER_OPTION_NATS)
        return Likelihood(bonus((if_near, near), (if_unknown, unknown)), fitting, clashing)

    def _refusal(self, evidence: Evidence, matches: list[WordMatch]) -> Likelihood:
        index = self._index
        denying = _union(index.holders(NOT + term) for term in evidence.terms)
        if evidence.attribute:
            # Whether some other variant will do is for the storefront to see.
            clashing = self._facet_holders(evidence.attribute, evidence.keys)
            clashing = without(clashing, index.holders(HAS_VARIANTS))
        else:
            named = [
                _union(map(self._vocabulary.holders, self._vocabulary.names(term)))
                for term in evidence.terms
            ]
            clashing = without(reduce(and_, named), denying | _union(each.firm for each in matches))
            # Whatever else a listing says, its stated material stands.
            clashing |= self._facet_holders("material", ["".join(evidence.words)])
        return Likelihood(
            bonus((_REFUSAL_NATS, without(index.everything, clashing))), denying, clashing
        )

    def _budget(self, evidence: Evidence) -> Likelihood:
        """People set a ceiling not far above what they have in mind."""
        index, low, high = self._index, evidence.low, evidence.high
        fitting = index.priced_between(low, high)
        near = _BUDGET_NATS + _NEAR_BUDGET_NATS
        offers = [(_BUDGET_NATS, fitting), (_UNPRICED_NATS, index.everything ^ index.priced)]
        if evidence.keys[:1] == (ABOUT,):
            aim = float(evidence.keys[1])
            offers.append((near + 1, index.priced_between(aim * 0.85, aim * 1.15)))
            offers.append((near, index.priced_between(aim * 0.7, high)))
        elif high is not None:
            offers.append((near, index.priced_between(low or high * 0.6, high)))
            offers.append(
                (near - _NEAR_BUDGET_NATS / 2, index.priced_between(low or high * 0.4, high))
            )
        return Likelihood(bonus(*offers), fitting, without(index.priced, fitting))

    def _facet_holders(self, attribute: str, keys: Iterable[str]) -> int:
        return _union(self._index.holders(facet_key(attribute, key)) for key in keys)


def _certain(nats: float, fitting: int) -> Likelihood:
    return Likelihood(bonus((nats, fitting)), fitting)


def _in_all(matches: list[WordMatch]) -> int:
    return reduce(and_, [match.firm for match in matches]) if matches else 0


def _union(sets: Iterable[int]) -> int:
    return reduce(or_, sets, 0)
