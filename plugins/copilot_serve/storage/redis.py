"""Conversations in Redis, which any number of hosts may share."""

from collections.abc import Awaitable
from typing import Any

from redis import RedisError
from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from shopping_copilot import CopilotError

from ..errors import StoreDown

_PREFIX = "copilot:conversation:"
_TIMEOUT_SECONDS = 1

_SWAP = """
if redis.call("GET", KEYS[1]) ~= ARGV[1] then return 0 end
redis.call("SET", KEYS[1], ARGV[2], "PX", ARGV[3])
return 1
"""


class RedisStorage:
    def __init__(self, address: str, lifetime_seconds: float) -> None:
        self._lifetime_ms = round(lifetime_seconds * 1000)
        try:
            pool = BlockingConnectionPool.from_url(
                address,
                decode_responses=True,
                timeout=_TIMEOUT_SECONDS,
                socket_timeout=_TIMEOUT_SECONDS,
                socket_connect_timeout=_TIMEOUT_SECONDS,
                # One more try replaces a connection that a restart of Redis has cut.
                retry=Retry(NoBackoff(), 1),
            )
            # This connects to nothing, but tries the options in the address.
            pool.make_connection()  # type: ignore[no-untyped-call]
        except (ValueError, TypeError):
            raise CopilotError("--store must look like redis://USER:PASSWORD@HOST:PORT/0") from None
        self._redis = Redis.from_pool(pool)
        self._swap = self._redis.register_script(_SWAP)

    async def add(self, key: str, record: str) -> None:
        await _answer(self._redis.set(_PREFIX + key, record, px=self._lifetime_ms))

    async def get(self, key: str) -> str | None:
        record: str | None = await _answer(self._redis.get(_PREFIX + key))
        return record

    async def swap(self, key: str, old: str, new: str) -> bool:
        return bool(await _answer(self._swap([_PREFIX + key], [old, new, self._lifetime_ms])))

    async def delete(self, key: str) -> bool:
        return bool(await _answer(self._redis.delete(_PREFIX + key)))

    async def close(self) -> None:
        await self._redis.aclose()


async def _answer(command: Awaitable[Any]) -> Any:
    try:
        return await command
    except RedisError as error:
        raise StoreDown from error
