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
    alone = [
        (row, _stands_out(row, below, title))
        for row, below in pairwise(table.rows)
        if len(row.cells) == 1
        and len(below.cells) > 1
        and min(row.cells) in (title, min(table.header.cells))
    ]
    # Headings that do not stand out are known by opening the table, and by recurring.
    plain = len(alone) > 1 and alone[0] == (table.rows[0], False)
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
