"""What a catalog gives an agent to work with."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Any

from shopping_copilot.engine.product import Product
from shopping_copilot.engine.protocol import rules
from shopping_copilot.engine.protocol.cards import KINDS, kind_of

from .catalog import CatalogFile
from .shoppers.official import Goal
from .stats import mean

_FIELDS: dict[str, Callable[[Product], object]] = {
    "title": lambda product: product.title,
    "categories": lambda product: product.categories,
    "features": lambda product: product.features,
    "description": lambda product: product.description,
    "details": lambda product: product.details,
    "brand": lambda product: product.brand,
    "price": lambda product: product.price is not None,
    "ratings": lambda product: product.rating_count,
    "variants": lambda product: product.variants,
    "tags": lambda product: product.tags,
    "url": lambda product: product.url,
    "image": lambda product: product.image,
}
NO_NOTES = {"format": "", "columns": {}, "left_out": {}, "ignored_columns": [], "warnings": []}
_SHELVES_LISTED = 5
_ATTRIBUTES_LISTED = 12

Answers = Mapping[int, Hashable]
"""By position, for the products that have one."""


def inspect_catalog(catalog: CatalogFile, targets: Sequence[int] | None = None) -> dict[str, Any]:
    """Questions are judged for shoppers who want the `targets`; by default, each product once."""
    goals: list[Goal] = []
    filled: Counter[str] = Counter()
    listed: dict[str, dict[int, Hashable]] = defaultdict(dict)
    for position, product in enumerate(catalog.products()):
        goals.append(Goal.of(product))
        filled.update(name for name, value_of in _FIELDS.items() if value_of(product))
        for name, values in _attributes(product).items():
            listed[name][position] = tuple(sorted(values))

    count, shelves = len(goals), [goal.shelf for goal in goals]
    shoppers = range(count) if targets is None else targets
    commonest = sorted(listed, key=lambda name: (-len(listed[name]), name))[:_ATTRIBUTES_LISTED]
    entries = Counter(entry for goal in goals for entry in set(goal.card.entries))
    return {
        "products": count,
        **NO_NOTES,
        **catalog.index.notes,
        "coverage": {name: filled[name] / count for name in _FIELDS},
        "shelves": _shelf_figures(Counter(shelves)),
        "twin_share": sum(size for size in Counter(goals).values() if size > 1) / count,
        "card_entries": {
            "distinct": len(entries),
            "unique_share": mean([uses == 1 for uses in entries.values()]),
        },
        "questions": {
            name: _worth(answers, shelves, shoppers)
            for name, answers in _card_answers(goals).items()
        },
        "attributes": {name: _worth(listed[name], shelves, shoppers) for name in commonest},
    }


def _attributes(product: Product) -> dict[str, set[str]]:
    options = [pair for variant in product.variants for pair in variant.options.items()]
    found = defaultdict(set)
    for name, value in [("brand", product.brand), *product.details.items(), *options]:
        for each in value if isinstance(value, list) else [value]:
            if each not in (None, ""):
                found[name.strip().lower()].add(str(each).strip().lower())
    return found


def _card_answers(goals: Sequence[Goal]) -> dict[str, Answers]:
    cards = [[(entry, kind_of(entry)) for entry in goal.card.entries] for goal in goals]
    return {
        question: {
            position: answer
            for position, card in enumerate(cards)
            if (answer := rules.answer(card, (), question))
        }
        for question in (*KINDS, rules.OPEN_QUESTION)
    }


def _worth(answers: Answers, shelves: Sequence[str], shoppers: Iterable[int]) -> dict[str, float]:
    """How often there is an answer, and then what share of its shelf would answer otherwise."""
    sizes = Counter(shelves)
    alike = Counter((shelves[position], answer) for position, answer in answers.items())
    asked = list(shoppers)
    splits = [
        1 - alike[shelves[position], answers[position]] / sizes[shelves[position]]
        for position in asked
        if position in answers
    ]
    return {"answerable": len(splits) / len(asked), "split": mean(splits)}


def _shelf_figures(sizes: Counter[str]) -> dict[str, Any]:
    ordered, left, holding_half = sizes.most_common(), sizes.total() / 2, 0
    while left > 0:
        left -= ordered[holding_half][1]
        holding_half += 1
    return {
        "count": len(sizes),
        "holding_half": holding_half,
        "largest": dict(ordered[:_SHELVES_LISTED]),
    }
