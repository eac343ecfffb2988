"""The benchmark's agent contract, over either mode."""

import logging
from collections import OrderedDict
from collections.abc import Mapping, Sequence
from os import PathLike
from threading import Lock
from typing import Any, get_args

from .engine.errors import CopilotError
from .engine.protocol.benchmark import Benchmark, Session
from .engine.protocol.rules import ATTRIBUTES, OPEN_QUESTION, TOP_K
from .engine.reply import Explanation, Usage
from .engine.settings import Mode
from .engine.shop import Shop
from .store import Store

log = logging.getLogger("shopping_copilot")

MAX_SESSIONS = 2000
"""Beyond this many, the session that has been idle longest is forgotten."""

_APOLOGY = "Sorry, I did not follow that."


class Agent:
    """Meets the Track 4 contract. Threads may share one, each with sessions of its own."""

    def __init__(
        self,
        catalog_path: str | PathLike[str] = "data/catalog.jsonl",
        mode: Mode = "benchmark",
        *,
        shop: Shop | None = None,
        plugins: str | Sequence[str] | None = None,
        settings: Mapping[str, object] | None = None,
    ) -> None:
        if mode not in get_args(Mode):
            raise CopilotError(f"the mode must be benchmark or storefront, not {mode!r}")
        self.mode = mode
        self.store = Store(catalog_path, shop=shop, plugins=plugins, settings=settings)
        self.faults = self.store.faults
        self._benchmark = Benchmark(self.store.dialogue)
        self._sessions: OrderedDict[str, Session] = OrderedDict()
        self._lock = Lock()

    def reset(self, session_id: str, user_profile: Mapping[str, Any] | None = None) -> None:
        tags = user_profile.get("preference_tags") if isinstance(user_profile, Mapping) else None
        self._keep(
            session_id, Session(tags=tuple(map(str, tags)) if isinstance(tags, list) else ())
        )

    def respond(
        self, session_id: str, user_message: str, turn: int = 1, top_k: int = TOP_K
    ) -> dict[str, Any]:
        session = self._sessions.get(session_id) or Session()
        message = "" if user_message is None else str(user_message)
        try:
            if self.mode == "storefront":
                return self._respond_in_storefront(session_id, session, message, top_k)
            session, move = self._benchmark.respond(session, message, turn, max(top_k, 0))
            self._keep(session_id, session)
        except Exception:
            self.faults["engine"] += 1
            log.exception("a turn failed, and got a stand-by reply")
            move = self._benchmark.stand_by(session, _APOLOGY)
        ids = [self.store.index.ids[position] for position in move.products]
        return _contract(move.message, move.question, ids, self.store.dialogue.usage())

    def explain(self, session_id: str) -> Explanation:
        """The evidence, likeliest products and question values behind the latest reply."""
        session = self._sessions.get(session_id) or Session()
        if self.mode == "storefront":
            return self.store.storefront.explain(session.state)
        return self._benchmark.explain(session)

    def _respond_in_storefront(
        self, session_id: str, session: Session, message: str, top_k: int
    ) -> dict[str, Any]:
        state, reply = self.store.storefront.respond(session.state, message)
        self._keep(session_id, session._replace(state=state))
        asked = reply.question.attribute if reply.question else None
        ids = [match.product.id for match in reply.products[: max(top_k, 0)]]
        named = asked if asked is None or asked in ATTRIBUTES else OPEN_QUESTION
        return _contract(reply.message, named, ids, reply.usage)

    def _keep(self, session_id: str, session: Session) -> None:
        with self._lock:
            self._sessions[session_id] = session
            self._sessions.move_to_end(session_id)
            if len(self._sessions) > MAX_SESSIONS:
                self._sessions.popitem(last=False)


def _contract(message: str, asked: str | None, ids: Sequence[str], usage: Usage) -> dict[str, Any]:
    return {
        "message": message,
        "ask_attribute": asked,
        "recommendations": [{"parent_asin": each} for each in ids],
        "usage": usage._asdict(),
    }
