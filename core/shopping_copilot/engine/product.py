"""A product, and its form as one row of a JSON Lines catalog."""

import json
import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

_AMOUNT = re.compile(r"(?:from\s*)?[$€£]?\s*(\d{1,3}(?:,\d{3})+(?:\.\d+)?|\d+(?:\.\d+)?)\s*", re.I)


@dataclass(frozen=True, slots=True)
class Variant:
    """One buyable form of a product. An option that it leaves out may take any value."""

    options: Mapping[str, str] = field(default_factory=dict)
    price: float | None = None
    in_stock: bool = True
    sku: str = ""
    url: str = ""
    image: str = ""

    def to_dict(self) -> dict[str, Any]:
        return {
            **{name: getattr(self, name) for name in self.__slots__},
            "options": {**self.options},
        }


@dataclass(slots=True)
class Product:
    """Everything here but `tags` may be shown to a shopper."""

    id: str
    title: str = ""
    features: Sequence[str] = ()
    description: Sequence[str] = ()
    categories: Sequence[str] = ()
    """From the root to the kind of product."""
    details: Mapping[str, object] = field(default_factory=dict)
    """Named attributes. A list of strings gives an attribute several values."""
    brand: str = ""
    price: float | None = None
    """The lowest price at which it sells."""
    written_price: str = ""
    """The price as the catalog wrote it, which the benchmark's shopper quotes."""
    rating: float | None = None
    rating_count: int = 0
    currency: str = ""
    url: str = ""
    image: str = ""
    tags: Sequence[str] = ()
    """Searched, but never offered or quoted."""
    variants: Sequence[Variant] = ()
    """Also holds the SKU and stock of a product with no options, as one variant."""

    @property
    def kind(self) -> str:
        return self.categories[-1] if self.categories else ""

    @property
    def in_stock(self) -> bool:
        return not self.variants or any(variant.in_stock for variant in self.variants)

    @property
    def offered(self) -> Sequence[Variant]:
        """The variants in stock, or all of them if none is."""
        return self.variants and (
            [each for each in self.variants if each.in_stock] or self.variants
        )

    @property
    def prices(self) -> list[float]:
        """The known prices of what is offered, lowest first."""
        prices = [self.price_of(variant) for variant in self.offered] or [self.price]
        return sorted({price for price in prices if price is not None})

    def price_of(self, variant: Variant | None) -> float | None:
        return self.price if variant is None or variant.price is None else variant.price

    @classmethod
    def from_json(cls, source: bytes) -> Self:
        return cls.from_row(json.loads(source.decode().lstrip("\ufeff")))

    @classmethod
    def from_row(cls, row: Mapping[str, Any]) -> Self:
        """Read a catalog row; raises ValueError, naming the field, if it cannot be one."""
        get = row.get
        identifier = get("parent_asin")
        if not isinstance(identifier, str | int) or not str(identifier).strip():
            raise ValueError('"parent_asin" is missing or empty')
        details = get("details") or {}
        if not isinstance(details, dict):
            raise ValueError('"details" must be an object')
        price = get("price")
        return cls(
            str(identifier).strip(),
            str(get("title") or ""),
            _texts(get("features")),
            _texts(get("description")),
            _texts(get("categories")),
            details,
            str(get("store") or ""),
            _amount(price),
            "" if price is None else str(price),
            _amount(get("average_rating")),
            int(_amount(get("rating_number")) or 0),
            str(get("currency") or ""),
            str(get("url") or ""),
            str(get("image") or ""),
            _texts(get("tags")),
            _variants(get("variants")),
        )

    def to_json(self) -> str:
        """The row that `from_row` reads back."""
        row = {
            "parent_asin": self.id,
            "title": self.title,
            "features": self.features,
            "description": self.description,
            "categories": self.categories,
            "details": self.details,
            "store": self.brand,
            "price": self.price,
            "average_rating": self.rating,
            "rating_number": self.rating_count,
            "currency": self.currency,
            "url": self.url,
            "image": self.image,
            "tags": self.tags,
            "variants": [variant.to_dict() for variant in self.variants],
        }
        return json.dumps(row)


def _texts(value: object) -> Sequence[str]:
    if isinstance(value, list):
        return [str(item) for item in value if item is not None]
    return () if value is None or value == "" else (str(value),)


def _amount(value: object) -> float | None:
    """A number, or text such as `from 12.99`. Anything else, such as a dash, is unknown."""
    if isinstance(value, str):
        found = _AMOUNT.fullmatch(value)
        value = float(found[1].replace(",", "")) if found else None
    if isinstance(value, int | float) and 0 <= value < 1e15 and math.isfinite(value):
        return float(value)
    return None


def _variants(rows: Any) -> Sequence[Variant]:
    if not rows:
        return ()
    try:
        return [
            Variant(
                {name: str(value) for name, value in (row.get("options") or {}).items()},
                _amount(row.get("price")),
                row.get("in_stock") is not False,
                str(row.get("sku") or ""),
                str(row.get("url") or ""),
                str(row.get("image") or ""),
            )
            for row in rows
        ]
    except (AttributeError, TypeError):
        raise ValueError('"variants" must list objects whose "options" are objects') from None
