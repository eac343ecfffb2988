"""What can be settled only once every product is known."""

from collections import Counter
from collections.abc import Sequence

from shopping_copilot.engine.product import Product

from . import vocabulary as known
from .entries import Entry
from .report import Report
from .shelves import kind_key
from .text import words

_BOILERPLATE_SHARE = 0.6
_BOILERPLATE_LEAST = 20

Made = Sequence[tuple[Product, Entry]]
"""Products, each with the row that describes it."""


def reconcile(made: Made, report: Report) -> list[Product]:
    products = [product for product, _ in made]
    _make_ids_distinct(made, report)
    _shelve_by_handle(made)
    _spell_categories_alike(products)
    _drop_boilerplate(products)
    _check_currencies(made, report)
    return products


def _make_ids_distinct(made: Made, report: Report) -> None:
    taken = {product.id for product, _ in made}
    uses: Counter[str] = Counter()
    for product, head in made:
        given = product.id
        uses[given] += 1
        if uses[given] == 1 and given:
            continue
        while (numbered := f"{given}-{uses[given]}") in taken:
            uses[given] += 1
        product.id = numbered
        taken.add(numbered)
        report.warn(head.place(), "has the id or name of an earlier product; both are kept", given)


def _shelve_by_handle(made: Made) -> None:
    """For products with no category: a word is a kind of product if it ends several handles."""
    kinds = [(product, _last_noun(head)) for product, head in made if not product.categories]
    counts = Counter(kind for _, kind in kinds)
    for product, kind in kinds:
        if kind and counts[kind] > 1:
            product.categories = (kind.capitalize(),)


def _last_noun(entry: Entry) -> str:
    """The `beanie` of `acme-cara-beanie-womens-2016`."""
    others = (known.COLORS, known.AUDIENCES, known.BACK_OFFICE_NAMES, words(entry.text("brand")))
    for word in reversed(words(entry.text("handle"))):
        if word.isalpha() and len(word) > 2 and not any(word in each for each in others):
            return word
    return ""


def _spell_categories_alike(products: Sequence[Product]) -> None:
    counts = Counter(name for product in products for name in product.categories)
    commonest = {kind_key(name): name for name, _ in reversed(counts.most_common())}
    for product in products:
        product.categories = [commonest[kind_key(name)] for name in product.categories]


def _drop_boilerplate(products: Sequence[Product]) -> None:
    """A paragraph that the shop puts in most listings would make its words match them all."""
    counts = Counter(paragraph for product in products for paragraph in product.description)
    least = max(_BOILERPLATE_LEAST, _BOILERPLATE_SHARE * len(products))
    for product in products:
        own = tuple(text for text in product.description if counts[text] < least)
        if own or product.features:
            product.description = own


def _check_currencies(made: Made, report: Report) -> None:
    """A sheet may write the sign beside only some of its prices."""
    counts = Counter(product.currency for product, _ in made if product.currency)
    for usual, _ in counts.most_common(1):
        for product, head in made:
            product.currency = product.currency or usual
            if product.currency != usual:
                cause = f"not in {usual} like the rest; a budget is compared without converting"
                report.warn(head.place("price"), cause, product.currency)
