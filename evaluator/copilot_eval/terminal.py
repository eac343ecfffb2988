"""Tables on stdout and progress on stderr. Text from catalogs and agents stays text."""

import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from time import monotonic
from typing import NamedTuple

from rich import box
from rich.console import Console
from rich.table import Table as RichTable

_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_PIPE_WIDTH = 200
_ROOMY_WIDTH = 100
_LONGEST_WHOLE_LABEL = 22
_SECONDS_BETWEEN_LOG_LINES = 5


class Table(NamedTuple):
    """The same table goes to the terminal and into a report."""

    title: str
    headers: Sequence[str]
    rows: Sequence[Sequence[str]]
    notes: Sequence[str] = ()
    text_columns: Sequence[int] = (0,)
    """These are set to the left; the rest hold figures."""


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(" ", text)


def say(*lines: str, style: str | None = None) -> None:
    console = _console()
    for line in lines:
        console.print(printable(line), style=style, soft_wrap=True)


def show(table: Table) -> None:
    console = _console()
    gap = 1 if console.width >= _ROOMY_WIDTH else 0
    grid = RichTable(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, padding=(0, gap, 0, 0))
    for number, header in enumerate(table.headers):
        is_text = number in table.text_columns
        grid.add_column(printable(header), justify="left" if is_text else "right", overflow="fold")
    # In a narrow terminal the other columns wrap first, as a label cut in two is hard to read.
    grid.columns[0].no_wrap = all(len(row[0]) <= _LONGEST_WHOLE_LABEL for row in table.rows)
    for row in table.rows:
        grid.add_row(*map(printable, row))
    say("", table.title, style="bold")
    console.print(grid)
    say(*table.notes)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


@contextmanager
def progress(noun: str, total: int) -> Iterator[Callable[[int], None]]:
    """Gives a function that takes the number of steps just done. A log gets lines, not a bar."""
    if sys.stderr.isatty():
        from rich.progress import MofNCompleteColumn, Progress

        columns = (*Progress.get_default_columns(), MofNCompleteColumn())
        with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
            task = bar.add_task(noun, total=total)
            yield lambda steps: bar.advance(task, steps)
        return

    done, last_line = 0, monotonic()

    def advance(steps: int) -> None:
        nonlocal done, last_line
        done += steps
        if monotonic() - last_line > _SECONDS_BETWEEN_LOG_LINES:
            last_line = monotonic()
            print(f"{done:,} of {total:,} {noun}", file=sys.stderr)

    yield advance


def _console() -> Console:
    width = None if sys.stdout.isatty() else _PIPE_WIDTH
    return Console(markup=False, highlight=False, emoji=False, width=width)
