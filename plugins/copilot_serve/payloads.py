"""Turns the engine's objects into the JSON of `schema`, safe to put on a page."""

import json
from dataclasses import asdict
from typing import Any

from shopping_copilot import Product, Reply

Payload = dict[str, Any]


def encode(payload: Payload) -> bytes:
    """A catalog may hold half an emoji, which UTF-8 cannot; it becomes a question mark."""
    return json.dumps(payload, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")


def reply_payload(reply: Reply) -> Payload:
    payload = reply.to_dict()
    for match in payload["products"]:
        _keep_web_links(match, match["variant"] or {})
    return payload


def product_payload(product: Product, usual_currency: str) -> Payload:
    payload = asdict(product)
    # Tags are searched but never quoted, and the written price is only for the benchmark.
    del payload["tags"], payload["written_price"]
    payload.update(kind=product.kind, currency=product.currency or usual_currency)
    _keep_web_links(payload, *payload["variants"])
    return payload


def _keep_web_links(*holders: Payload) -> None:
    for holder in holders:
        for key in ("url", "image"):
            if holder.get(key) and not holder[key].lower().startswith(("http://", "https://")):
                holder[key] = ""
