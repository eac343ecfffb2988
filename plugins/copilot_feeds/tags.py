"""Sorts tags into attributes, words to search, and the back office's own."""

import re
from collections.abc import Iterable
from functools import lru_cache

from . import vocabulary as known
from .attributes import Values, attribute_name, is_internal
from .entries import Entry
from .text import capitalised, keyword, words

_NAMED = re.compile(r"(?:filter[-_:]+)?([^:=_]+?)\s*[:=_]+\s*(.+)", re.I)


def sort_tags(tags: Iterable[str]) -> tuple[dict[str, Values], Values]:
    """The attributes that the tags give, and the tags that are worth searching."""
    attributes: dict[str, Values] = {}
    searched = []
    for name, value in map(_read_tag, tags):
        if name and value not in attributes.get(name, ()):
            attributes[name] = (*attributes.get(name, ()), value)
        if value:
            searched.append(value)
    return attributes, tuple(searched)


def handle_words(entry: Entry) -> str:
    """What `acme-cara-beanie-2016` adds to the title `Cara`.

    Colours are left out, since a copied product keeps the handle of its original.
    """
    if "handle" not in entry.cells:
        return ""
    titled = set(words(entry.text("title"))) | known.COLORS
    return " ".join(w for w in words(entry.text("handle")) if w not in titled and _read_tag(w)[1])


@lru_cache(1 << 14)
def _read_tag(tag: str) -> tuple[str, str]:
    """An attribute's name if it gives one, and its text; no text if it is the back office's."""
    if is_internal(tag) or known.PATTERNS["back_office_tag"].fullmatch(tag):
        return "", ""
    named = _NAMED.fullmatch(tag)
    if named and (name := attribute_name(named[1])):
        return name, capitalised(named[2].replace("_", " "))
    if keyword(tag) in known.BACK_OFFICE_NAMES or not known.BACK_OFFICE.isdisjoint(words(tag)):
        return "", ""
    for name, values in (("Color", known.COLORS), ("Material", known.MATERIALS)):
        if keyword(tag) in values:
            return name, tag.capitalize()
    return "", tag.replace("_", " ")
