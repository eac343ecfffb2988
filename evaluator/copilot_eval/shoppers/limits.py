"""Firm limits that a storefront shopper states, and an independent check of each.

Unknown is not a mismatch, so a limit is broken only by a listing that plainly contradicts it.
"""

import math
import re
from typing import NamedTuple

from shopping_copilot.engine.product import Product, Variant

COLORS = ("black", "white", "blue", "red", "pink", "green", "brown", "purple", "yellow", "orange")
_AUDIENCES = {"men": {"men", "mens"}, "women": {"women", "womens", "ladies"}}
_REFUSABLE = ("leather", "polyester", "wool")
_WORD = re.compile(r"[^\W_]+")
_AMOUNT = re.compile(r"\d[\d,]*(?:\.\d+)?")
_FLOOR = re.compile(r"over|above|more than|and up|or more|\+", re.IGNORECASE)


class Offer(NamedTuple):
    """A product, in the form in which it is shown."""

    product: Product
    variant: Variant | None = None

    @property
    def price(self) -> float | None:
        return (self.variant and self.variant.price) or self.product.price

    def values(self, attribute: str) -> list[str]:
        """What the listing gives under this name: in its variants, else in its details."""
        variants = [self.variant] if self.variant else self.product.variants
        for tables in ([variant.options for variant in variants], [self.product.details]):
            named = [
                value
                for table in tables
                for name, value in table.items()
                if words(name) == words(attribute)
            ]
            if named:
                lists = [value if isinstance(value, list) else [value] for value in named]
                return [str(value) for values in lists for value in values if value]
        return []

    def words_under(self, attribute: str) -> set[str]:
        return words(" ".join(self.values(attribute)))


class Budget(NamedTuple):
    low: float
    high: float

    @classmethod
    def read(cls, answer: str) -> "Budget | None":
        """From a suggested answer, such as `Under $25` or `$25 to $50`."""
        match [float(amount.replace(",", "")) for amount in _AMOUNT.findall(answer)]:
            case [low, high]:
                return cls(low, high)
            case [amount]:
                return cls(amount, math.inf) if _FLOOR.search(answer) else cls(0, amount)
        return None

    @property
    def phrase(self) -> str:
        if self.high == math.inf:
            return f"over {self.low:g}"
        return f"between {self.low:g} and {self.high:g}" if self.low else f"under {self.high:g}"

    def is_broken_by(self, offer: Offer) -> bool:
        return offer.price is not None and not self.low <= offer.price <= self.high


class Color(NamedTuple):
    name: str

    @property
    def phrase(self) -> str:
        return f"in {self.name}"

    def is_broken_by(self, offer: Offer) -> bool:
        # "Navy Blue" or "Black Floral" may hold any colour; only plain names are certain.
        named = offer.words_under("color")
        is_plain = bool(named) and named <= set(COLORS)
        return is_plain and self.name not in named | words(offer.product.title)


class Audience(NamedTuple):
    name: str

    @property
    def phrase(self) -> str:
        return f"for {self.name}"

    def is_broken_by(self, offer: Offer) -> bool:
        return _audience(offer) not in ("", self.name)


class Size(NamedTuple):
    name: str

    @property
    def phrase(self) -> str:
        return f"in size {self.name}"

    def is_broken_by(self, offer: Offer) -> bool:
        # "M", "Medium" and "8-10" may be one size, so only like is compared with like.
        sizes = offer.values("size") if offer.variant else []
        if not sizes or not all(_is_plain_size(size) for size in sizes):
            return False
        return sizes[0].isdigit() == self.name.isdigit() and self.name not in sizes


class Refusal(NamedTuple):
    material: str

    @property
    def phrase(self) -> str:
        return f"with no {self.material}"

    def is_broken_by(self, offer: Offer) -> bool:
        return offer.words_under("material") - {"100", "genuine"} == {self.material}


Limit = Budget | Color | Audience | Size | Refusal


def limits_met_by(product: Product) -> list[Limit]:
    """Limits that someone who wants this product could state: at most one of each kind."""
    offer = Offer(product, next((each for each in product.variants if each.in_stock), None))
    limits: list[Limit] = []
    if offer.price:
        limits.append(Budget(0, 5 * math.ceil(offer.price * 1.2 / 5)))
    limits += [Color(name) for name in COLORS if name in offer.words_under("color")][:1]
    if audience := _audience(offer):
        limits.append(Audience(audience))
    if offer.variant:
        limits += [Size(size) for size in offer.values("size")[:1] if _is_plain_size(size)]
    if offer.values("material"):
        listing = product.to_json().lower()
        limits += [Refusal(material) for material in _REFUSABLE if material not in listing][:1]
    return limits


def words(text: str) -> set[str]:
    return set(_WORD.findall(text.casefold().replace("colour", "color")))


def _audience(offer: Offer) -> str:
    """Men or women, if the department names one and the title and categories agree."""
    department = offer.words_under("department")
    said = department | words(" ".join([offer.product.title, *offer.product.categories]))
    named = [name for name, forms in _AUDIENCES.items() if forms & said]
    is_certain = len(named) == 1 and _AUDIENCES[named[0]] & department and "unisex" not in said
    return named[0] if is_certain else ""


def _is_plain_size(size: str) -> bool:
    return size.isdigit() or size in ("XS", "S", "M", "L", "XL")
