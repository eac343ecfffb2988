"""Stored conversations over a live catalog: what the HTTP API and the MCP tools both offer."""

import asyncio
import secrets
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from shopping_copilot import Conversation, CopilotError, Reply

from .catalog.live import LiveCatalog
from .config import ConversationConfig
from .errors import (
    ConversationFull,
    KeyReused,
    StoreDown,
    UnknownConstraint,
    UnknownConversation,
    UnreadableConversation,
)
from .record import Action, Record, Turn
from .storage import Storage, open_storage

_ID_BYTES = 16


class _Loaded(NamedTuple):
    stored: str
    turns: tuple[Turn, ...]
    conversation: Conversation


class Service:
    def __init__(self, catalog: LiveCatalog, config: ConversationConfig) -> None:
        self.catalog = catalog
        self.storage = open_storage(config.address, config.lifetime_seconds)
        self._max_turns = config.max_turns

    async def search(self, text: str) -> Reply:
        return await self._think(partial(self.catalog.store.search, text))

    async def start(self) -> str:
        conversation_id = secrets.token_urlsafe(_ID_BYTES)
        await self.storage.add(conversation_id, Record(self.catalog.store.start().save()).to_json())
        return conversation_id

    async def read(self, conversation_id: str) -> tuple[tuple[Turn, ...], Reply]:
        loaded = await self._load(conversation_id)
        return loaded.turns, await self._current_page(loaded)

    async def delete(self, conversation_id: str) -> None:
        if not await self.storage.delete(conversation_id):
            raise UnknownConversation

    async def take_turn(
        self, conversation_id: str, action: Action, text: str = "", key: str | None = None
    ) -> Reply:
        """The turn is stored before this returns. Repeating it under one `key` changes nothing."""
        # Every turn has a key, so that a write whose acknowledgement was lost is found again.
        turn = Turn(key or secrets.token_urlsafe(8), action, text)
        # A lost race means that another turn was stored, so the cap on turns bounds this loop.
        while True:
            loaded = await self._load(conversation_id)
            if _is_repeat(turn, loaded.turns):
                return await self._current_page(loaded)
            if len(loaded.turns) >= self._max_turns:
                limit = f"its limit of {self._max_turns} turns"
                raise ConversationFull(f"This conversation has reached {limit}; start a new one.")
            reply = await self._think(partial(_play, turn, loaded.conversation))
            turns = (*loaded.turns, turn._replace(message=reply.message))
            record = Record(loaded.conversation.save(), turns)
            if await self.storage.swap(conversation_id, loaded.stored, record.to_json()):
                return reply

    async def _load(self, conversation_id: str) -> _Loaded:
        stored = await self.storage.get(conversation_id)
        if stored is None:
            raise UnknownConversation
        try:
            record = Record.from_json(stored)
            return _Loaded(stored, record.turns, self.catalog.store.resume(record.state))
        except (ValueError, CopilotError):
            cause = "This conversation was saved in a format that this version cannot read."
            raise UnreadableConversation(cause) from None

    async def _current_page(self, loaded: _Loaded) -> Reply:
        """Today's products, under what the store last said and asked."""
        page = await self._think(loaded.conversation.view)
        message = loaded.turns[-1].message if loaded.turns else page.message
        was_asked = page.question and message.endswith(page.question.text)
        return replace(page, message=message, question=page.question if was_asked else None)

    async def _think(self, work: Callable[[], Reply]) -> Reply:
        """The engine only computes, so threads would slow it. A plugin may wait on a model."""
        return await asyncio.to_thread(work) if self.catalog.store.plugins else work()


async def ping(storage: Storage) -> None:
    """Raises StoreDown unless the storage takes writes."""
    await storage.delete("")


async def check_storage(config: ConversationConfig) -> None:
    """Lets a wrong address stop the start, and not the first shopper."""
    storage = open_storage(config.address, config.lifetime_seconds)
    try:
        await ping(storage)
    except StoreDown as error:
        raise CopilotError(f"cannot reach the conversation store: {error.__cause__}") from None
    finally:
        await storage.close()


def _is_repeat(turn: Turn, earlier: tuple[Turn, ...]) -> bool:
    twin = next((each for each in earlier if each.key == turn.key), None)
    if twin and (twin.action, twin.text) != (turn.action, turn.text):
        raise KeyReused("This idempotency key was already used for a different request.")
    return twin is not None


def _play(turn: Turn, conversation: Conversation) -> Reply:
    if turn.action == "message":
        return conversation.send(turn.text)
    if turn.action == "more":
        return conversation.more()
    try:
        return conversation.drop(turn.text)
    except KeyError:
        raise UnknownConstraint("This conversation has no such constraint.") from None
