"""Asks the model, within limits: a deadline, a pause after failures, a cap and a cache."""

import asyncio
import json
import os
import threading
import time
from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache, lru_cache
from typing import TypeVar, cast

import anthropic
from anthropic.types import Message, OutputConfigParam
from pydantic import AnyHttpUrl, BaseModel, ValidationError

from shopping_copilot import CopilotError
from shopping_copilot.engine.reply import Usage

from .options import Options

KEY_VARIABLE = "ANTHROPIC_API_KEY"

_Answer = TypeVar("_Answer", bound=BaseModel)

# An answer takes under a hundred tokens, but the model's thinking counts too.
_MAX_TOKENS = 2048
_CACHED_ANSWERS = 1024
_HOUR = 3600


class CallError(CopilotError):
    """A call that failed or was not allowed. The host logs and counts it, and the turn goes on."""


class GuardedClient:
    """Any number of threads may share one."""

    def __init__(self, options: Options) -> None:
        self._options = options
        self._messages = _connect(options).messages
        self._limits = _Limits(options)
        self._spent = _Spent()
        self._remembered = lru_cache(_CACHED_ANSWERS)(self._ask)

    def ask(self, instructions: str, data: Mapping[str, object], shape: type[_Answer]) -> _Answer:
        """`data` travels as JSON, apart from the instructions, so no text can pose as them."""
        # The round trip through bytes replaces lone surrogates, which cannot be sent.
        document = json.dumps(data, ensure_ascii=False).encode(errors="replace").decode()
        return cast(_Answer, self._remembered(instructions, document, shape))

    def take_usage(self) -> Usage:
        """The tokens that this thread has spent since it last asked."""
        usage, self._spent.usage = self._spent.usage, Usage()
        return usage

    def _ask(self, instructions: str, document: str, shape: type[BaseModel]) -> BaseModel:
        with self._limits.one_call():
            message = self._send(instructions, document, shape)
            # Counted first: an answer that is thrown away is paid for all the same.
            self._spent.add(message.usage)
            return _read(message, shape)

    def _send(self, instructions: str, document: str, shape: type[BaseModel]) -> Message:
        options = self._options
        output: OutputConfigParam = {
            "format": {"type": "json_schema", "schema": anthropic.transform_schema(shape)}
        }
        if options.effort != "unset":
            output["effort"] = options.effort
        request = self._messages.create(
            model=options.model,
            max_tokens=_MAX_TOKENS,
            system=instructions,
            messages=[{"role": "user", "content": document}],
            output_config=output,
        )
        call = asyncio.run_coroutine_threadsafe(request, _event_loop())
        try:
            message: object = call.result(options.timeout)
        except TimeoutError:
            raise CallError(f"no answer within {options.timeout:g} s (llm.timeout)") from None
        except anthropic.APIStatusError as error:
            reason = error.api_message or error.response.reason_phrase
            raise CallError(f"the service answered {error.status_code}: {reason!r}") from None
        except anthropic.APIConnectionError as error:
            raise CallError(f"the connection to {error.request.url.host} failed") from None
        except json.JSONDecodeError:
            message = None
        finally:
            call.cancel()
        if not (isinstance(message, Message) and message.usage):
            raise CallError("the service does not speak the Messages API; check llm.base_url")
        return message


class _Limits:
    """The cap on calls, and the pause after failures."""

    def __init__(self, options: Options) -> None:
        self._options = options
        self._lock = threading.Lock()
        self._recent_calls: deque[float] = deque()
        self._failures = 0
        self._last_failure = 0.0

    @contextmanager
    def one_call(self) -> Iterator[None]:
        self._admit()
        try:
            yield
        except Exception:
            with self._lock:
                self._failures += 1
                self._last_failure = time.monotonic()
            raise
        with self._lock:
            self._failures = 0

    def _admit(self) -> None:
        options = self._options
        with self._lock:
            now = time.monotonic()
            if self._failures >= options.pause_after and now < self._last_failure + options.pause:
                raise CallError(f"paused for {options.pause:g} s after repeated failures")
            while self._recent_calls and self._recent_calls[0] < now - _HOUR:
                self._recent_calls.popleft()
            if len(self._recent_calls) >= options.calls_per_hour:
                raise CallError(f"the cap is reached (llm.calls_per_hour={options.calls_per_hour})")
            self._recent_calls.append(now)


class _Spent(threading.local):
    usage = Usage()

    def add(self, billed: anthropic.types.Usage) -> None:
        # The API leaves the cached parts of a prompt out of `input_tokens`.
        cached = (billed.cache_creation_input_tokens or 0) + (billed.cache_read_input_tokens or 0)
        self.usage = Usage(
            self.usage.prompt_tokens + billed.input_tokens + cached,
            self.usage.completion_tokens + billed.output_tokens,
        )


def _connect(options: Options) -> anthropic.AsyncAnthropic:
    # The key is passed on, so that the SDK does not go looking for profiles on disk.
    key = os.environ.get(KEY_VARIABLE, "").strip()
    if not key:
        raise CopilotError(f"the llm plugin needs an API key; set {KEY_VARIABLE}")
    if not (key.isascii() and key.isprintable()):
        raise CopilotError(f"{KEY_VARIABLE} holds a character that no key has; copy it again")
    address = options.base_url or os.environ.get("ANTHROPIC_BASE_URL")
    if address is not None:
        try:
            AnyHttpUrl(address)
        except ValidationError:
            source = "setting llm.base_url" if options.base_url else "ANTHROPIC_BASE_URL"
            raise CopilotError(f"{source} must be an http or https address") from None
    # No retries: the shopper is waiting, and the core has a reply ready.
    return anthropic.AsyncAnthropic(api_key=key, base_url=address, max_retries=0)


@cache
def _event_loop() -> asyncio.AbstractEventLoop:
    """Calls run here so that they can be cancelled: the SDK's timeout restarts with each byte."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="copilot-llm", daemon=True).start()
    return loop


def _read(message: Message, shape: type[BaseModel]) -> BaseModel:
    if message.stop_reason != "end_turn":
        raise CallError(f"the model stopped with {message.stop_reason!r}")
    text = "".join(block.text for block in message.content if block.type == "text")
    try:
        return shape.model_validate_json(text)
    except ValidationError:
        raise CallError("the model's answer is not in the form that was asked for") from None
