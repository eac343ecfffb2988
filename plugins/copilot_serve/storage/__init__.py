"""Where conversations are kept: text by id, with expiry and compare-and-swap."""

from pathlib import Path
from typing import Protocol

from shopping_copilot import CopilotError


class Storage(Protocol):
    """Each method raises `StoreDown` if it cannot do its work. A write renews the lifetime."""

    async def add(self, key: str, record: str) -> None: ...

    async def get(self, key: str) -> str | None: ...

    async def swap(self, key: str, old: str, new: str) -> bool:
        """Write `new` only if the record is still `old`."""

    async def delete(self, key: str) -> bool: ...

    async def close(self) -> None: ...


def open_storage(address: str, lifetime_seconds: float) -> Storage:
    scheme, _, rest = address.partition(":")
    if scheme == "sqlite" and rest:
        from .sqlite import SqliteStorage

        return SqliteStorage(Path(rest).expanduser(), lifetime_seconds)
    if scheme in ("redis", "rediss"):
        from .redis import RedisStorage

        return RedisStorage(address, lifetime_seconds)
    # The address is not repeated, since it may hold a password.
    raise CopilotError("--store must be sqlite:PATH, redis://HOST:PORT or rediss://HOST:PORT")
