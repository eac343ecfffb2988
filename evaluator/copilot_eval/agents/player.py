"""Drives an agent through the benchmark's contract, as leniently as the organiser does."""

from __future__ import annotations

import traceback
from collections import Counter
from collections.abc import Mapping
from copy import deepcopy
from pathlib import Path
from time import perf_counter
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from shopping_copilot.engine.errors import CopilotError
from shopping_copilot.engine.protocol.rules import TOP_K

if TYPE_CHECKING:
    from shopping_copilot import Store, Variant


class Response(NamedTuple):
    """One reply of any agent, in one shape."""

    message: str = ""
    asked: str = ""
    products: tuple[str, ...] = ()
    prompt_tokens: int = 0
    completion_tokens: int = 0
    seconds: float = 0.0
    faults: tuple[str, ...] = ()
    ends_session: bool = False
    """The agent was lost, and with it what the shopper had said."""
    answers: tuple[str, ...] = ()
    """In the storefront, the suggested answers."""
    variants: tuple[Variant | None, ...] = ()
    """In the storefront, the form in which each product is offered."""
    repeated_titles: int = 0
    """In the storefront, products whose title is also higher up the page."""


class Player(Protocol):
    def reset(self, profile: Mapping[str, Any]) -> None: ...

    def respond(self, message: str, turn: int) -> Response: ...

    def close(self) -> None: ...


class ContractPlayer:
    """An agent in this process. Its session ids are a plain count, which gives nothing away."""

    def __init__(self, agent: Any) -> None:
        self.agent = agent
        self.session_id = ""
        self._session_count = 0
        self._faults = _FaultWatch(agent)

    def reset(self, profile: Mapping[str, Any]) -> None:
        self._session_count += 1
        self.session_id = f"session-{self._session_count}"
        try:
            self.agent.reset(self.session_id, deepcopy(profile))
        except Exception as error:
            raise CopilotError(f"the agent failed in reset: {describe(error)}") from error

    def respond(self, message: str, turn: int) -> Response:
        started = perf_counter()
        try:
            reply = self.agent.respond(self.session_id, message, turn, TOP_K)
        except Exception as error:
            return Response(seconds=perf_counter() - started, faults=(describe(error),))
        seconds = perf_counter() - started
        response = _read_reply(reply)
        return response._replace(seconds=seconds, faults=response.faults + self._faults.news())

    def close(self) -> None:
        """There is nothing to release."""


class StorefrontPlayer:
    """Our own agent through the Python API, which also gives suggested answers and variants."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._conversation = store.start()
        self._faults = _FaultWatch(store)

    def reset(self, profile: Mapping[str, Any]) -> None:
        self._conversation = self._store.start()

    def respond(self, message: str, turn: int) -> Response:
        started = perf_counter()
        try:
            reply = self._conversation.send(message)
        except Exception as error:
            return Response(seconds=perf_counter() - started, faults=(describe(error),))
        seconds = perf_counter() - started
        titles = [match.product.title for match in reply.products]
        return Response(
            reply.message,
            reply.question.attribute if reply.question else "",
            tuple(match.product.id for match in reply.products),
            *reply.usage,
            seconds=seconds,
            faults=self._faults.news(),
            answers=reply.question.answers if reply.question else (),
            variants=tuple(match.variant for match in reply.products),
            repeated_titles=len(titles) - len(set(titles)),
        )

    def close(self) -> None:
        """There is nothing to release."""


def describe(error: BaseException) -> str:
    """An exception on one line, with the place where it was raised."""
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if not frame.filename.startswith("<")
    ]
    place = f" ({Path(frames[-1].filename).name}, line {frames[-1].lineno})" if frames else ""
    return f"{type(error).__name__}: {str(error)[:300]}{place}"


class _FaultWatch:
    """Follows an agent's own `faults` counter, if it keeps one."""

    def __init__(self, agent: object) -> None:
        faults = getattr(agent, "faults", None)
        self._faults: Counter[object] = faults if isinstance(faults, Counter) else Counter()
        self._seen: Counter[object] = Counter()

    def news(self) -> tuple[str, ...]:
        if not self._faults:
            return ()
        fresh, self._seen = self._faults - self._seen, self._faults.copy()
        return tuple(f"a failure in {part}, which the agent survived" for part in fresh.elements())


def _read_reply(reply: object) -> Response:
    if not isinstance(reply, dict) or not isinstance(reply.get("message"), str):
        return Response(faults=('a reply that is not a dict with a string "message"',))
    asked, listed, usage = map(reply.get, ("ask_attribute", "recommendations", "usage"))
    flaws = {
        'an "ask_attribute" that is not text': not isinstance(asked, str | None),
        '"recommendations" that is not a list': not isinstance(listed, list | None),
    }
    entries = listed if isinstance(listed, list) else []
    ids = [entry.get("parent_asin", "") if isinstance(entry, dict) else entry for entry in entries]
    return Response(
        str(reply["message"]),
        str(asked) if isinstance(asked, str) else "",
        tuple([str(each).strip() for each in ids]),
        _token_count(usage, "prompt_tokens"),
        _token_count(usage, "completion_tokens"),
        faults=tuple([flaw for flaw, found in flaws.items() if found]),
    )


def _token_count(usage: object, key: str) -> int:
    count = usage.get(key) if isinstance(usage, dict) else None
    return int(count) if isinstance(count, int) and count > 0 else 0
