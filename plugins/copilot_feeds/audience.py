"""Whom a product is for, wherever the file happens to say it."""

import re
from collections.abc import Iterable
from functools import lru_cache

from . import vocabulary as known
from .attributes import Values
from .entries import Entry
from .text import capitalised, keyword, words

_LEADING_WORD = re.compile(r"([^\s-]+)[\s-]*(.*)")
_YOUNG = {"Women": "Girls", "Men": "Boys", "Unisex": "Kids", "": "Kids"}


def audience_of(entry: Entry, stated: Values, shelved: str, tags: Values) -> str:
    """From the most deliberate source that names one."""
    audience = (
        audience_in(known.AUDIENCES.get(keyword(each), each) for each in stated)
        or shelved
        # Shopify's column for Google is often left as it was on a copied product.
        or audience_in([entry.text("gender")])
        or audience_in(tags)
        or audience_in([entry.text("handle")])
        or audience_in([entry.text("title")])
    )
    is_young = known.AUDIENCES.get(keyword(entry.text("age_group"))) in ("Kids", "Baby")
    return _YOUNG.get(audience, audience) if is_young else audience


def audience_in(names: Iterable[str]) -> str:
    """The one audience that covers all that these categories, tags or titles name."""
    found = {audience for name in names if name for audience in _named(name)}
    if len(found) < 2:
        return "".join(found)
    if found.isdisjoint(("Women", "Men")):
        sexes = found & {"Girls", "Boys"}
        return sexes.pop() if len(sexes) == 1 else "Kids"
    return "Unisex" if "Unisex" in found or {"Women", "Men"} <= found else ""


def without_audience(kind: str) -> str:
    """The kind alone: women's tops are tops."""
    found = _LEADING_WORD.fullmatch(kind)
    if found and _is_plain(keyword(found[1])) and not found[2].startswith(("&", "and ")):
        return capitalised(found[2])
    return kind


@lru_cache(1 << 12)
def _named(name: str) -> list[str]:
    whole = keyword(name)
    if len(whole) > 1 and whole in known.AUDIENCES:
        return [known.AUDIENCES[whole]]
    # A handle spells "women's" as "women-s", which is why "women" counts as plain.
    return [known.AUDIENCES[word] for word in words(name) if _is_plain(word)]


def _is_plain(word: str) -> bool:
    return word in known.AUDIENCES and word not in known.LOOSE_AUDIENCES
