"""The question worth asking: one that shoppers can answer, and whose answers split what is left."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from math import exp, floor, log10
from typing import NamedTuple

from ..attributes.colors import FAMILIES
from ..attributes.facets import attribute_named, facet_keys
from ..attributes.sizes import size_order
from ..index import Index
from ..text.tables import word_set
from ..wording import money
from .results import Result

WORTH_ASKING = 0.15
_MOST_ANSWERS = 5
_MOST_SIZES = 10
# The ranking is too sure of itself to say what else a shopper might have meant.
_TEMPERATURE = 4.0
# How often shoppers know what they want, and care.
_ANSWERABLE = {"audience": 1.3, "category": 1.0, "size": 1.1, "color": 0.8, "brand": 0.4}
_ANSWERABLE_OTHERWISE = 0.65
_BUDGET_VALUE = 0.25


class Choice(NamedTuple):
    value: float
    answers: tuple[str, ...]


def choices(
    index: Index, results: Sequence[Result], skipped: Collection[str], currency: str
) -> dict[str, Choice]:
    """For each attribute, what asking is worth, and the answers to suggest."""
    if not results:
        return {}
    best = max(each.candidate.score for each in results)
    odds = [exp((each.candidate.score - best) / _TEMPERATURE) for each in results]
    total = sum(odds)
    known: dict[str, float] = defaultdict(float)
    shares: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    spellings: dict[tuple[str, str], str] = {}
    for result, weight in zip(results, odds, strict=True):
        held = {
            (attribute, key): answer
            for attribute, value in _facets(index, result)
            if attribute not in skipped
            for key, answer in _answers(attribute, value)
        }
        for attribute in dict.fromkeys(attribute for attribute, _ in held):
            known[attribute] += weight / total
        for (attribute, key), answer in held.items():
            shares[attribute][spellings.setdefault((attribute, key), answer)] += weight / total

    found = {name: _choice(name, shares[name], known[name]) for name in shares}
    if "budget" not in skipped:
        found["budget"] = _budget_choice(index, results, currency)
    return {name: choice for name, choice in found.items() if len(choice.answers) > 1}


def _facets(index: Index, result: Result) -> Iterator[tuple[str, str]]:
    """Only the options of variants that fit, so that no answer leads to an empty page."""
    options = [
        (attribute_named(name), value)
        for variant in result.variants
        for name, value in variant.options.items()
    ]
    varied = {attribute for attribute, _ in options}
    yield from dict.fromkeys(options)
    yield from (facet for facet in index.facets(result.position) if facet[0] not in varied)


@lru_cache(1 << 13)
def _answers(attribute: str, value: str) -> list[tuple[str, str]]:
    """The key and wording of each answer that would find this value."""
    keys = facet_keys(attribute, value)
    if attribute == "color":
        return [(key, key.title()) for key in keys if key in FAMILIES.get(key, ())]
    if attribute == "size" and (not size_order(value)[0] or len(value) > 12):
        return []
    useful = keys[0] and keys[0] not in word_set("catalog/listing", "no answer")
    return [(keys[0], value)] if useful else []


def _choice(attribute: str, shares: dict[str, float], known: float) -> Choice:
    answers = sorted(shares, key=lambda answer: -shares[answer])
    if attribute == "size":
        scales = [size_order(answer)[0] for answer in answers[:_MOST_ANSWERS]]
        scale = max(scales, key=scales.count)
        on_scale = [answer for answer in answers if size_order(answer)[0] == scale]
        answers = sorted(on_scale[:_MOST_SIZES], key=size_order)
    else:
        answers = answers[:_MOST_ANSWERS]
    offered = sum(shares[answer] for answer in answers)
    if not offered:
        return Choice(0, ())
    # An answer removes the products that are known to have some other value.
    removed = known - sum(shares[answer] ** 2 for answer in answers) / offered
    reach = min(1.0, offered / known)
    return Choice(
        removed * reach * _ANSWERABLE.get(attribute, _ANSWERABLE_OTHERWISE), tuple(answers)
    )


def _budget_choice(index: Index, results: Sequence[Result], currency: str) -> Choice:
    hundredths = index.lowest_prices.at([each.position for each in results])
    for place, each in enumerate(results):
        if each.variants and each.variants[0].price is not None:
            hundredths[place] = round(each.variants[0].price * 100) + 1
    prices = sorted((each - 1) / 100 for each in hundredths if each > 1)
    if len(prices) < 4 or prices[-1] < 1.5 * prices[0]:
        return Choice(0, ())
    cuts = {_round_price(prices[len(prices) * third // 3]) for third in (1, 2)}
    steps = sorted(cut for cut in cuts if prices[0] <= cut < prices[-1])
    answers = [f"Under {money(cut, currency)}" for cut in steps]
    answers += [f"Over {money(cut, currency)}" for cut in steps[-1:]]
    return Choice(_BUDGET_VALUE * len(prices) / len(results), tuple(answers))


def _round_price(price: float) -> float:
    step = 10.0 ** floor(log10(price)) / 2
    return round(max(step, round(price / step) * step), 2)
