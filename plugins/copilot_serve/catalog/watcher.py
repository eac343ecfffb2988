"""Notices a changed catalog, builds what it needs, and decides whether it may be served."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from shopping_copilot import CopilotError

from ..config import CatalogConfig
from ..logs import log
from .builder import build
from .verdict import Verdict, stamp


class Watcher:
    def __init__(self, config: CatalogConfig, folder: Path) -> None:
        """Raises CopilotError if the catalog cannot be served as it stands."""
        self._config, self._folder = config, folder
        self._judged = stamp(config.path)
        self.verdict = Verdict(self._judged, *build(config, serving=0))
        self.verdict.publish(folder)

    @contextmanager
    def watching(self) -> Iterator[None]:
        stopped = threading.Event()
        threading.Thread(target=self._watch, args=(stopped,), daemon=True).start()
        try:
            yield
        finally:
            stopped.set()

    def _watch(self, stopped: threading.Event) -> None:
        seen = self._judged
        while not stopped.wait(self._config.poll_seconds):
            earlier, seen = seen, stamp(self._config.path)
            # A file that differs between two looks is still being written.
            if seen == earlier and (seen != self._judged or self._has_expired()):
                verdict = self._judge(seen)
                if stamp(self._config.path) == seen and not stopped.is_set():
                    self._judged = seen
                    self._announce(verdict)

    def _has_expired(self) -> bool:
        expires = self.verdict.expires
        return expires is not None and time.time() > expires and not self.verdict.problem

    def _judge(self, version: str) -> Verdict:
        try:
            return Verdict(version, *build(self._config, self.verdict.products))
        except (CopilotError, OSError) as error:
            return replace(self.verdict, problem=str(error))

    def _announce(self, verdict: Verdict) -> None:
        if verdict.problem:
            log.error("catalog refused, and the last good one still serves: %s", verdict.problem)
        else:
            log.info("catalog changed: %s products", f"{verdict.products:,}")
        self.verdict = verdict
        verdict.publish(self._folder)
