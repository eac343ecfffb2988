"""Finds the catalog's shelves and card entries in a message, in a template or in any other frame."""

import re
from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from ..index.sections import Blobs
from ..index.shelves import Shelves
from ..text.words import fold, squeeze
from . import rules

Act = Literal["buying", "browsing", "leaning", "override", "answer", "deflection", "nudge"]
OPENERS: tuple[Act, ...] = ("buying", "browsing", "leaning")
_REPLIES: tuple[Act, ...] = ("override", "answer", "deflection", "nudge")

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
_WORD = re.compile(r"[^\W_]+")
# How much likelier a sentence is to hold an entry's words if it is quoting it than by chance.
_NATS_PER_QUOTE, _NATS_PER_WORD, _MOST_NATS = 4.0, 2.0, 40.0
_RECASED_NATS = -7.0
_LONGEST_MINED = 150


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

    @property
    def best(self) -> tuple[int, ...]:
        return max(self.readings, key=self.readings.__getitem__, default=())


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
        return Quote(asked, (act,), tuple(found), readings, True) if readings else None
    return None


def _lists_of_entries(shelves: Shelves, text: bytes) -> Iterator[tuple[int, ...]]:
    for first, length in shelves.entry_keys.starts_of(text):
        if length == len(text):
            yield (first,)
        for second in shelves.entry_keys.matches(text[length:]):
            yield (first, second)


def mine(shelves: Shelves, message: str, asked: str | None, opens: bool, changes: bool) -> Quote:
    """For a message that fits no template: whatever whole shelves and entries stand in it."""
    said = [word.encode() for word in _WORD.findall(fold(message))[:_LONGEST_MINED]]
    found: tuple[int, ...] = ()
    taken: range = range(0)
    if (opens or changes) and (
        named := [each for each in _spans(shelves.keys, said) if len(each[1]) > 1]
    ):
        taken = max((span for _, span in named), key=len)
        found = tuple([shelf for shelf, span in named if span == taken])
    quoted = [
        (entry, span, min(_MOST_NATS, _NATS_PER_QUOTE + _NATS_PER_WORD * len(span)))
        for entry, span in _spans(shelves.entry_keys, said)
        if _apart(span, taken)
    ]
    quoted = sorted(quoted, key=lambda each: -each[2])[:40]
    readings: dict[tuple[int, ...], float] = {}
    for first, span, nats in reversed(quoted):
        readings[(first,)] = nats
        for second, other, more in () if opens else reversed(quoted):
            if _apart(span, other):
                in_order = span.start < other.start
                both = nats + more + (0 if in_order else _RECASED_NATS / 2)
                readings[first, second] = max(both, readings.get((first, second), 0))
    readings[()] = 0.0
    return Quote(asked, OPENERS if opens else _REPLIES, found, readings, False)


def _spans(keys: Blobs, said: list[bytes]) -> Iterator[tuple[int, range]]:
    """Each key that a run of whole words spells. "And" may be how an ampersand is said."""
    yield from _literal_spans(keys, said)
    if b"and" in said:
        silent = [b"" if word == b"and" else word for word in said]
        spans = _literal_spans(keys, silent)
        yield from ((key, span) for key, span in spans if b"" in silent[span.start : span.stop - 1])


def _literal_spans(keys: Blobs, said: list[bytes]) -> Iterator[tuple[int, range]]:
    text, starts = b"", {}
    for number, word in enumerate(said):
        starts[len(text)] = number
        text += word
    starts[len(text)] = len(said)
    for offset, number in starts.items():
        for key, length in keys.starts_of(text[offset:]):
            if length and offset + length in starts:
                yield key, range(number, starts[offset + length])


def _apart(first: range, second: range) -> bool:
    return first.stop <= second.start or second.stop <= first.start
