"""Times turns through `copilot serve` on the loopback address, and through `copilot mcp`."""

import asyncio
import json
import os
import re
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from time import perf_counter, sleep
from typing import Any

from shopping_copilot.engine.errors import CopilotError

from .timing import Conversation

_COPILOT = (sys.executable, "-m", "shopping_copilot")
_HOST = "127.0.0.1"
_TIMEOUT_SECONDS = 120


def http_turns_ms(
    options: Sequence[str], conversations: Sequence[Conversation], log: Path
) -> list[float]:
    """One client, on one connection, waiting for each reply."""
    with (
        _server(options, log) as port,
        closing(HTTPConnection(_HOST, port, timeout=_TIMEOUT_SECONDS)) as connection,
    ):

        def post(path: str, body: object) -> Any:
            connection.request("POST", path, json.dumps(body), {"Content-Type": "application/json"})
            reply = connection.getresponse()
            if reply.status >= 300:
                raise CopilotError(f"copilot serve answered {reply.status}: {reply.read()!r}")
            return json.load(reply)

        times = []
        for _, messages in conversations:
            address = f"/v1/conversations/{post('/v1/conversations', {})['id']}/messages"
            for message in messages:
                started = perf_counter()
                post(address, {"text": message})
                times.append((perf_counter() - started) * 1000)
    return times


def mcp_turns_ms(
    options: Sequence[str], conversations: Sequence[Conversation], log: Path
) -> list[float]:
    """Through the protocol's own client, whose checks on each reply are counted too."""
    from mcp import Client, StdioServerParameters, stdio_client

    command, *words = (*_COPILOT, "mcp", *options)
    server = StdioServerParameters(command=command, args=words, env=dict(os.environ))
    times, errors = [], []

    async def talk() -> None:
        with log.open("w") as stderr:
            transport = stdio_client(server, stderr)
            async with Client(transport, read_timeout_seconds=_TIMEOUT_SECONDS) as client:
                for _, messages in conversations:
                    known: dict[str, str] = {}
                    for message in messages:
                        started = perf_counter()
                        result = await client.call_tool("converse", {"message": message, **known})
                        times.append((perf_counter() - started) * 1000)
                        if result.is_error:
                            errors.append(result.content)
                            return
                        known["conversation_id"] = result.structured_content["conversation_id"]

    asyncio.run(talk())
    if errors:
        raise CopilotError(f"copilot mcp answered with an error: {errors[0]}")
    return times


@contextmanager
def _server(options: Sequence[str], log: Path) -> Iterator[int]:
    """Gives the port, which the server chooses and logs."""
    command = [*_COPILOT, "serve", "--host", _HOST, "--port", "0", "--rate-limit", "0", *options]
    with log.open("w") as stderr, subprocess.Popen(command, stderr=stderr) as process:
        try:
            while not (found := re.search(rf"http://{re.escape(_HOST)}:(\d+)\s", log.read_text())):
                if process.poll() is not None:
                    raise CopilotError(f"copilot serve did not start: {log.read_text().strip()}")
                sleep(0.05)
            yield int(found[1])
        finally:
            process.terminate()
