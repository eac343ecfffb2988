"""Answers about shown products and the shop: from the listing, or a plain "it does not say"."""

import re
from collections.abc import Iterator, Sequence

from ..attributes.facets import attribute_named, facets_of, role_of
from ..belief.matching import FIRM
from ..dialogue import Dialogue
from ..evidence import Evidence
from ..product import Product
from ..text.tables import pattern, table
from ..text.words import flatten, index_terms, split_measure, terms
from ..wording import clipped, listed, money, short_title
from .variants import fitting_variants

_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|\n")
_LONGEST_QUOTE = 200
_MOST_DIFFERENCES = 4
_FORMS = ("color", "size")
_CANNOT = {
    "orders": "I can't place, change or track an order; I only help to find products.",
    "contact": "I'm an automatic assistant, and can't put you through to a person.",
}


class Answers:
    def __init__(self, dialogue: Dialogue) -> None:
        self._dialogue = dialogue

    def topic(self, topic: str) -> str:
        for name, answer in self._dialogue.shop.answers.items():
            if terms(name) == terms(topic):
                return answer
        return _CANNOT.get(topic, f"I don't have the shop's information on {topic}, sorry.")

    def choice(self, product: Product, url: str) -> str:
        name = short_title(product.title)
        if not product.in_stock:
            return f"Sorry, {name} is sold out."
        where = f"at {url}" if url else "from the shop."
        return f"{name} is a good choice. I can't place an order, but you can buy it {where}"

    def question(self, product: Product, line: str, evidence: Sequence[Evidence]) -> str:
        """`line` is the question's words, and `evidence` is what the parser made of them."""
        name = short_title(product.title)
        if availability := self.availability(product, evidence):
            return availability
        subjects = [
            key.removeprefix("about ")
            for key in table("speech/requests")
            if key.startswith("about ") and pattern("speech/requests", key).search(line)
        ]
        facts = self._facts(product)
        if known := [f"{each}: {facts[each]}" for each in subjects if each in facts]:
            return f"{name}, {'; '.join(known)}."
        asked = [word for each in evidence if each.kind != "option" for word in each.words]
        if quote := self._best_line(product, [*asked, *subjects]):
            return f'The listing of {name} says: "{quote}"'
        if asked or subjects:
            about = listed(subjects) or " ".join(asked).replace("!", "")
            return f'The listing of {name} doesn\'t say anything about "{about}".'
        lines = [f"{each}: {fact}" for each, fact in facts.items()] + list(_lines(product))[1:4]
        return f"{name} ({'; '.join(dict.fromkeys(map(_clipped, lines))) or 'no details listed'})."

    def comparison(self, products: Sequence[Product]) -> str:
        facts = [self._facts(product) for product in products]
        names = list(dict.fromkeys(name for each in facts for name in each))
        differing = [name for name in names if len({each.get(name) for each in facts}) > 1]
        lines = []
        for product, own in zip(products, facts, strict=True):
            others = {line for other in products if other is not product for line in other.features}
            points = [
                f"{name}: {own.get(name, 'not listed')}" for name in differing[:_MOST_DIFFERENCES]
            ]
            points += [_clipped(line) for line in product.features if line not in others][:2]
            lines.append(
                f"{short_title(product.title)} ({'; '.join(points) or 'no listed difference'})."
            )
        return "\n".join([*_verdicts(products), *lines])

    def availability(self, product: Product, evidence: Sequence[Evidence]) -> str:
        """Whether it comes in the colour and size that the evidence names, if it names any."""
        limits = [each for each in evidence if each.kind == "option" and each.attribute in _FORMS]
        return f"{short_title(product.title)}: {self._comes_in(product, limits)}" if limits else ""

    def _comes_in(self, product: Product, limits: Sequence[Evidence]) -> str:
        wanted, facts = listed([each.label for each in limits]), self._facts(product)
        if any(each.attribute not in facts for each in limits):
            return f"the listing doesn't say whether it comes in {wanted}."
        index = self._dialogue.index
        position = index.position(product.id) or 0
        fits = all(each.fitting >> position & 1 for each in self._dialogue.weigher.weigh(limits))
        if fits and (not product.variants or fitting_variants(product, limits)):
            return f"yes, it comes in {wanted}."
        offered = "; ".join(facts[each.attribute] for each in limits)
        return f"no, it is not available in {wanted}. It comes in {offered}."

    def _facts(self, product: Product) -> dict[str, str]:
        facts = {}
        if prices := product.prices:
            currency = product.currency or self._dialogue.currency
            ends = dict.fromkeys((prices[0], prices[-1]))
            facts["price"] = " to ".join(money(price, currency) for price in ends)
        if product.rating:
            voters = f" (rated by {product.rating_count:,})" if product.rating_count else ""
            facts["rating"] = f"{product.rating:g}{voters}"
        values: dict[str, list[str]] = {}
        for attribute, value in facets_of(product):
            values.setdefault(attribute, []).append(value)
        facts |= {attribute: listed(each) for attribute, each in values.items()}
        if product.variants:
            facts["availability"] = "in stock" if product.in_stock else "sold out"
        return facts

    def _best_line(self, product: Product, asked: Sequence[str]) -> str | None:
        """The line that holds the most of the question's words, or words that mean the same."""
        vocabulary = self._dialogue.vocabulary
        wanted = [term for word in asked for term in terms(word)]
        if "material" in asked:
            wanted += table("speech/requests")["material"]
        senses = [
            [
                (term,),
                *[each.terms for each in vocabulary.senses(term, wanted) if each.strength > FIRM],
            ]
            for term in wanted
        ]

        def answered(line: str) -> int:
            held = {term for chunk in flatten(line).split() for term in index_terms(chunk)}
            held.update([split_measure(term)[1] for term in held])
            return sum(any(map(held.issuperset, each)) for each in senses)

        best = max(_lines(product), key=answered)
        return _clipped(best) if answered(best) else None


def _verdicts(products: Sequence[Product]) -> Iterator[str]:
    """Which costs least and which is rated best, where every listing says."""
    prices = [-product.prices[0] if product.prices else None for product in products]
    ratings = [product.rating for product in products]
    for figures, verdict in ((prices, "costs less"), (ratings, "is rated higher")):
        known = [figure for figure in figures if figure is not None]
        if len(known) == len(products) and known.count(max(known)) == 1:
            yield f"{short_title(products[known.index(max(known))].title)} {verdict}."


def _lines(product: Product) -> Iterator[str]:
    yield product.title
    yield from product.features
    for name, value in product.details.items():
        if role_of(name) != "bookkeeping":
            values = value if isinstance(value, list) else [value]
            yield f"{name}: {listed([str(each) for each in values])}"
    for paragraph in product.description:
        yield from filter(None, _SENTENCE_END.split(paragraph))
    options: dict[str, list[str]] = {}
    for variant in product.variants:
        for name, value in variant.options.items() if variant.in_stock else ():
            options.setdefault(attribute_named(name), []).append(value)
    yield from (f"{name}: {listed(list(dict.fromkeys(each)))}" for name, each in options.items())


def _clipped(line: str) -> str:
    return clipped(line, _LONGEST_QUOTE)
