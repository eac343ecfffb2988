"""JSON replies, and the one shape that every error takes."""

from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Receive, Scope, Send

from .. import schema
from ..errors import Refusal, StoreDown
from ..logs import log
from ..payloads import Payload, encode

_PRIVATE = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}

_MEANINGS = {
    403: "The request came from a site that the owner has not named.",
    404: "No such conversation or constraint.",
    409: "The conversation is full, or was saved in another format.",
    422: "The request is malformed, or its text is empty or too long.",
    429: "Too many requests; see Retry-After.",
    503: "The conversation store is down; see Retry-After.",
}


def documented_errors() -> dict[int | str, dict[str, Any]]:
    return {
        413: {"description": "The body is too large."},
        **{code: {"model": schema.Error, "description": text} for code, text in _MEANINGS.items()},
    }


def json_response(
    payload: Payload, status: int = 200, headers: Mapping[str, str] | None = None
) -> Response:
    return Response(encode(payload), status, {**_PRIVATE, **(headers or {})}, "application/json")


def error_response(
    status: int, code: str, detail: str, headers: Mapping[str, str] | None = None
) -> Response:
    return json_response({"error": code, "detail": detail}, status, headers)


async def _refused(_: Request, refusal: Refusal) -> Response:
    return error_response(refusal.status, refusal.code, str(refusal))


async def _store_down(_: Request, error: StoreDown) -> Response:
    log.error("the conversation store is down: %s", str(error.__cause__))
    return error_response(error.status, error.code, str(error), {"Retry-After": "1"})


async def _invalid(_: Request, error: RequestValidationError) -> Response:
    flaws = [f"{'.'.join(map(str, flaw['loc']))}: {flaw['msg']}" for flaw in error.errors()]
    if isinstance(error.body, bytes):
        flaws = ["Send JSON, with the header Content-Type: application/json."]
    return error_response(422, "invalid_request", "; ".join(flaws))


async def _plain_http(_: Request, error: HTTPException) -> Response:
    code = HTTPStatus(error.status_code).name.lower()
    return error_response(error.status_code, code, error.detail, error.headers)


ERROR_HANDLERS = {
    Refusal: _refused,
    StoreDown: _store_down,
    RequestValidationError: _invalid,
    HTTPException: _plain_http,
}


class Cushion:
    """Logs an unexpected failure, and tells the client only that there was one."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await self._app(scope, receive, send)
        except Exception:
            log.exception("a request failed")
            response = error_response(500, "internal_error", "Something went wrong on our side.")
            await response(scope, receive, send)
