"""Runs an outside agent in a process and a folder of its own, with a limit on each turn."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Mapping
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from pkgutil import resolve_name
from time import perf_counter
from typing import Any

from shopping_copilot.engine.errors import CopilotError

from .player import ContractPlayer, Response, describe

START_SECONDS = 3600
MAX_LOSSES_IN_A_ROW = 5


class _AgentLostError(Exception):
    """The process died, or was stopped for being too slow."""


class IsolatedPlayer:
    """An agent that hangs or dies forfeits that session, and is started afresh for the next."""

    def __init__(self, source: str, folder: Path, catalog: Path, timeout: float) -> None:
        self._source = source
        self._arguments = (source, str(folder), str(catalog))
        self._timeout = timeout
        self._lost_now = False
        self._losses_in_a_row = 0
        self._start()

    def reset(self, profile: Mapping[str, Any]) -> None:
        self._losses_in_a_row = self._losses_in_a_row + 1 if self._lost_now else 0
        if self._losses_in_a_row == MAX_LOSSES_IN_A_ROW:
            raise CopilotError(
                f"{self._source} died, or took over {self._timeout:g} s for a turn, in"
                f" {MAX_LOSSES_IN_A_ROW} sessions in a row; if it is only slow, raise --timeout"
            )
        if self._lost_now:
            self._start()
        try:
            self._call(("reset", profile), self._timeout)
        except _AgentLostError as lost:
            raise CopilotError(f"{self._source} failed in reset: {lost}") from None

    def respond(self, message: str, turn: int) -> Response:
        started = perf_counter()
        try:
            response: Response = self._call(("respond", message, turn), self._timeout)
        except _AgentLostError as lost:
            self._lost_now = True
            seconds = perf_counter() - started
            return Response(seconds=seconds, faults=(str(lost),), ends_session=True)
        return response

    def close(self) -> None:
        self._pipe.close()
        self._process.join(1)
        self._process.kill()
        self._process.join()

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, far_end = context.Pipe()
        self._process = context.Process(target=_serve, args=(far_end, *self._arguments))
        self._process.start()
        far_end.close()
        self._lost_now = False
        try:
            self._call(("start",), START_SECONDS)
        except _AgentLostError as lost:
            raise CopilotError(f"{self._source} failed to start: {lost}") from None
        except BaseException:
            self.close()
            raise

    def _call(self, request: tuple[object, ...], timeout: float) -> Any:
        try:
            self._pipe.send(request)
            if self._pipe.poll(timeout):
                failure, result = self._pipe.recv()
                if failure:
                    raise CopilotError(f"{self._source}: {failure}")
                return result
            cause = f"no reply within {timeout:g} s"
        except (EOFError, OSError):
            cause = "the agent's process died"
        self._process.kill()
        self.close()
        raise _AgentLostError(cause)


def _serve(pipe: Connection, source: str, folder: str, catalog: str) -> None:
    """The agent's process. It answers each request with a failure's text, or with a result."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.dup2(2, 1)  # What the agent prints must not mix with the tables.
    with suppress(EOFError, BrokenPipeError):  # The evaluator has finished.
        pipe.recv()
        try:
            _move_into(folder)
            player = ContractPlayer(resolve_name(source)(catalog))
        except Exception as error:
            pipe.send((f"failed to start in {folder}: {describe(error)}", None))
            return
        pipe.send(("", None))
        while True:
            method, *arguments = pipe.recv()
            try:
                pipe.send(("", getattr(player, method)(*arguments)))
            except CopilotError as error:
                pipe.send((str(error), None))


def _move_into(folder: str) -> None:
    """Every entry has a `starter` package, and some have a `shopping_copilot` of their own."""
    sys.path[:] = [folder, *(entry for entry in sys.path if entry not in ("", str(Path.cwd())))]
    os.chdir(folder)
    for name in [name for name in sys.modules if name.partition(".")[0] == "shopping_copilot"]:
        del sys.modules[name]
