"""Tells the section headings of a hand-made sheet from products that have only a name."""

from itertools import pairwise

from .sources.sheet import Row
from .tables import Table
from .text import line

_DECORATION = " :-=*#_–—"


def find_headings(table: Table) -> dict[int, str]:
    """By row number. A heading is alone on its row, with a fuller row below it."""
    if table.header.number == 0:
        return {}
    title = table.layout.fields["title"][0]
    # Columns that are not read may be filled all the way down, as by a formula.
    first = min(table.header.cells)
    counted = table.layout.used() | {first}
    rows = [
        Row(row.number, {at: row.cells[at] for at in row.cells.keys() & counted})
        for row in table.rows
    ]
    alone = [
        (row, _stands_out(row, below, title))
        for row, below in pairwise(rows)
        if len(row.cells) == 1 and len(below.cells) > 1 and min(row.cells) in (title, first)
    ]
    # Headings that do not stand out are known by opening the table, and by recurring.
    has_categories = "category" in table.layout.fields
    plain = not has_categories and len(alone) > 1 and alone[0] == (rows[0], False)
    return {row.number: _text(row).strip(_DECORATION) for row, bold in alone if bold or plain}


def _stands_out(row: Row, below: Row, title: int) -> bool:
    text = _text(row)
    if title not in row.cells:
        return not any(map(str.isdigit, text))
    shouts = _mostly_capitals(text) and not _mostly_capitals(below.cells.get(title, ""))
    return shouts or text != text.strip(_DECORATION)


def _mostly_capitals(text: str) -> bool:
    return sum(map(str.isupper, text)) > 2 * sum(map(str.islower, text))


def _text(row: Row) -> str:
    return line(*row.cells.values())
