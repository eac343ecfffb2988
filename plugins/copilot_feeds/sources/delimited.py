"""CSV and TSV."""

import csv
import io
from collections.abc import Callable, Iterator
from itertools import islice

from .sheet import (
    HEADER_WITHIN,
    MAX_CELL_LENGTH,
    Row,
    Sheet,
    Unreadable,
    numbered_rows,
)

_SEPARATORS = "\t;,|"
_SAMPLE_LENGTH = 100_000
_CAUSES = {
    "unexpected end": "a quotation mark is never closed; is the file cut short?",
    "expected after": 'text follows a closing quotation mark; inside a cell, write " as ""',
    "field limit": f"a cell is longer than the limit of {MAX_CELL_LENGTH:,} characters",
}


def read_delimited(text: str, rate_header: Callable[[Row], int]) -> Sheet:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_CELL_LENGTH))
    sample = text[:_SAMPLE_LENGTH]

    def merit(separator: str) -> tuple[int, int]:
        lines = csv.reader(io.StringIO(sample, newline=""), delimiter=separator)
        rows = numbered_rows(islice(filter(any, lines), HEADER_WITHIN))
        return max(map(rate_header, rows), default=0), sample.count(separator)

    separator = max(_SEPARATORS, key=merit)
    try:
        rows = numbered_rows(_lines(text, separator, quoted=True))
    except _StrayQuote:
        if separator != "\t":
            raise
        # Feeds are often written with tabs and no quoting at all.
        rows = numbered_rows(_lines(text, separator, quoted=False))
    return Sheet(rows, comma_separated=separator == ",")


class _StrayQuote(Unreadable):
    pass


def _lines(text: str, separator: str, *, quoted: bool) -> Iterator[list[str]]:
    # Strict, because a stray quotation mark would otherwise swallow the rows after it.
    reader = csv.reader(
        io.StringIO(text, newline=""),
        delimiter=separator,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=True,
    )
    done = 0
    try:
        for line in reader:
            yield line
            done += 1
    except csv.Error as error:
        cause = next((cause for sign, cause in _CAUSES.items() if sign in str(error)), error)
        fault = _StrayQuote if "expected after" in str(error) else Unreadable
        raise fault(f"row {done + 1}: {cause}") from None
