"""Chooses the optional stages and runs them, so that one that fails costs only its own say."""

from __future__ import annotations

import logging
import math
import os
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from .engine.errors import CopilotError
from .engine.reply import Usage
from .engine.stage import Guess, Turn

if TYPE_CHECKING:
    from .discovery import Plugin
    from .engine.index import Index

log = logging.getLogger("shopping_copilot")

LLM_SWITCH = "COPILOT_LLM"


def choose_stages(names: str | Sequence[str] | None = None) -> list[Plugin]:
    """The stages to run, in order: `names`, else `COPILOT_PLUGINS`; and llm if it is switched on.

    `none`, or an empty list, turns every stage off whatever the environment says.
    """
    if names is None:
        names = os.environ.get("COPILOT_PLUGINS", "")
    elif not names:
        return []
    listed = names.split(",") if isinstance(names, str) else names
    chosen = list(dict.fromkeys(name.strip() for name in listed if name.strip()))
    if "none" in chosen:
        if len(chosen) > 1:
            raise CopilotError("the plugin list cannot hold both none and a plugin")
        return []
    # The llm stage sends text to a paid service, so naming it is not enough.
    llm_allowed = os.environ.get(LLM_SWITCH) == "1"
    if "llm" in chosen and not llm_allowed:
        raise CopilotError(f"the llm plugin calls a hosted model; set {LLM_SWITCH}=1 to allow it")
    if llm_allowed and "llm" not in chosen:
        chosen.append("llm")
    if not chosen:
        return []

    from .discovery import STAGES, discover

    installed = discover(STAGES)
    for name in chosen:
        if name not in installed:
            raise CopilotError(f"unknown plugin {name!r}; the plugins are: {', '.join(installed)}")
        installed[name].require()
    return [installed[name] for name in chosen]


class StageHost:
    def __init__(
        self,
        plugins: Sequence[Plugin],
        catalog: Index,
        options: Mapping[str, Mapping[str, object]],
        faults: Counter[str],
    ) -> None:
        self._hooks = {plugin.name: plugin.load() for plugin in plugins}
        self._product_count = len(catalog)
        self._faults = faults
        for name, hooks in self._hooks.items():
            hooks.copilot_prepare(catalog=catalog, options=options.get(name, {}))

    def interpret(self, turn: Turn) -> Sequence[Guess]:
        guesses: list[Guess] = []
        for name, hooks in self._hooks.items():
            with self._isolated(name):
                offered = list(hooks.copilot_interpret(turn=turn) or ())
                if not all(isinstance(text, str) and 0 <= sure <= 1 for text, sure, _ in offered):
                    raise ValueError("a guess needs a text, and a confidence from 0 to 1")
                guesses += [Guess(*guess) for guess in offered]
        return guesses

    def score(self, turn: Turn, add: Callable[[Mapping[int, float]], None]) -> None:
        positions = range(self._product_count)
        for name, hooks in self._hooks.items():
            with self._isolated(name):
                offered = hooks.copilot_score(turn=turn) or {}
                scores = {int(position): float(score) for position, score in offered.items()}
                if not all(at in positions and math.isfinite(scores[at]) for at in scores):
                    raise ValueError("scores must be finite, and keyed by product position")
                add(scores)

    def usage(self) -> Usage:
        prompt = completion = 0
        for name, hooks in self._hooks.items():
            with self._isolated(name):
                spent = hooks.copilot_usage() or Usage()
                if min(spent) < 0:
                    raise ValueError("token counts cannot be negative")
                prompt, completion = prompt + int(spent[0]), completion + int(spent[1])
        return Usage(prompt, completion)

    @contextmanager
    def _isolated(self, name: str) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            self._faults[name] += 1
            expected = isinstance(error, CopilotError)
            log.warning(
                "plugin %s was skipped on this turn: %s", name, error, exc_info=not expected
            )
