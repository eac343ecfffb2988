"""A product's facets: the named values that can be asked about and filtered on."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from ..product import Product
from ..text.tables import alternatives, names_by_item
from ..text.words import fold, squeeze, terms, words
from .audiences import AMBIGUOUS, GROUPS, audiences_in
from .colors import PLAIN_COLORS, color_keys
from .kinds import real_categories
from .sizes import size_keys

Facet = tuple[str, str]
Role = Literal["code", "bookkeeping", "unaskable", "facet"]

ATTRIBUTE_BY_NAME = names_by_item("catalog/attributes")
_ROLES: tuple[Role, ...] = ("code", "bookkeeping", "unaskable")
_LONGEST_VALUE = 40
_LETTERS = re.compile("[a-z]+")
_LIST_BREAK = re.compile("[,;/&+]| and ")
_MIMIC = re.compile(rf"\b(?:{alternatives('catalog/listing', 'mimics')}|no|non|free)\b")


@lru_cache(1 << 12)
def attribute_named(name: str) -> str:
    plain = " ".join(fold(name).replace("_", " ").replace("=", " ").split()).strip(":")
    return ATTRIBUTE_BY_NAME.get(plain, plain)


@lru_cache(1 << 12)
def role_of(detail: str) -> Role:
    for role in _ROLES:
        if re.search(rf"\b{alternatives('catalog/listing', f'{role} detail')}\b", fold(detail)):
            return role
    return "facet"


@lru_cache(1 << 14)
def facet_keys(attribute: str, value: str) -> tuple[str, ...]:
    """Every request that this value satisfies."""
    whole = squeeze(value).decode()
    if attribute == "color":
        return (*color_keys(words(value)), whole)
    if attribute == "size":
        return tuple(size_keys(value)) or (whole,)
    if attribute == "category":
        return ("".join(terms(value)),)
    # The point keeps 1.5 apart from 15.
    found = ["".join(words(value)) if "." in value else whole]
    if attribute == "material":
        # A "Cotton Blend" is cotton, but "Faux Leather" is not leather.
        parts = [part for part in _LIST_BREAK.split(fold(value)) if not _MIMIC.search(part)]
        found += [word for part in parts for word in _LETTERS.findall(part)]
    elif attribute != "brand" and ", " in value:
        found += [squeeze(part).decode() for part in value.split(", ")]
    return tuple(dict.fromkeys(found))


def facets_of(product: Product) -> list[Facet]:
    """What is known of the forms of a product that can be bought."""
    sold, title_words = product.offered, _LETTERS.findall(fold(product.title).replace("'", ""))
    facets = [
        (attribute_named(name), value) for each in sold for name, value in each.options.items()
    ]
    settled = {
        attribute_named(name)
        for name in (sold[0].options if sold else ())
        if all(name in each.options for each in sold)
    }
    audience_words: list[str] = []
    for name, detail in product.details.items():
        attribute = attribute_named(name)
        if not attribute or attribute in settled or role_of(name) != "facet":
            continue
        for value in detail if isinstance(detail, list) else (detail,):
            if attribute == "audience":
                audience_words += _remembered_words(str(value))
            elif isinstance(value, str | int | float) and 0 < len(str(value)) <= _LONGEST_VALUE:
                facets.append((attribute, str(value)))

    categories = real_categories(tuple(product.categories))
    if categories:
        facets.append(("category", categories[-1]))
    if product.brand:
        facets.append(("brand", product.brand))
    if "color" not in settled and not PLAIN_COLORS.isdisjoint(title_words):
        brand = _remembered_words(product.brand)
        named = [word for word in title_words if word in PLAIN_COLORS and word not in brand]
        facets += [("color", word.title()) for word in named]
    if "audience" not in settled:
        audience_words += _remembered_words(" ".join(categories))
        groups = _audiences(audience_words, title_words)
        facets += [("audience", group.title()) for group in groups]
    return list(dict.fromkeys(facets))


def _audiences(stated: Sequence[str], title_words: Sequence[str]) -> Sequence[str]:
    """A title can widen who a product is for."""
    named = [word for word in title_words if word in GROUPS and word not in AMBIGUOUS]
    return _groups((*[word for word in stated if word in GROUPS], *named))


@lru_cache(1 << 12)
def _groups(named: tuple[str, ...]) -> Sequence[str]:
    return audiences_in(named)


_remembered_words = lru_cache(1 << 12)(words)
