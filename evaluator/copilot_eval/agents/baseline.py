"""The benchmark's weak baseline: BM25 over this turn's message alone, and no questions."""

import re
import sqlite3
from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from shopping_copilot.engine.jsonl import read_lines

_WEIGHTS = {
    "title": 6,
    "categories": 4,
    "features": 2.5,
    "details": 2.5,
    "store": 1.5,
    "description": 1,
}
_STOP_WORD = re.compile(
    "a|an|and|are|as|at|be|but|by|for|from|i|in|is|it|me|my|of|on|or|please|some|that|the|this|to"
    "|want|with|would|you|looking"
)
_WORD = re.compile("[A-Za-z0-9]{2,}")
_MAX_TERMS = 40

_CREATE = (
    f"CREATE VIRTUAL TABLE products USING fts5(id UNINDEXED, {', '.join(_WEIGHTS)},"
    " tokenize='unicode61 remove_diacritics 2')"
)
_INSERT = f"INSERT INTO products VALUES (?{', ?' * len(_WEIGHTS)})"
_SEARCH = (
    "SELECT id FROM products WHERE products MATCH ?"
    f" ORDER BY bm25(products, 0, {', '.join(map(str, _WEIGHTS.values()))}) LIMIT ?"
)


class WeakBaseline:
    def __init__(self, catalog_path: str | PathLike[str]) -> None:
        self._database = sqlite3.connect(":memory:")
        self._database.execute(_CREATE)
        rows = (
            [_text(line.row.get(column)) for column in ("parent_asin", *_WEIGHTS)]
            for line in read_lines(Path(catalog_path))
        )
        with self._database:
            self._database.executemany(_INSERT, rows)

    def reset(self, session_id: str, user_profile: Mapping[str, Any]) -> None:
        """It remembers nothing."""

    def respond(self, session_id: str, user_message: str, turn: int, top_k: int) -> dict[str, Any]:
        words = dict.fromkeys(word.lower() for word in _WORD.findall(user_message))
        terms = [f'"{word}"' for word in words if not _STOP_WORD.fullmatch(word)][:_MAX_TERMS]
        found = self._database.execute(_SEARCH, (" OR ".join(terms), top_k)) if terms else ()
        return {
            "message": "Here are the closest matches.",
            "ask_attribute": None,
            "recommendations": [{"parent_asin": product} for (product,) in found],
        }


def _text(value: object) -> str:
    if isinstance(value, dict):
        value = " ".join(f"{key} {item}" for key, item in value.items())
    elif isinstance(value, list):
        value = " ".join(map(str, value))
    # JSON can hold half a surrogate pair, which SQLite refuses.
    return "" if value is None else str(value).encode(errors="replace").decode()
