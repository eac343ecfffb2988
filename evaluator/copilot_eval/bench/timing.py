"""The stopwatches: for our agent, for the baseline and for a command."""

import json
import os
import pickle
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import Any, NamedTuple

from shopping_copilot.engine.errors import CopilotError

from ..agents.baseline import WeakBaseline
from ..agents.contestants import OurAgent
from ..agents.player import ContractPlayer
from ..catalog import CatalogFile
from ..metrics import turn_times_ms
from ..runner import Outcome, converse, shopper_for
from ..sessions import Session
from ..stats import mean

# Short measures are the median of so many.
REPEATS = 5
# The baseline is slow and its turns are much alike, so a sample of them does.
_BASELINE_SESSIONS = 60
_BASELINE_MESSAGES = 100

Conversation = tuple[Mapping[str, Any], Sequence[str]]
"""A profile and the shopper's messages."""


class Probe(NamedTuple):
    start_seconds: float
    """With the import."""
    peak_mb: float | None
    """Of the whole process, by the end of the start."""
    added_mb: float | None
    """Beyond a bare interpreter, after the last conversation."""
    turns_ms: list[float]


def probe(
    agent: OurAgent,
    catalog: CatalogFile,
    conversations: Sequence[Conversation] = (),
    cache: Path | None = None,
) -> Probe:
    """Starts the agent in a new process, with this cache folder, and sends it the messages."""
    arguments = {
        "catalog_path": catalog.path,
        "mode": agent.mode,
        "shop": catalog.shop,
        "plugins": agent.plugins,
        "settings": agent.settings,
    }
    job = pickle.dumps((arguments, conversations))
    *figures, faults = json.loads(_python([f"{__package__}.probe"], job, cache))
    if faults:
        raise CopilotError(f"{', '.join(faults)} failed on some turns, so their times mean nothing")
    return Probe(*figures)


def later_start_seconds(agent: OurAgent, catalog: CatalogFile, cache: Path | None = None) -> float:
    return median(probe(agent, catalog, cache=cache).start_seconds for _ in range(REPEATS))


def command_seconds(words: Sequence[str], typed: str = "", repeats: int = REPEATS) -> float:
    """From the start of `copilot WORDS` to its end."""
    times = []
    for _ in range(repeats):
        started = perf_counter()
        _python(["shopping_copilot", *words], typed.encode())
        times.append(perf_counter() - started)
    return median(times)


class BaselineClock:
    def __init__(self, catalog: CatalogFile, path: Path) -> None:
        """`path` holds the catalog as JSON Lines."""
        self._catalog = catalog
        started = perf_counter()
        self._player = ContractPlayer(WeakBaseline(path))
        self.build_seconds = perf_counter() - started

    def mean_turn_ms(self, sessions: Sequence[Session]) -> float:
        """In its own dialogues with these shoppers."""
        catalog, outcomes = self._catalog, []
        for session in sessions[:_BASELINE_SESSIONS]:
            turns = converse(self._player, shopper_for(session, catalog), session, catalog.has)
            outcomes.append(Outcome.of(session, turns))
        return mean(turn_times_ms(outcomes))

    def mean_reply_ms(self, conversations: Sequence[Conversation]) -> float:
        """To the very messages that our agent got."""
        messages = [message for _, said in conversations for message in said][:_BASELINE_MESSAGES]
        return mean([self._player.respond(message, 1).seconds * 1000 for message in messages])


def _python(module_and_words: Sequence[str], stdin: bytes, cache: Path | None = None) -> bytes:
    environment = {**os.environ, "COPILOT_CACHE_DIR": str(cache)} if cache else None
    command = [sys.executable, "-m", *module_and_words]
    done = subprocess.run(command, input=stdin, capture_output=True, env=environment)
    if done.returncode:
        *_, cause = [f"exit {done.returncode}", *done.stderr.decode(errors="replace").splitlines()]
        raise CopilotError(f"{' '.join(module_and_words)} failed: {cause}")
    return done.stdout
