"""A product's categories."""

from functools import lru_cache
from typing import NamedTuple

from . import vocabulary as known
from .attributes import Values, split
from .audience import audience_in, without_audience
from .entries import Entry
from .text import capitalised, keyword, words


class Shelving(NamedTuple):
    categories: Values
    others: Values
    """Its other shelves, which are only searched."""
    audience: str


def shelve(entry: Entry) -> Shelving:
    cells = (entry.cells.get(name, "") for name in ("category", "type", "taxonomy"))
    format = entry.format
    return _shelve(*cells, entry.section, format.category_separator, format.path_separator)


@lru_cache(1 << 12)
def _shelve(
    category: str, type_name: str, taxonomy: str, section: str, between: str, within: str
) -> Shelving:
    paths = [_path(path, within) for path in split(category or section, between)]
    lasting = [path for path in paths if not any(map(_is_campaign, path))]
    trimmed = [tuple(name for name in path if not _is_campaign(name)) for path in paths]
    best = max(lasting if any(lasting) else trimmed, key=len, default=())
    kinds = [name for name in _path(type_name, ">") if not _is_campaign(name)]
    standard = _path(taxonomy, ">")

    audience = audience_in(kinds) or audience_in(name for path in paths for name in path)
    kinds = [kind for kind in map(without_audience, kinds) if kind]
    best += tuple(kind for kind in kinds if kind_key(kind) not in map(kind_key, best))
    categories = best or standard
    others = (name for path in (*trimmed, standard) for name in path if name not in categories)
    return Shelving(categories, tuple(dict.fromkeys(others)), audience)


def kind_key(name: str) -> str:
    """The same for `T-Shirts` and `t shirt`."""
    return keyword(name).removesuffix("s")


def _path(text: str, separator: str) -> Values:
    """Without the platform's root, and without ids in the place of names."""
    names = (name.strip(" .") for name in split(text, separator))
    return tuple(
        capitalised(name.replace("-", " ") if separator == "/" and name.islower() else name)
        for name in names
        if any(map(str.isalpha, name)) and keyword(name) not in known.NOT_KINDS
    )


def _is_campaign(name: str) -> bool:
    return keyword(name) in known.CAMPAIGN_NAMES or not known.CAMPAIGNS.isdisjoint(words(name))
