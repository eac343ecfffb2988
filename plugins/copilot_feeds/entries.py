"""Rows to entries: the same cells, by meaning. Columns with no meaning go no further."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from . import vocabulary as known
from .attributes import Values, declared_name, is_choice, is_internal, split, values_of
from .formats import Format
from .headings import find_headings
from .layout import Slot
from .money import priced_per
from .report import Report
from .sources.sheet import LIST, Row
from .tables import Table
from .text import keyword, line

_TOO_WIDE = "has more cells than the header; does a value with a separator in it need quotes?"
_NO_TITLES = ("n/a", "#n/a", "#ref!", "null", "nan")
_SWATCH = re.compile(r"^(?:#[0-9a-f]{3,8}|rgba?\([^)]*\)):", re.I)
_NUMERIC = re.compile(r"[\d.,]+")
_CENTS = re.compile(r"\d\d?\W*")


@dataclass(slots=True, eq=False)
class Entry:
    """One row: a product, a variant, or both."""

    table: Table
    number: int
    cells: dict[str, str]
    """By field, as written; empty cells are absent."""
    options: dict[int, tuple[str, Values]] = field(default_factory=dict)
    """Name and values by number. Many formats give the name only on a product's first row."""
    attributes: dict[str, Values] = field(default_factory=dict)
    section: str = ""
    """The heading or the sheet that it stands under."""
    fault: str = ""
    """Why its cells cannot be trusted."""

    @property
    def format(self) -> Format:
        return self.table.layout.format

    @property
    def has_title(self) -> bool:
        title = self.text("title")
        return any(map(str.isalnum, title)) and title.lower() not in _NO_TITLES

    @property
    def has_price(self) -> bool:
        return "price" in self.cells or "sale_price" in self.cells

    def text(self, name: str) -> str:
        """A field's first value as one line."""
        cell = self.cells.get(name)
        return line(cell.partition(LIST)[0]) if cell else ""

    def code(self, name: str) -> str:
        """An identifier, without a spreadsheet's guarding apostrophe or its added `.0`."""
        if name not in self.cells:
            return ""
        code = self.text(name).removeprefix("'")
        return code[:-2] if code.endswith(".0") and code[:-2].isdigit() else code

    def keywords(self, name: str) -> list[str]:
        """One for each of the field's columns that is filled."""
        cell = self.cells.get(name)
        return [keyword(part) for part in cell.split(LIST)] if cell else []

    def has_role(self, roles: Sequence[str]) -> bool:
        # WooCommerce adds to the role: "variation, downloadable".
        return "role" in self.cells and keyword(self.cells["role"].partition(",")[0]) in roles

    def place(self, name: str = "") -> str:
        return self.table.place(self.number, name)


def read_entries(table: Table, section: str, report: Report) -> Iterator[Entry]:
    layout = table.layout
    columns = [(name, at) for name, positions in layout.fields.items() for at in positions]
    headings = find_headings(table) if layout.format.hand_made else {}
    for row in table.rows:
        if row.number in headings:
            section = headings[row.number]
            report.left_out["section heading"] += 1
        elif row.cells == table.header.cells:
            report.left_out["repeated header"] += 1
        else:
            entry = Entry(table, row.number, _by_field(row, columns), section=section)
            if layout.format.hand_made and _is_total(row):
                report.leave_out(entry.place(), "a row of totals")
                continue
            if row.width > table.header.width:
                report.warn(entry.place(), _TOO_WIDE)
                entry.fault = "cells out of place" if _overflows(row, table) else ""
            _read_attributes(entry, row)
            if layout.slots:
                _read_slots(entry, row)
            if "variant_name" in entry.cells and layout.format.hand_made:
                _read_variant_name(entry)
            yield entry


def _by_field(row: Row, columns: Sequence[tuple[str, int]]) -> dict[str, str]:
    cells: dict[str, str] = {}
    for name, at in columns:
        if cell := row.cells.get(at):
            cells[name] = cells[name] + LIST + cell if name in cells else cell
    return cells


def _is_total(row: Row) -> bool:
    first = next(iter(row.cells.values()), "")
    return len(first) < 20 and keyword(first) in known.TOTALS


def _overflows(row: Row, table: Table) -> bool:
    """Whether a row's surplus cells are more than stray separators at its end."""
    if max(row.cells) >= table.header.width:
        return True
    return any(
        row.cells.get(at, "")[-1:].isdigit()
        and "." not in row.cells[at]
        and _CENTS.fullmatch(row.cells.get(at + 1, ""))
        for at in table.layout.fields.get("price", ())
        if table.sheet.comma_separated and at + 1 not in table.layout.used()
    )


def _read_attributes(entry: Entry, row: Row) -> None:
    layout = entry.table.layout
    for at, (name, unit) in layout.attributes.items():
        if (cell := row.cells.get(at)) and (found := values_of(cell, layout.format.list_separator)):
            if unit:
                found = tuple(f"{v} {unit}" if _NUMERIC.fullmatch(v) else v for v in found)
            entry.attributes.setdefault(name, found)
    if per := priced_per(entry.cells.get("price", ""), entry.text("unit") or layout.price_unit):
        entry.attributes["Price per"] = (per,)


def _read_variant_name(entry: Entry) -> None:
    """It is the only option, unless other columns say the same thing more exactly."""
    if not (entry.options or any(map(is_choice, entry.attributes))):
        entry.options[1] = "", split(entry.cells["variant_name"], "")


def _read_slots(entry: Entry, row: Row) -> None:
    layout = entry.table.layout
    parts = {slot: row.cells[at] for at, slot in layout.slots.items() if at in row.cells}
    for (kind, number, part), cell in parts.items():
        if part != "value" and (part != "name" or Slot(kind, number, "value") in parts):
            continue
        name = declared_name(parts.get(Slot(kind, number, "name"), ""))
        cell = cell if part == "value" else ""
        if kind == "option":
            choices = split(cell, layout.format.option_separator)
            entry.options[number] = name, tuple(_SWATCH.sub("", choice) for choice in choices)
        elif name and cell and not is_internal(name):
            visible = keyword(parts.get(Slot(kind, number, "visible"), "")) not in known.NO
            if visible or is_choice(name):
                entry.attributes[name] = values_of(cell, layout.format.list_separator)
