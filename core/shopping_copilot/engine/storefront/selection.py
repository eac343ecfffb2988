"""Which products may be shown: those related to the request, less those that break a limit."""

from collections.abc import Iterator, Sequence
from functools import reduce
from operator import or_

from ..attributes.colors import FAMILIES
from ..attributes.sizes import size_order
from ..belief import Posterior
from ..belief.likelihoods import STEPS_PER_NAT, Likelihood, bonus
from ..belief.matching import FIRM
from ..bits import Tally, members, without
from ..dialogue import Dialogue
from ..evidence import Evidence
from ..index.keys import SOLD_OUT, facet_key, kind_key
from ..parser.options import UNMARKED

_POPULARITY = 0.07
_IN_STOCK_NATS = 8.0
_KNOWN_FIT_NATS = 3.0
_IMPLIED_KIND_NATS = 8.0
# A product of another kind gets in by answering the words this much better than any of the kind.
_OUTSIDER_NATS = 12
# With no kind to go by, a related product scores this share of the best.
_RELATED_SHARE = 0.5
_SIZES_SAMPLED = 40


class Selection:
    def __init__(self, dialogue: Dialogue, evidence: Sequence[Evidence]) -> None:
        self._dialogue, self._index = dialogue, dialogue.index
        self.weighed = list(zip(evidence, dialogue.weigher.weigh(evidence), strict=True))
        self.notes: list[str] = []
        """What the shopper should know of how the request was taken."""
        self.off_scale: Evidence | None = None
        """A size on a scale that these products do not use."""
        self.related = self._related()
        self.limits = list(self._limits())
        """Each limit in force, with the products that are known to break it."""

    def allowed(self, relaxed: Evidence | None = None, among: int | None = None) -> int:
        limits = [limit for limit in self.limits if limit[0] != relaxed]
        broken = reduce(or_, [clashing for _, clashing in limits], 0)
        if any(_needs_stock(each) for each, _ in limits):
            broken |= self._index.holders(SOLD_OUT)
        return without(self.related if among is None else among, broken)

    def in_force(self, relaxed: Evidence | None = None) -> list[Evidence]:
        """What a variant must meet."""
        wishes = [each for each, _ in self.weighed if each.kind in ("wish", "code")]
        return wishes + [each for each, _ in self.limits if each != relaxed and each.kind != "wish"]

    def posterior(self, within: int) -> Posterior:
        index = self._index
        prior = self._dialogue.weigher.prior(self._dialogue.settings.popularity * _POPULARITY)
        if sold_out := index.holders(SOLD_OUT):
            prior += bonus((_IN_STOCK_NATS, without(index.everything, sold_out)))
        # An unknown size or colour is no mismatch, but what is known to fit comes first.
        for evidence, likelihood in self._of_kind("option"):
            prior += bonus((_KNOWN_FIT_NATS * evidence.confidence, likelihood.fitting))
        if not self._of_kind("product"):
            prior += bonus(*self._implied_kinds())
        return Posterior(index, sum((each.scores for _, each in self.weighed), prior), within)

    def best_fitting(self, within: int) -> int:
        """Those that answer as many of the wishes as can be answered together."""
        for evidence, likelihood in self.weighed:
            if evidence.kind in ("wish", "product"):
                for answering in likelihood.answering:
                    within = within & answering or within
            if evidence.kind in ("option", "product"):
                within = within & likelihood.fitting or within
        return within

    def _implied_kinds(self) -> Iterator[tuple[float, int]]:
        """With no product named, "something to sleep in" still points at pajamas."""
        vocabulary = self._dialogue.vocabulary
        for wish, _ in self._of_kind("wish")[:1]:
            for term in wish.terms:
                for terms, strength, _ in vocabulary.senses(term, wish.terms):
                    if strength >= FIRM and terms[-1] in vocabulary.category_nouns:
                        kind = vocabulary.holders((*terms[:-1], kind_key(terms[-1])))
                        yield _IMPLIED_KIND_NATS * strength, kind

    def _of_kind(self, *kinds: str) -> list[tuple[Evidence, Likelihood]]:
        return [pair for pair in self.weighed if pair[0].kind in kinds]

    def _related(self) -> int:
        index = self._index
        for code, likelihood in self._of_kind("code"):
            if code.confidence == 1:
                return likelihood.fitting
        worded = [each for _, each in self._of_kind("product", "wish", "like", "guess", "code")]
        if not worded:
            named = [each.fitting for _, each in self._of_kind("option")]
            return reduce(or_, named, 0) or index.everything
        scores = sum((each.scores for each in worded), Tally())
        firm = reduce(or_, [holders for each in worded for holders in each.answering], 0)
        near_best = scores.at_least(round(scores.highest(firm) * _RELATED_SHARE), firm)
        for product, likelihood in self._of_kind("product"):
            kind = self._dialogue.vocabulary.kind_holders(product.words)
            # Without categories, a product's kind is only a guess from its title.
            if index.count(facet_key("category")) < len(index) / 2:
                return kind if kind and len(worded) == 1 else kind | near_best
            guessed = [each.fitting for guess, each in self._of_kind("guess") if guess.attribute]
            kind = kind or reduce(or_, guessed, 0) or self._nearest_kind(product, likelihood)
            outstanding = scores.highest(kind) + _OUTSIDER_NATS * STEPS_PER_NAT
            return kind and kind | scores.at_least(outstanding, firm)
        return near_best

    def _nearest_kind(self, product: Evidence, likelihood: Likelihood) -> int:
        senses = self._dialogue.vocabulary.senses(product.terms[-1], product.terms)
        kinds = reduce(or_, [self._index.holders(kind_key(each.terms[-1])) for each in senses], 0)
        if near := kinds & likelihood.answering[-1]:
            self.notes.append(f'Nothing here is called "{product.label}", but these come close.')
        return near

    def _limits(self) -> Iterator[tuple[Evidence, int]]:
        for evidence, likelihood in self.weighed:
            guessed = evidence.attribute == "audience" and evidence.confidence < 1
            if guessed or not (likelihood.clashing or _needs_stock(evidence)):
                continue
            unmet = evidence.kind == "option" and not likelihood.fitting & self.related
            if unmet and evidence.attribute == "color":
                yield self._color_family(evidence, likelihood)
            elif unmet and evidence.attribute == "size" and evidence.confidence == UNMARKED:
                continue
            elif unmet and evidence.attribute == "size" and self._is_off_scale(evidence):
                self.off_scale = evidence
                self.notes.append(f"These don't come in {evidence.label}; they use another scale.")
            else:
                yield evidence, likelihood.clashing

    def _color_family(self, shade: Evidence, likelihood: Likelihood) -> tuple[Evidence, int]:
        """With nothing in navy, blue is worth a look."""
        families = [family for key in shade.keys for family in FAMILIES.get(key, ())[:1]]
        kin = reduce(or_, [self._index.holders(facet_key("color", each)) for each in families], 0)
        if not kin & self.related:
            return shade, likelihood.clashing
        self.notes.append(f"Nothing is listed as {shade.label}, so here is {families[0]}.")
        return shade._replace(keys=tuple(families)), without(likelihood.clashing, kin)

    def _is_off_scale(self, size: Evidence) -> bool:
        scale, place = size_order(size.keys[0])
        sized = self.related & self._index.holders(facet_key("size"))
        on_scale = sized & self._index.holders(facet_key("size scale", scale))
        places = [
            size_order(value)[1]
            for position in members(on_scale, _SIZES_SAMPLED)
            for attribute, value in self._index.facets(position)
            if attribute == "size"
        ]
        if scale == "number" and places:
            return not min(places) * 0.6 <= place <= max(places) * 1.5
        return bool(sized) and not places


def _needs_stock(evidence: Evidence) -> bool:
    """Whoever names a price, size or colour means to buy, so what is sold out will not do."""
    return evidence.kind == "budget" or evidence.attribute in ("size", "color")
