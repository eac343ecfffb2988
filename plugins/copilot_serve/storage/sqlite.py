"""Conversations in a SQLite file, which the processes of one host may share."""

import sqlite3
import time
from pathlib import Path

from shopping_copilot.engine.errors import FileError

from ..errors import StoreDown

_LOCK_WAIT_SECONDS = 1
_SWEEP_ROWS = 16

# With a write-ahead log, a commit has reached the operating system when it returns, so it
# outlives the process. NORMAL spares it a wait for the disk as well.
_SET_UP = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
CREATE TABLE IF NOT EXISTS conversations (
    id TEXT PRIMARY KEY, expires REAL NOT NULL, record TEXT NOT NULL
);
CREATE INDEX IF NOT EXISTS conversations_by_expiry ON conversations (expires);
"""


class SqliteStorage:
    """Statements run on the event loop: each is quicker than a hand-over to a thread."""

    def __init__(self, path: Path, lifetime_seconds: float) -> None:
        self._lifetime = lifetime_seconds
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(mode=0o600)
            self._database = sqlite3.connect(path, _LOCK_WAIT_SECONDS, isolation_level=None)
            self._database.executescript(_SET_UP)
        except (OSError, sqlite3.Error) as error:
            raise FileError(path, f"cannot keep conversations there: {error}") from None

    async def add(self, key: str, record: str) -> None:
        now = time.time()
        # Each new conversation clears out a few old ones, which keeps the file from growing.
        expired = "SELECT rowid FROM conversations WHERE expires <= ? LIMIT ?"
        self._run(f"DELETE FROM conversations WHERE rowid IN ({expired})", now, _SWEEP_ROWS)
        self._run("INSERT INTO conversations VALUES (?, ?, ?)", key, now + self._lifetime, record)

    async def get(self, key: str) -> str | None:
        query = "SELECT record FROM conversations WHERE id = ? AND expires > ?"
        row = self._run(query, key, time.time()).fetchone()
        return row[0] if row else None

    async def swap(self, key: str, old: str, new: str) -> bool:
        update = "UPDATE conversations SET record = ?, expires = ? WHERE id = ? AND record = ?"
        return self._run(update, new, time.time() + self._lifetime, key, old).rowcount == 1

    async def delete(self, key: str) -> bool:
        delete = "DELETE FROM conversations WHERE id = ? AND expires > ?"
        return self._run(delete, key, time.time()).rowcount == 1

    async def close(self) -> None:
        self._database.close()

    def _run(self, statement: str, *values: object) -> sqlite3.Cursor:
        try:
            return self._database.execute(statement, values)
        except sqlite3.Error as error:
            raise StoreDown from error
