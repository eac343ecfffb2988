"""Reads the word lists in `engine/data`, whose lines are `name: item, item, ...`."""

import re
from functools import cache
from pathlib import Path

_FOLDER = Path(__file__).parent.parent / "data"


@cache
def table(name: str) -> dict[str, tuple[str, ...]]:
    """The items under each name, in file order. A name may take several lines."""
    groups: dict[str, tuple[str, ...]] = {}
    for line in (_FOLDER / f"{name}.txt").read_text("utf-8").splitlines():
        if line and not line.startswith("#"):
            key, _, items = line.partition(": ")
            groups[key] = (*groups.get(key, ()), *items.split(", "))
    return groups


@cache
def names_by_item(name: str) -> dict[str, str]:
    """The table turned round: the first name that each item stands under."""
    return {item: key for key, items in reversed(table(name).items()) for item in items}


@cache
def word_set(name: str, key: str) -> frozenset[str]:
    return frozenset(table(name)[key])


def alternatives(name: str, key: str) -> str:
    """Items that are patterns, as one group of a regular expression."""
    return "(?:" + "|".join(sorted(table(name)[key], key=len, reverse=True)) + ")"


@cache
def pattern(name: str, key: str) -> re.Pattern[str]:
    """Matches any of the items as whole words."""
    return re.compile(rf"\b{alternatives(name, key)}\b")
