"""Opens a file within the size limit, and hands it to the parser that its content calls for."""

import gzip
import zlib
from collections.abc import Callable
from pathlib import Path

import chardet

from .delimited import read_delimited
from .documents import read_json, read_xml
from .sheet import MAX_BYTES, Row, Sheet, Unreadable
from .workbook import read_workbook

_DELIMITED = (".csv", ".tsv", ".tab")
_OTHERS = (".txt", ".xlsx", ".xlsm", ".xls", ".ods", ".json", ".jsonl", ".ndjson", ".xml", ".rss")
_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")

# What spreadsheets save. Among every encoding there is, a few accents are too little to go on.
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "mac_roman"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp932", "cp949", "gb18030"),
)
# A lone pound sign is a Polish letter too, and Western files are much the commoner.
_ODDS = {"Windows-1252": 1.5}


def is_supported(path: Path) -> bool:
    return _suffix(path) in ("", *_DELIMITED, *_OTHERS)


def read_sheets(path: Path, rate_header: Callable[[Row], int]) -> list[Sheet]:
    """`rate_header` says how much a row looks like column names, which settles the separator."""
    content = _content(path)
    if content.startswith(_WORKBOOK_SIGNATURES):
        return read_workbook(content)
    text = _decode(content)
    opening = text.lstrip()[:1]
    if not opening:
        raise Unreadable("the file is empty")
    if _suffix(path) not in _DELIMITED:
        if opening == "<":
            return [read_xml(text)]
        if opening in "{[" or "json" in _suffix(path):
            return read_json(text)
    return [read_delimited(text, rate_header)]


def _suffix(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix


def _content(path: Path) -> bytes:
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise Unreadable(f"damaged gzip file: {error}") from None
    except OSError as error:
        raise Unreadable(error.strerror or str(error)) from None
    if len(content) > MAX_BYTES:
        raise Unreadable(f"larger than the limit of {MAX_BYTES >> 20} MB")
    return content


def _decode(content: bytes) -> str:
    guesses = chardet.detect_all(
        content, ignore_threshold=True, max_bytes=len(content) + 1, include_encodings=_ENCODINGS
    )
    guess = max(guesses, key=lambda each: each["confidence"] * _ODDS.get(each["encoding"] or "", 1))
    try:
        return content.decode(guess["encoding"] or "utf-8-sig")
    except UnicodeDecodeError:
        raise Unreadable("not text in a known encoding; save the file as UTF-8") from None
