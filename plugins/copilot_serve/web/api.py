"""The routes under /v1. Their docstrings are the OpenAPI descriptions."""

from typing import Annotated

from fastapi import APIRouter, Header, Response

from .. import schema
from ..payloads import reply_payload
from ..service import Service
from .responses import documented_errors, json_response

_KINDS_LISTED = 12

_Key = Annotated[
    str | None,
    Header(
        alias="Idempotency-Key",
        max_length=128,
        description="Any text that is new for each turn. A retry under the same key counts once.",
    ),
]


def api_routes(service: Service) -> APIRouter:
    router = APIRouter(prefix="/v1", tags=["shopping"], responses=documented_errors())

    @router.post("/conversations", status_code=201, response_model=schema.Started)
    async def start_conversation() -> Response:
        return json_response({"id": await service.start()}, 201)

    @router.post("/conversations/{id}/messages", response_model=schema.Reply)
    async def send_message(id: str, message: schema.Message, key: _Key = None) -> Response:
        """The turn is stored before the reply is sent."""
        reply = await service.take_turn(id, "message", message.text, key)
        return json_response(reply_payload(reply))

    @router.post("/conversations/{id}/more", response_model=schema.Reply)
    async def next_page(id: str, key: _Key = None) -> Response:
        return json_response(reply_payload(await service.take_turn(id, "more", key=key)))

    @router.delete("/conversations/{id}/constraints/{constraint:path}", response_model=schema.Reply)
    async def remove_constraint(id: str, constraint: str, key: _Key = None) -> Response:
        """`constraint` is the `id` of one of a reply's `constraints`, percent-encoded."""
        return json_response(reply_payload(await service.take_turn(id, "drop", constraint, key)))

    @router.get("/conversations/{id}", response_model=schema.Conversation)
    async def read_conversation(id: str) -> Response:
        """What was said, and the current page as today's catalog has it."""
        turns, page = await service.read(id)
        history = [
            {"action": action, "text": text if action == "message" else None, "message": message}
            for _, action, text, message in turns
        ]
        return json_response({"id": id, "turns": history, **reply_payload(page)})

    @router.delete("/conversations/{id}", status_code=204)
    async def delete_conversation(id: str) -> None:
        await service.delete(id)

    @router.post("/search", response_model=schema.Reply)
    async def search(message: schema.Message) -> Response:
        """One message, with nothing stored. A POST keeps the words out of proxies' logs."""
        return json_response(reply_payload(await service.search(message.text)))

    @router.get("/shop", response_model=schema.Shop)
    async def describe_shop() -> Response:
        """What there is, for a welcome screen."""
        index = service.catalog.store.index
        return json_response({"products": len(index), "kinds": list(index.kinds[:_KINDS_LISTED])})

    return router
