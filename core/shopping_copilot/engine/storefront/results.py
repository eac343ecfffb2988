"""Ranks a selection, and fills a page from it."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from ..belief import Posterior
from ..bits import Tally, bitset, without
from ..evidence import Evidence
from ..index import Index
from ..index.keys import HAS_VARIANTS
from ..product import Product, Variant
from ..stage import Candidate
from .variants import fitting_variants

# Below this share of words in common, two titles are different products.
_ALIKE_FROM = 0.5
_NATS_PER_DUPLICATE = 5.0


class Result(NamedTuple):
    candidate: Candidate
    product: Product | None = None
    """Read only if its variants had to be looked at."""
    variants: Sequence[Variant] = ()

    @property
    def position(self) -> int:
        return self.candidate.position


def ranked(
    index: Index, posterior: Posterior, evidence: Sequence[Evidence], count: int
) -> list[Result]:
    """The likeliest products that have a variant to offer."""
    return list(islice(_verified(index, _deepening(posterior, count), evidence), count))


def sorted_by(
    order: str, index: Index, within: int, evidence: Sequence[Evidence], count: int
) -> list[Result]:
    """In the order that the shopper asked for. Products that lack the figure come last."""
    figures = {
        "cheapest": lambda: index.lowest_prices.inverted(index.priced),
        "dearest": lambda: index.highest_prices,
        "best rated": lambda: index.ratings,
        "most popular": lambda: index.popularity,
    }
    tally: Tally = figures[order]()
    # A product's lowest price may be that of a variant that does not fit, so look further down.
    results = ranked(index, Posterior(index, tally, within), evidence, count * 3)
    if order in ("cheapest", "dearest") and all(each.product for each in results):
        sign = 1 if order == "cheapest" else -1
        prices = {each.position: _price(each) for each in results}
        results.sort(key=lambda each: (not prices[each.position], sign * prices[each.position]))
    share = 1 / max(1, len(results))
    return [each._replace(candidate=Candidate(each.position, 0, share)) for each in results[:count]]


def diversified(
    index: Index, results: Sequence[Result], count: int, strength: float
) -> list[Result]:
    """Maximal marginal relevance: each near-duplicate of a chosen product counts against one."""
    if not strength:
        return list(results[:count])
    titles = [frozenset(index.titles[each.position].lower().split()) for each in results]
    scores = {place: each.candidate.score for place, each in enumerate(results)}
    page: list[Result] = []
    while scores and len(page) < count:
        best = max(scores, key=scores.__getitem__)
        del scores[best]
        page.append(results[best])
        for place in scores:
            shared = len(titles[best] & titles[place])
            likeness = shared / (len(titles[best]) + len(titles[place]) - shared or 1)
            if likeness > _ALIKE_FROM:
                excess = (likeness - _ALIKE_FROM) / (1 - _ALIKE_FROM)
                scores[place] -= strength * _NATS_PER_DUPLICATE * excess
    return page


def positions_of(index: Index, ids: Sequence[str]) -> list[int]:
    """Without those that have left the catalog."""
    return [at for each in ids if (at := index.position(each)) is not None]


def unseen(index: Index, products: int, ids: Sequence[str]) -> int:
    return without(products, bitset(positions_of(index, ids)))


def _deepening(posterior: Posterior, count: int) -> Iterator[Candidate]:
    done = 0
    while fresh := posterior.top(count)[done:]:
        yield from fresh
        if (done := done + len(fresh)) < count:
            return
        count *= 4


def _verified(
    index: Index, candidates: Iterator[Candidate], evidence: Sequence[Evidence]
) -> Iterator[Result]:
    """The index knows that a product has a size and a price, but not that one variant has both."""
    varied = index.holders(HAS_VARIANTS)
    for candidate in candidates:
        if not varied >> candidate.position & 1:
            yield Result(candidate)
            continue
        product = index.product(candidate.position)
        variants = fitting_variants(product, evidence)
        if variants or not product.in_stock:
            yield Result(candidate, product, variants)


def _price(result: Result) -> float:
    variant = result.variants[0] if result.variants else None
    return (result.product and result.product.price_of(variant)) or 0
