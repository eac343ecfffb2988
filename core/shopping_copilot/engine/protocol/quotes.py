"""Reads a message that fits one of the protocol's templates."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from ..index.shelves import Shelves
from ..text.words import squeeze
from . import rules

Act = Literal["buying", "browsing", "leaning", "override", "answer", "deflection", "nudge"]
OPENERS: tuple[Act, ...] = ("buying", "browsing", "leaning")
REPLIES: tuple[Act, ...] = ("override", "answer", "deflection", "nudge")

_TEMPLATES: tuple[tuple[Act, str], ...] = (
    ("buying", rules.BUYING),
    ("browsing", rules.BROWSING),
    ("leaning", rules.LEANING),
    ("override", rules.OVERRIDE),
    ("answer", rules.ANSWER),
    ("answer", rules.EXHAUSTED),
    ("deflection", rules.DEFLECTION),
    ("nudge", rules.NUDGE),
)
_RECASED_NATS = -7.0


class _Template(NamedTuple):
    act: Act
    text: str
    parts: list[bytes]
    """The squeezed text around its blanks."""


_SQUEEZED = [
    _Template(act, text, [squeeze(part) for part in re.split(r"\{\w+\}", text)])
    for act, text in _TEMPLATES
]


class Quote(NamedTuple):
    """What a message may be under the protocol."""

    asked: str | None
    acts: tuple[Act, ...]
    shelves: tuple[int, ...]
    readings: Mapping[tuple[int, ...], float]
    """Each list of entries that it may be giving, with its log-likelihood."""
    templated: bool
    entries: tuple[int, ...] = ()
    """The entries that it most likely gives."""
    telling: bool = True
    """Whether it is more than anyone might happen to say, such as "women shoes" or "cotton"."""


def is_quoting(quotes: Sequence[Quote]) -> bool:
    """Whether the shopper opened by naming a shelf and speaks as the protocol's does."""
    return bool(quotes and quotes[0].shelves) and any(quote.telling for quote in quotes)


def starts_as_template(message: str) -> bool:
    text = squeeze(message)
    return any(text.startswith(template.parts[0]) for template in _SQUEEZED)


def read_template(shelves: Shelves, message: str, asked: str | None, opens: bool) -> Quote | None:
    """Case, spacing and punctuation make no difference, except between entries that are alike."""
    text = squeeze(message)
    for act, template, parts in _SQUEEZED:
        if (act in OPENERS) != opens or not text.startswith(parts[0]):
            continue
        rest = text[len(parts[0]) :]
        found: list[int] = []
        if opens:
            fitting = [
                (shelf, length)
                for shelf, length in shelves.keys.starts_of(rest)
                if rest.startswith(parts[1], length)
            ]
            # One shelf's name can be the start of another's, which the full stop tells apart.
            stopped = [each for each in fitting if f"{shelves.names[each[0]]}." in message]
            if not fitting:
                continue
            length = (stopped or fitting)[0][1]
            found = [shelf for shelf, each in fitting if each == length]
            rest = rest[length + len(parts[1]) :]
        if "{entries}" not in template:
            return Quote(asked, (act,), tuple(found), {(): 0.0}, True)
        readings = dict.fromkeys(_lists_of_entries(shelves, rest), 0.0)
        if len(readings) > 1 and not message.islower():
            for entries in readings:
                written = rules.ENTRY_SEPARATOR.join([shelves.entries[each] for each in entries])
                readings[entries] = 0.0 if f" {written}" in message else _RECASED_NATS
        best = max(readings, key=readings.__getitem__, default=())
        return Quote(asked, (act,), tuple(found), readings, True, best) if best else None
    return None


def _lists_of_entries(shelves: Shelves, text: bytes) -> Iterator[tuple[int, ...]]:
    for first, length in shelves.entry_keys.starts_of(text):
        if length == len(text):
            yield (first,)
        for second in shelves.entry_keys.matches(text[length:]):
            yield (first, second)
