"""The three measurements. Each starts a server of its own."""

import json
import os
from collections.abc import Sequence
from contextlib import closing
from http.client import HTTPException
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

import mcp

from ..payloads import Payload
from .load import Client, Load
from .process import COPILOT, ServerProcess

_MEMORY_SAMPLES = 10


class Setup(NamedTuple):
    options: Sequence[str]
    """For both `copilot serve` and `copilot mcp`."""
    workers: int
    clients: int
    visits: Sequence[Sequence[str]]
    folder: Path

    def start_server(self) -> ServerProcess:
        options = [*self.options, "--workers", str(self.workers), "--rate-limit", "0"]
        return ServerProcess(options, self.folder / "server.log")


class Timing(NamedTuple):
    name: str
    seconds: Sequence[float]
    elapsed: float
    errors: int


def time_http(setup: Setup, turns: int, warm_up: int) -> tuple[Timing, list[tuple[int, int]]]:
    """Also gives the server's memory as the run goes on: turns so far, and bytes."""
    with setup.start_server() as server:
        warming = Load(server.port, setup.visits, warm_up)
        with warming.running(setup.clients):
            warming.finished.wait()
        load, memory = Load(server.port, setup.visits, turns), []
        started = perf_counter()
        with load.running(setup.clients):
            for sample in range(_MEMORY_SAMPLES + 1):
                load.wait_for(turns * sample // _MEMORY_SAMPLES)
                memory.append((turns * sample // _MEMORY_SAMPLES, server.memory_bytes()))
        elapsed = perf_counter() - started
    errors = len(warming.errors) + len(load.errors)
    return Timing(f"HTTP, {setup.clients} clients", load.seconds, elapsed, errors), memory


def count_losses(setup: Setup, turns: int) -> tuple[int, int]:
    """Kill the server under load and start another. Gives the turns acknowledged, and lost."""
    with setup.start_server() as server:
        load = Load(server.port, setup.visits, 2 * turns)
        with load.running(setup.clients):
            load.wait_for(turns)
            server.kill()
    with setup.start_server() as server, closing(Client(server.port)) as client:
        lost = sum(
            max(0, acknowledged - _stored_turns(client, conversation))
            for conversation, acknowledged in load.acknowledged.items()
        )
    return load.acknowledged.total(), lost


def _stored_turns(client: Client, conversation: str) -> int:
    try:
        return len(json.loads(client.call("GET", f"/v1/conversations/{conversation}"))["turns"])
    except HTTPException:
        return 0


async def time_mcp(setup: Setup, visits: int) -> list[Timing]:
    """One call at a time through the SDK's client, as an assistant makes them."""
    seconds: dict[str, list[float]] = {"converse": [], "search_products": [], "get_product": []}
    errors = dict.fromkeys(seconds, 0)
    command = mcp.StdioServerParameters(
        command=COPILOT[0], args=[*COPILOT[1:], "mcp", *setup.options], env=dict(os.environ)
    )
    async with mcp.Client(command) as client:

        async def call(tool: str, **arguments: object) -> Payload:
            started = perf_counter()
            result = await client.call_tool(tool, arguments)
            seconds[tool].append(perf_counter() - started)
            errors[tool] += result.is_error
            return result.structured_content or {}

        await client.list_tools()
        for messages in setup.visits[:visits]:
            found = await call("search_products", query=messages[0])
            for product in found.get("products", [])[:1]:
                await call("get_product", product_id=product["id"])
            conversation = None
            for text in messages:
                reply = await call("converse", message=text, conversation_id=conversation)
                conversation = reply.get("conversation_id")
    return [Timing(f"MCP {tool}", each, sum(each), errors[tool]) for tool, each in seconds.items()]
