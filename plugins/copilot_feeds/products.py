"""Makes a product out of a family of rows."""

import re
from collections.abc import Iterator, Sequence

from shopping_copilot.engine.product import Product, Variant
from shopping_copilot.engine.shop import Shop

from . import vocabulary as known
from .attributes import LONGEST_VALUE, Values, split
from .audience import audience_in, audience_of
from .availability import in_stock, shown_part
from .entries import Entry
from .families import Family
from .links import Links
from .money import read_amount
from .options import Choices, combinations, divide
from .prices import Prices
from .report import Report
from .shelves import shelve
from .tables import Table
from .tags import handle_words, sort_tags
from .text import keyword, prose, slug

_TITLE_JOINS = r"[\s\-–—/,|:()]+"
_SHORTEST_BARCODE = 8


class Builder:
    """For the families of one table."""

    def __init__(self, table: Table, shop: Shop, report: Report) -> None:
        self._prices = Prices(table, shop.currency, report)
        self._links = Links(shop.url)
        self._report = report

    def build(self, whole: Family) -> Product | None:
        """None if the product is left out, which the report then counts."""
        family = shown_part(whole, self._report)
        if family is None:
            return None
        head, members = family.head, family.members
        offered, attributes = divide(head, members)
        shelving = shelve(head)
        from_tags, tags = sort_tags(split(head.cells.get("tags", ""), "[,;|]"))
        attributes = _merged(attributes, from_tags, offered)
        if not any("Gender" in choices for choices in offered):
            _settle_audience(attributes, head, shelving.audience, tags)
        details, remarks = _details(attributes)
        paragraphs, bullets = prose(head.cells.get("description", ""))
        url = self._links.page(head)
        prices = [self._prices.selling_price(member, family.parent) for member in members]
        variants = list(self._variants(family, prices, offered, url))
        searched = [*tags, *shelving.others, handle_words(head), *_codes(family, members)]
        if any(map(self._prices.is_reduced, members, prices)):
            searched.append("sale")
        return Product(
            id=next(filter(None, map(head.code, head.format.ids)), "") or slug(head.text("title")),
            title=_title(head, members, offered[0]),
            features=(*split(head.cells.get("features", ""), r"[|\n]"), *bullets, *remarks),
            description=paragraphs,
            categories=shelving.categories,
            details=details,
            brand="".join(split(head.text("brand"), "")),
            price=_lowest_price(variants),
            rating=_rating(head.text("rating")),
            rating_count=_count(head.text("rating_count")),
            currency=self._prices.currency(members[0], head),
            url=url,
            image=self._links.first_image([head, *whole.peers, *whole.extras, *members]),
            tags=tuple(dict.fromkeys(filter(None, searched))),
            variants=variants,
        )

    def _variants(
        self, family: Family, prices: Sequence[float | None], offered: Sequence[Choices], url: str
    ) -> Iterator[Variant]:
        members = family.members
        for member, choices, price in zip(members, offered, prices, strict=True):
            if price is None and not member.has_price and any(prices):
                self._report.warn(member.place("price"), "empty, though other variants have one")
            available = in_stock(member, family.parent, self._report)
            link = self._links.variant_page(member, url)
            image = self._links.variant_image(member) if len(members) > 1 else ""
            for options in combinations(choices):
                yield Variant(options, price, available, member.code("sku"), link, image)


def _merged(attributes: Choices, from_tags: Choices, offered: Sequence[Choices]) -> Choices:
    """A tag gives way to a column or an option of its name, which is more exact."""
    if not from_tags:
        return attributes
    named = {name.replace("Colour", "Color") for each in (attributes, *offered) for name in each}
    return attributes | {
        name: values
        for name, values in from_tags.items()
        if name.replace("Colour", "Color") not in named
    }


def _settle_audience(attributes: Choices, head: Entry, shelved: str, tags: Values) -> None:
    stated = attributes.pop("Gender", ())
    if audience := audience_of(head, stated, shelved, tags):
        attributes["Gender"] = (audience,)
    elif stated and not audience_in(stated):
        attributes["Audience"] = stated


def _details(attributes: Choices) -> tuple[dict[str, object], list[str]]:
    """Short values become details. A yes, or a sentence, is a feature, and a no says nothing."""
    details: dict[str, object] = {}
    features = []
    for name, values in attributes.items():
        word = keyword(values[0])
        is_flag = len(values) == 1 and (len(word) > 1 or keyword(name) in known.FLAGS)
        if is_flag and (word in known.YES or word in known.NO):
            features += [name] if word in known.YES else []
        elif max(map(len, values)) > LONGEST_VALUE:
            features.append(f"{name}: {', '.join(values)}")
        else:
            details[name] = values[0] if len(values) == 1 else list(values)
    return details, features


def _title(head: Entry, members: Sequence[Entry], choices: Choices) -> str:
    """Feeds title each variant "Tee - Red - S"; the product is "Tee"."""
    title = head.text("title")
    if head not in members or all(row.text("title") in ("", title) for row in members):
        return title
    endings = [*choices, *(value for values in choices.values() for value in values)]
    for _ in endings:
        pattern = "|".join(map(re.escape, endings))
        title = re.sub(rf"(?<=\S){_TITLE_JOINS}(?:{pattern})\)?$", "", title, flags=re.IGNORECASE)
    return title


def _codes(family: Family, members: Sequence[Entry]) -> Iterator[str]:
    """Those that no variant carries as its SKU."""
    if family.parent:
        yield family.parent.code("sku")
    for member in members:
        barcode = member.code("barcode")
        # A short number is the shop's own, and may be another product's SKU.
        if len(barcode) >= _SHORTEST_BARCODE or not barcode.isdigit():
            yield barcode


def _lowest_price(variants: Sequence[Variant]) -> float | None:
    """Of what is in stock, unless nothing is."""
    priced = [(not each.in_stock, each.price) for each in variants if each.price is not None]
    return min(priced)[1] if priced else None


def _rating(text: str) -> float | None:
    stars = read_amount(text.partition("/")[0].partition(" out of")[0]) if text else None
    return stars.value if stars and 0 < stars.value <= 5 else None


def _count(text: str) -> int:
    amount = read_amount(text) if text else None
    return int(amount.if_grouped or amount.value) if amount else 0
