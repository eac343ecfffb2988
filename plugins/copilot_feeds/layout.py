"""Works out what each column of a header holds."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from . import vocabulary as known
from .attributes import attribute_name, bare_words, declared_name, is_internal
from .formats import FORMATS, PLAIN, Format
from .sources.sheet import Unreadable
from .text import keyword, name_words

FIELDS = sorted({name for format in FORMATS for name in format.columns})
DETAIL_PREFIX = "details."

_SEVERAL_COLUMNS = {"description", "status", "hidden", "tracked", "image", "barcode"}
_PER_MEASURE = re.compile(r"(?:/|\bper) ?(\d* ?(?:kg|g|lb|oz|l|m|m2))\b", re.I)
_UNIT = re.compile(r"[(\[]\s*([a-z]{1,3})\s*[)\]]", re.I)


class Slot(NamedTuple):
    """A column such as "Option2 Value": one part of a numbered pair."""

    kind: str
    number: int
    part: str


class Attribute(NamedTuple):
    name: str
    unit: str = ""


@dataclass
class Layout:
    format: Format
    names: Mapping[int, str]
    fields: dict[str, list[int]] = field(default_factory=dict)
    attributes: dict[int, Attribute] = field(default_factory=dict)
    slots: dict[int, Slot] = field(default_factory=dict)
    rivals: dict[str, int] = field(default_factory=dict)
    """For a field, a column that was as good a match as the chosen one."""

    def column(self, field_name: str) -> str:
        return ", ".join(self.names[at] for at in self.fields.get(field_name, ()))

    @cached_property
    def price_unit(self) -> str:
        """The `/kg` of a column called "Price per kg"."""
        found = _PER_MEASURE.search(self.column("price"))
        return f"/{found[1]}" if found else ""

    def used(self) -> set[int]:
        return {*self.attributes, *self.slots, *(at for ats in self.fields.values() for at in ats)}

    def describe(self) -> dict[str, str]:
        """Field to column, in the form that `--map` takes."""
        columns = {name: self.column(name) for name in self.fields}
        for at, attribute in self.attributes.items():
            columns[DETAIL_PREFIX + attribute.name] = self.names[at]
        for at, slot in self.slots.items():
            columns[f"{slot.kind} {slot.number} {slot.part}"] = self.names[at]
        return columns

    def ignored(self) -> list[str]:
        used = self.used()
        return [name for at, name in self.names.items() if at not in used]


def lay_out(format: Format, names: Mapping[int, str], mapping: Mapping[str, str]) -> Layout:
    """The owner's `mapping` comes first, then the format's names, then a plain table's."""
    layout = Layout(format, names)
    settled = {_apply(layout, target, column) for target, column in mapping.items()}
    taken = layout.used()
    free = {at: name for at, name in names.items() if at not in taken}
    free = {at: name for at, name in free.items() if keyword(name) not in format.ignored}

    for at, name in list(free.items()):
        if slot := _slot(keyword(name)):
            layout.slots[at] = slot
            del free[at]
    spellings = _spellings(free)
    for columns in (format.columns, PLAIN.columns):
        for target, aliases in columns.items():
            if target not in settled:
                _claim(layout, target, aliases, spellings, free)
    if format.hand_made:
        _claim_by_pattern(layout, settled, free)
    for at, name in free.items():
        attribute = _attribute(format, name)
        if attribute.name and DETAIL_PREFIX + attribute.name not in settled:
            layout.attributes[at] = attribute
    if format.hand_made and "title" not in layout.fields and len(layout.fields) > 1:
        _borrow_title(layout)
    return layout


def check_mapping(mapping: Mapping[str, str], names: Mapping[int, str]) -> None:
    present = {keyword(name) for name in names.values()}
    for target, column in mapping.items():
        if column and keyword(column) not in present:
            raise Unreadable(f'no column "{column}" to read {target} from; {listing(names)}')


def listing(names: Mapping[int, str]) -> str:
    shown = [name[:40] for name in names.values()][:40]
    return "the columns are: " + ", ".join(shown) + (", ..." if len(names) > len(shown) else "")


def _apply(layout: Layout, target: str, column: str) -> str:
    """Follows one line of the owner's mapping, and returns the field that it settles."""
    found = [at for at, name in layout.names.items() if column and keyword(name) == keyword(column)]
    if (name := "_".join(target.lower().split())) in FIELDS:
        if found:
            layout.fields[name] = found[:1]
        return name
    is_detail = target.lower().startswith(DETAIL_PREFIX)
    name = declared_name(target[len(DETAIL_PREFIX) :]) if is_detail else attribute_name(target)
    if not name:
        raise Unreadable(
            f'cannot map "{target}": write {DETAIL_PREFIX}{target} for an attribute of that name,'
            f" or one of these fields: {', '.join(FIELDS)}"
        )
    layout.attributes.update(dict.fromkeys(found[:1], Attribute(name)))
    return DETAIL_PREFIX + name


def _slot(column: str) -> Slot | None:
    for name, pattern in known.SLOTS.items():
        if found := pattern.fullmatch(column):
            kind, part = name.split("_")
            return Slot(kind, int(found[found.lastindex or 0]), part)
    return None


def _spellings(names: Mapping[int, str]) -> tuple[dict[str, list[int]], dict[str, list[int]]]:
    """Columns by their whole names, and by their bare ones: "Price (EUR)" is also "price"."""
    whole: dict[str, list[int]] = {}
    bare: dict[str, list[int]] = {}
    for at, name in names.items():
        whole.setdefault(keyword(name), []).append(at)
        if not is_internal(name):
            bare.setdefault("".join(bare_words(name)), []).append(at)
    return whole, bare


def _claim(
    layout: Layout,
    target: str,
    aliases: Sequence[str],
    spellings: Sequence[Mapping[str, list[int]]],
    free: dict[int, str],
) -> None:
    def matches() -> Iterator[list[int]]:
        for alias in aliases:
            for columns in spellings:
                if found := [at for at in columns.get(alias, ()) if at in free]:
                    yield found

    for found in matches():
        if target not in _SEVERAL_COLUMNS:
            if target in layout.fields:
                return
            if len(found) > 1:
                layout.rivals[target] = found[1]
            del found[1:]
        layout.fields.setdefault(target, []).extend(found)
        for at in found:
            del free[at]


def _claim_by_pattern(layout: Layout, settled: set[str], free: dict[int, str]) -> None:
    for at, name in list(free.items()):
        spaced = " ".join(name_words(name))
        for target, pattern in known.LAST_RESORTS.items():
            is_open = target not in settled and target not in layout.fields and at in free
            if (
                is_open
                and pattern.fullmatch(spaced)
                and not (is_internal(name) or attribute_name(name))
            ):
                layout.fields[target] = [at]
                del free[at]


def _attribute(format: Format, column: str) -> Attribute:
    if format.attribute_column and (found := re.search(format.attribute_column, column)):
        name = found["name"].replace("-", " ")
        return Attribute(declared_name(name) if found["public"] else attribute_name(name))
    unit = _UNIT.search(column)
    name = attribute_name(column, measurements=format.hand_made)
    return Attribute(name, unit[1] if unit and unit[1] != "s" else "")


def _borrow_title(layout: Layout) -> None:
    """Price lists often name their goods under "Description" or "Model"."""
    models = [at for at, attribute in layout.attributes.items() if attribute.name == "Model"]
    if models:
        layout.fields["title"] = models[:1]
        del layout.attributes[models[0]]
    elif "description" in layout.fields:
        layout.fields["title"] = layout.fields["description"][:1]
