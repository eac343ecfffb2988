"""The one sum: the prior, each piece of evidence, and whatever replay and the stages add."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import groupby
from math import exp, sqrt

from ..bits import Tally, bitset, members, without
from ..evidence import Evidence
from ..index import Index
from ..index.reader import POPULARITY_STEPS
from ..stage import Candidate
from ..text.negation import NOT
from .likelihoods import STEPS_PER_NAT, Likelihood, Likelihoods

_USUAL_WORDS = 4
_OPENER_WEIGHT = 1.4
# What evidence in doubt still counts for, if it agrees with the rest and if it does not.
_AGREEING_SHARE, _DISAGREEING_SHARE = 0.7, 0.3


class Weigher:
    """Turns a conversation's evidence into log-likelihoods."""

    def __init__(self, index: Index, likelihoods: Likelihoods) -> None:
        self._index, self._likelihoods = index, likelihoods
        self.prior = lru_cache(8)(self._prior)

    def weigh(self, evidence: Sequence[Evidence]) -> list[Likelihood]:
        """One likelihood for each piece of evidence."""
        found: list[Likelihood] = []
        for number, (_, group) in enumerate(groupby(evidence, key=lambda each: each.turn)):
            message = list(group)
            context = frozenset(
                NOT * (each.kind == "refusal") + term for each in message for term in each.terms
            )
            # A long message says more than a short one, but not in proportion to its words.
            weight = sqrt(_USUAL_WORDS / max(len(context), 2))
            weight *= _OPENER_WEIGHT if number == 0 else 1
            found += [self._likelihoods.of(each, context, round(weight, 2)) for each in message]
        if not any(each.doubted for each in evidence):
            return found
        share = _AGREEING_SHARE if self.agree(found) else _DISAGREEING_SHARE
        return [
            each._replace(scores=each.scores.scaled(share)) if piece.doubted else each
            for piece, each in zip(evidence, found, strict=True)
        ]

    def agree(self, found: Sequence[Likelihood]) -> bool:
        """Whether some product fits it all. If none does after a change of mind, the new wins."""
        fitting = self._index.everything
        for each in found:
            fitting = without(fitting, each.clashing) & (each.fitting or fitting)
        return bool(fitting)

    def _prior(self, strength: float) -> Tally:
        """Proportional to the number of ratings, to the power of `strength`."""
        return self._index.popularity.scaled(strength * STEPS_PER_NAT / POPULARITY_STEPS)


class Posterior:
    """Scores for the products `within`: a dense part, plus sparse ones for a few."""

    def __init__(self, index: Index, dense: Tally, within: int) -> None:
        self._index, self._dense, self.within = index, dense, within
        self._sparse: dict[int, float] = {}
        self._ranked: list[tuple[float, int]] = []
        self._depth = 0

    def add(self, scores: Mapping[int, float]) -> None:
        for position, score in scores.items():
            self._sparse[position] = self._sparse.get(position, 0) + score
            self._depth = 0

    def narrow(self, products: int) -> None:
        self.within &= products
        self._depth = 0

    def favoured(self, count: int) -> list[int]:
        """The products to which the sparse scores add the most."""
        raised = [position for position, score in self._sparse.items() if score > 0]
        return sorted(raised, key=lambda position: -self._sparse[position])[:count]

    def top(self, count: int) -> list[Candidate]:
        """The likeliest, best first. Probabilities are shares of these alone."""
        if count > self._depth:
            self._ranked, self._depth = self._rank(count), count
        ranked = self._ranked[:count]
        odds = [exp(score - ranked[0][0]) for score, _ in ranked]
        total = sum(odds)
        return [
            Candidate(position, score, share / total)
            for (score, position), share in zip(ranked, odds, strict=True)
        ]

    def _rank(self, count: int) -> list[tuple[float, int]]:
        singled_out = bitset(self._sparse) & self.within
        positions = self._dense.top(count, without(self.within, singled_out)) + members(singled_out)
        sparse, ratings = self._sparse.get, self._index.rating_counts
        scored = [
            (steps / STEPS_PER_NAT + sparse(position, 0), position)
            for steps, position in zip(self._dense.at(positions), positions, strict=True)
        ]
        return sorted(scored, key=lambda pair: (-pair[0], -ratings[pair[1]], pair[1]))
