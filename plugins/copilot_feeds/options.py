"""Divides a family's attributes into the options of each variant and the details of them all."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import product

from shopping_copilot.engine.text.words import fold

from . import vocabulary as known
from .attributes import LONGEST_VALUE, Values, is_choice, name_for
from .entries import Entry
from .text import keyword

MAX_COMBINATIONS = 1_000

Choices = dict[str, Values]


def divide(head: Entry, members: Sequence[Entry]) -> tuple[list[Choices], Choices]:
    """The values that each member offers for each option, and the attributes left over."""
    names = _option_names(head, members)
    offered = [_traits(member, names) for member in members]
    declared = set(names.values())
    # A blank option stands for any of the values that the product lists.
    shared = _traits(head, names) if head not in members else {}
    if "title" in head.cells and any("title" not in member.cells for member in members):
        shared = {**head.attributes, **shared}
    offered = [shared | own for own in offered]

    details: Choices = {}
    for name in dict.fromkeys(name for traits in offered for name in traits):
        first = offered[0].get(name)
        if not first or name in declared or _varies(name, offered):
            continue
        if not is_choice(name) or len(first[0]) > LONGEST_VALUE:
            details[name] = first
    for traits in offered:
        for name in details:
            del traits[name]
    for traits in offered:
        while math.prod(map(len, traits.values())) > MAX_COMBINATIONS:
            longest = max(traits, key=lambda name: len(traits[name]))
            details[longest] = tuple(dict.fromkeys(details.get(longest, ()) + traits.pop(longest)))
    return offered, details


def combinations(choices: Mapping[str, Values]) -> Iterator[dict[str, str]]:
    """With their names in one order, however the file's columns run."""
    names = sorted(choices)
    return (
        dict(zip(names, values, strict=True))
        for values in product(*map(choices.__getitem__, names))
    )


def _varies(name: str, offered: Sequence[Choices]) -> bool:
    spellings = {traits.get(name, ()) for traits in offered}
    return len(spellings) > 1 and len({tuple(map(_spelling, each)) for each in spellings}) > 1


def _spelling(value: str) -> str:
    return fold(value).rstrip(".")


def _option_names(head: Entry, members: Sequence[Entry]) -> dict[int, str]:
    """By number, from the first row that names each; an unnamed one is named by its values."""
    names: dict[int, str] = {}
    values: dict[int, Values] = {}
    for entry in (head, *members):
        for number, (name, own) in entry.options.items():
            if name and keyword(name) not in known.UNNAMED_OPTIONS:
                names.setdefault(number, name)
            values[number] = own or values.get(number, ())
    for number, sample in values.items():
        if sample and number not in names:
            name = name_for(sample)
            names[number] = f"Option {number}" if name in names.values() else name
    return names


def _traits(entry: Entry, names: Mapping[int, str]) -> Choices:
    options = {
        name if name and keyword(name) not in known.UNNAMED_OPTIONS else names[number]: values
        for number, (name, values) in entry.options.items()
        if values
    }
    return entry.attributes | options
