"""Colour names and their families: navy is blue."""

from collections.abc import Iterable

from ..text.tables import table

FAMILIES: dict[str, tuple[str, ...]] = {}
for _family, _shades in table("catalog/colors").items():
    for _shade in _shades:
        FAMILIES[_shade.rstrip("*")] = (*FAMILIES.get(_shade.rstrip("*"), ()), _family)

PLAIN_COLORS = frozenset(
    shade for shades in table("catalog/colors").values() for shade in shades if shade[-1] != "*"
)
"""The names that are a colour wherever they stand."""


def color_key(word: str) -> str:
    return "gray" if word == "grey" else word


def color_keys(name: Iterable[str]) -> list[str]:
    """Every request that a colour of this name satisfies."""
    shades = [word for word in name if word in FAMILIES]
    # In "sky gray" or "forest brown" the plain name decides the family.
    deciding = [shade for shade in shades if shade in PLAIN_COLORS] or shades
    return [*map(color_key, shades), *[family for shade in deciding for family in FAMILIES[shade]]]
