"""What kind of thing a product is: the head nouns of its title and categories."""

import re
from functools import lru_cache

from ..text.tables import alternatives, word_set
from ..text.words import flatten, fold, pieces, stem, terms
from .audiences import GROUPS
from .colors import PLAIN_COLORS

_CAMPAIGN = re.compile(rf"\b{alternatives('catalog/listing', 'campaign')}\b")
_TITLE_BREAK = re.compile(rf"[,|(:;\[–—]| (?:-|{alternatives('catalog/listing', 'title break')}) ")
_LIST_BREAK = re.compile(r",|&|/| and ")
_NOT_A_HEAD = word_set("catalog/listing", "title tail") | PLAIN_COLORS | GROUPS.keys()


@lru_cache(1 << 12)
def real_categories(categories: tuple[str, ...]) -> tuple[str, ...]:
    """Without campaigns, and without a root such as "Clothing, Shoes & Jewelry"."""
    rooted = len(categories) > 1 and bool(_LIST_BREAK.search(categories[0]))
    names = categories[rooted:]
    return tuple([name for name in names if name.strip() and not _CAMPAIGN.search(fold(name))])


def title_heads(title: str) -> tuple[str, ...]:
    """The last noun of the title's first phrase: "Leather Watch Band for Men" is a band."""
    for phrase in _TITLE_BREAK.split(title.lower(), 2):
        if heads := _heads(phrase):
            return heads
    return ()


@lru_cache(1 << 12)
def category_heads(categories: tuple[str, ...]) -> tuple[str, ...]:
    if not categories:
        return ()
    *ancestors, leaf = categories
    parts = [_TITLE_BREAK.split(part)[0] for part in _LIST_BREAK.split(leaf.lower())]
    heads = [head for part in parts for head in _heads(part)]
    # Under "Watches", "Watch Bands" are not watches; under "Hats & Scarves", it may be either.
    if not {"accessory", "part"} & set(heads):
        single = [name for name in ancestors if not _LIST_BREAK.search(name)]
        heads += [head for name in single for head in _heads(name) if head not in terms(leaf)]
    return tuple(heads)


def _heads(phrase: str) -> tuple[str, ...]:
    for chunk in reversed(flatten(phrase).split()):
        if heads := _chunk_heads(chunk):
            return heads
    return ()


@lru_cache(1 << 14)
def _chunk_heads(chunk: bytes) -> tuple[str, ...]:
    parts = pieces(chunk)
    joined = "".join(parts)
    if len(joined) < 2 or not joined.isalpha() or parts[-1] in _NOT_A_HEAD:
        return ()
    return tuple(map(stem, parts if b"/" in chunk else (parts[-1], joined)))
