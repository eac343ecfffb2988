"""Finds the product tables in a file's sheets: where the header is, and what it says."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from unicodedata import normalize

from . import vocabulary as known
from .formats import Packed, recognise
from .layout import Layout, check_mapping, lay_out, listing
from .report import Report
from .sources.sheet import HEADER_WITHIN, Row, Sheet, Unreadable, check_size
from .text import keyword, line, words

_LONGEST_NAME = 200
_ESSENTIALS = {"title", "price"}


@dataclass
class Table:
    sheet: Sheet
    header: Row
    rows: list[Row]
    layout: Layout

    def place(self, row_number: int, field: str = "") -> str:
        return self.sheet.place(row_number, self.layout.column(field))


def rate_header(row: Row, mapping: Mapping[str, str]) -> int:
    """How many of a row's cells are recognised as column names."""
    return len(_layout(_names(row), mapping).used())


def find_tables(sheets: Sequence[Sheet], mapping: Mapping[str, str], report: Report) -> list[Table]:
    """The likeliest sheet, and the others like it: some shops keep one for each category."""
    tables = [_table(sheet, mapping) for sheet in sheets if sheet.rows]
    if not tables:
        raise Unreadable("holds no products")
    best = max(tables, key=_merit)
    names = best.layout.names
    if not names:
        raise Unreadable("holds no products")
    check_mapping(mapping, names)
    if "title" not in best.layout.fields:
        raise Unreadable(
            f"no column of product names; say which with --map title=COLUMN; {listing(names)}"
        )
    for field in sorted(best.layout.rivals.keys() & _ESSENTIALS):
        rival = best.layout.rivals[field]
        cause = f'"{names[rival]}" (column {rival + 1}) could also be the {field}, and is not read'
        report.warn(best.place(best.header.number, field), cause)

    chosen = []
    essentials = best.layout.fields.keys() & _ESSENTIALS
    for table in tables:
        alike = table.layout.fields.keys() >= (
            essentials if len(essentials) > 1 else best.layout.fields.keys()
        )
        if table is best or (alike and not _is_back_office(table.sheet)):
            chosen.append(table)
        elif "title" in table.layout.fields:
            report.warn(f'sheet "{table.sheet.name}"', "not read, as it seems not to be for sale")
    return chosen


def _merit(table: Table) -> tuple[bool, bool, bool, int]:
    fields = table.layout.fields
    for_shoppers = not _is_back_office(table.sheet)
    return "title" in fields, for_shoppers, "price" in fields, len(table.layout.used())


def _is_back_office(sheet: Sheet) -> bool:
    return any(
        word in known.INTERNAL or word in known.HIDDEN_BECAUSE or word in known.OTHER_SHEETS
        for word in words(sheet.name)
    )


def _table(sheet: Sheet, mapping: Mapping[str, str]) -> Table:
    top = sheet.rows[:HEADER_WITHIN]
    widest = max(len(row.cells) for row in top)
    # A lone cell above wider rows is a banner, even if it says "Products".
    merits = [(len(row.cells) > 1 or widest == 1, rate_header(row, mapping)) for row in top]
    at = merits.index(max(merits))
    header, rows = top[at], sheet.rows[at + 1 :]
    names = _names(header)
    if packed := _layout(names, mapping).format.packed:
        _unpack(packed, names, rows)
    return Table(sheet, header, rows, _layout(names, mapping))


def _names(row: Row) -> dict[int, str]:
    # Some Google feeds keep the prefix of their XML form.
    return {
        at: normalize("NFKC", line(cell[:_LONGEST_NAME])).removeprefix("g:")
        for at, cell in row.cells.items()
    }


def _layout(names: Mapping[int, str], mapping: Mapping[str, str]) -> Layout:
    return lay_out(recognise(set(map(keyword, names.values()))), names, mapping)


def _unpack(packed: Packed, names: dict[int, str], rows: Sequence[Row]) -> None:
    """Gives each packed value a column of its own, at a negative position."""
    source = next((at for at, name in names.items() if keyword(name) in packed.column), None)
    if source is None:
        return
    added: dict[str, int] = {}
    for row in rows:
        for number, pair in enumerate(packed.pattern.finditer(row.cells.get(source, "")), 1):
            slot = f"{packed.numbered} {number}"
            numbered = {f"{slot} name": pair["name"], f"{slot} value": pair["value"]}
            cells = numbered if packed.numbered else {pair["name"]: pair["value"]}
            for name, cell in cells.items():
                if cell:
                    row.cells[added.setdefault(name, -1 - len(added))] = cell
        check_size(0, len(added))
    names.update({at: name for name, at in added.items()})
