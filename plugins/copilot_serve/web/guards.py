"""Middleware that turns requests away from the API before any work is done."""

import ipaddress
import math
import time
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence

from fastapi import Request, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from .responses import error_response

_WINDOW_SECONDS = 60
_SUBSCRIBER_PREFIX_BITS = 64


class _Guard(ABC):
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_api = scope["type"] == "http" and scope["path"].startswith(f"{scope['root_path']}/v1/")
        refusal = self.refusal(Request(scope)) if is_api else None
        await (refusal or self._app)(scope, receive, send)

    @abstractmethod
    def refusal(self, request: Request) -> Response | None: ...


class OriginGuard(_Guard):
    """CORS only hides a reply from another site. This also keeps its request from acting."""

    def __init__(self, app: ASGIApp, allowed: Sequence[str]) -> None:
        super().__init__(app)
        self._allowed = frozenset(allowed)

    def refusal(self, request: Request) -> Response | None:
        header = request.headers.get
        origin = header("origin")
        if origin is None or not self._allowed.isdisjoint((origin, "*")):
            return None
        # A proxy may rewrite Host, but browsers send Sec-Fetch-Site only to secure addresses.
        if header("sec-fetch-site") == "same-origin" or origin.partition("//")[2] == header("host"):
            return None
        detail = "This site may not use the service. Its owner can name it with --allow-origin."
        return error_response(403, "origin_not_allowed", detail)


class RateLimit(_Guard):
    """Counts each client's requests minute by minute, so that no count is kept for longer."""

    def __init__(self, app: ASGIApp, per_minute: int) -> None:
        super().__init__(app)
        self._per_minute = per_minute or math.inf
        self._counts: Counter[str] = Counter()
        self._window_ends = 0.0

    def refusal(self, request: Request) -> Response | None:
        now = time.monotonic()
        if now >= self._window_ends:
            self._counts.clear()
            self._window_ends = now + _WINDOW_SECONDS
        client = _subscriber(request.client.host if request.client else "")
        self._counts[client] += 1
        if self._counts[client] <= self._per_minute:
            return None
        wait = math.ceil(self._window_ends - now)
        detail = f"Too many requests. Try again in {wait} s."
        return error_response(429, "rate_limited", detail, {"Retry-After": str(wait)})


def _subscriber(host: str) -> str:
    """One IPv6 client has a whole network of addresses to choose from."""
    try:
        address = ipaddress.IPv6Address(host)
    except ValueError:
        return host
    network = ipaddress.IPv6Network((address, _SUBSCRIBER_PREFIX_BITS), strict=False)
    return str(address.ipv4_mapped or network)
