"""Decides which names are a shopper's business, and splits cells into values."""

import re
from functools import lru_cache

from . import vocabulary as known
from .sources.sheet import LIST
from .text import capitalised, keyword, line, name_words

Values = tuple[str, ...]

LONGEST_VALUE = 60
"""Anything longer is a sentence, which cannot be offered as an answer."""

_LONGEST_LIST_ITEM = 40
_BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_DECIMAL_COMMA = re.compile(r"\d+,(?:\d|\d+ ?[^\W\d]+)")
_ONE_DECIMAL = re.compile(r"\d+[.,]\d")
_CHOICE_NOUNS = {"size", "color", "colour"}


def bare_words(name: str) -> list[str]:
    """A column's name without brackets, currencies and words such as "product"."""
    return [
        word
        for word in name_words(_BRACKETS.sub(" ", name))
        if word not in known.NAME_NOISE and word.upper() not in known.CURRENCY_CODES
    ]


def is_internal(name: str) -> bool:
    return not known.INTERNAL.isdisjoint(name_words(name))


@lru_cache(1 << 12)
def attribute_name(name: str, *, measurements: bool = True) -> str:
    """What to call the attribute, or nothing unless the name is plainly that of one."""
    words = bare_words(name)
    if usual := known.ATTRIBUTE_NAMES.get(keyword(name)):
        return usual
    if not words or is_internal(name) or not known.CLERICAL.isdisjoint(words):
        return ""
    if usual := known.ATTRIBUTE_NAMES.get("".join(words)):
        return usual
    nouns = known.ATTRIBUTE_NOUNS | known.MEASUREMENTS if measurements else known.ATTRIBUTE_NOUNS
    if len(words) <= 3 and (words[-1] in nouns or "".join(words) in nouns):
        return " ".join(words).capitalize()
    return ""


@lru_cache(1 << 12)
def declared_name(name: str) -> str:
    """What to call an option or attribute that the shop itself shows."""
    name = line(name).removeprefix("pa_").replace("_", " ").rstrip(": ")
    return known.ATTRIBUTE_NAMES.get(keyword(name)) or capitalised(name)


@lru_cache(1 << 12)
def is_choice(name: str) -> bool:
    """Sizes and colours are options even where a product comes in only one."""
    return not _CHOICE_NOUNS.isdisjoint(name_words(name)[-1:])


def name_for(values: Values) -> str:
    """For an option that the shop left unnamed, as with Shopify's "Title"."""
    if all(known.PATTERNS["size"].fullmatch(value) for value in values):
        return "Size"
    return "Color" if all(keyword(value) in known.COLORS for value in values) else "Option"


@lru_cache(1 << 14)
def split(cell: str, separator: str) -> Values:
    """The distinct items of a list; a backslash before a separator keeps it in the item."""
    if LIST in cell or not separator:
        items = cell.split(LIST)
    else:
        # Unescaped first, so that the semicolon of "&amp;" splits nothing.
        items = re.split(separator, "\n".join(map(line, cell.splitlines())))
    texts = map(_tidy, items)
    return tuple(dict.fromkeys(text for text in texts if text and keyword(text) not in known.BLANK))


def _tidy(item: str) -> str:
    """Also undoes what a spreadsheet makes of sizes: 38.0 is 38, and 7,5 is 7.5."""
    text = line(item).replace("\\,", ",").replace("\\/", "/")
    return text.replace(",", ".").removesuffix(".0") if _ONE_DECIMAL.fullmatch(text) else text


@lru_cache(1 << 14)
def values_of(cell: str, separator: str) -> Values:
    """As `split`, but `7,5` and sentences stay whole, and `S/M/L` is three sizes."""
    sizes = split(cell, "/")
    if len(sizes) > 2 and all(known.PATTERNS["size"].fullmatch(size) for size in sizes):
        return sizes
    items = split(cell, separator)
    is_prose = "," in cell and any(len(item) > _LONGEST_LIST_ITEM for item in items)
    return split(cell, "") if is_prose or _DECIMAL_COMMA.fullmatch(cell) else items
