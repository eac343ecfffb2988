"""The one shape that every kind of file is read into, and the limits on its size."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

MAX_BYTES = 256 << 20
MAX_ROWS = 1_000_000
MAX_COLUMNS = 5_000
MAX_CELL_LENGTH = 2_000_000
MAX_DEPTH = 32

HEADER_WITHIN = 30
"""How many rows from the top, not counting empty ones, the header may be."""

LIST = "\x1f"
"""Joins the items of a JSON list, or a field's several columns, within one cell."""


class Unreadable(Exception):
    """A fault that stops the reading. The message names the place, but not the file."""


class Number(str):
    """A cell that the file itself marks as a number, so that its point is a decimal point."""

    __slots__ = ()


class Row(NamedTuple):
    number: int
    cells: dict[int, str]
    """By column position; empty cells are absent."""
    width: int = 0
    """How many cells a line of text had, empty ones included."""


@dataclass
class Sheet:
    rows: list[Row]
    name: str = ""
    row_noun: str = "row"
    comma_separated: bool = False

    def place(self, row_number: int, column: str = "") -> str:
        parts = (
            self.name and f'sheet "{self.name}"',
            f"{self.row_noun} {row_number}",
            column and f'column "{column}"',
        )
        return ", ".join(filter(None, parts))


def cell_text(value: object) -> str:
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, float):
        return Number(f"{value:.15g}")
    return "" if value is None else str(value)


def numbered_rows(lines: Iterable[Sequence[object]]) -> list[Row]:
    """The rows that hold anything, numbered as a spreadsheet would show them."""
    rows = []
    for number, line in enumerate(lines, 1):
        check_size(number, len(line))
        cells = {
            at: text for at, cell in enumerate(line) if cell != "" and (text := cell_text(cell))
        }
        if cells:
            rows.append(Row(number, cells, len(line)))
    return rows


def check_size(rows: int, columns: int) -> None:
    if rows > MAX_ROWS:
        raise Unreadable(f"more than the limit of {MAX_ROWS:,} rows")
    if columns > MAX_COLUMNS:
        raise Unreadable(f"more than the limit of {MAX_COLUMNS:,} columns")
