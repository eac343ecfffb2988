"""Notices a changed catalog, builds what it needs, and decides whether it may be served."""

import multiprocessing
import threading
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from shopping_copilot.catalogs import open_index
from shopping_copilot.engine.errors import CopilotError, FileError

from ..config import CatalogConfig
from ..logs import log
from ..processes import child_process
from .verdict import Verdict, stamp


class Watcher:
    def __init__(self, config: CatalogConfig, folder: Path) -> None:
        """Raises CopilotError if the catalog cannot be served as it stands."""
        self._config, self._folder = config, folder
        self._judged = stamp(config.path)
        self.verdict = Verdict(self._judged, _prepare_apart(config, serving=0))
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
            if seen == earlier and seen != self._judged:
                verdict = self._judge(seen)
                if stamp(self._config.path) == seen and not stopped.is_set():
                    self._judged = seen
                    self._announce(verdict)

    def _judge(self, version: str) -> Verdict:
        try:
            return Verdict(version, _prepare_apart(self._config, self.verdict.products))
        except Exception as error:  # No file, however odd, may end the watch.
            problem = str(error) if isinstance(error, CopilotError) else repr(error)
            return replace(self.verdict, problem=problem)

    def _announce(self, verdict: Verdict) -> None:
        if verdict.problem:
            log.error("catalog refused, and the last good one still serves: %s", verdict.problem)
        else:
            log.info("catalog changed: %s products", f"{verdict.products:,}")
        self.verdict = verdict
        verdict.publish(self._folder)


def _prepare_apart(config: CatalogConfig, serving: int) -> int:
    """In a process of its own, a build holds up no request and leaves no memory behind."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), child_process) as builder:
        return builder.submit(_prepare, config, serving).result()


def _prepare(config: CatalogConfig, serving: int) -> int:
    """Put the index and the plugins' artefacts in the cache, and count the products."""
    products = len(open_index(config.path, config.shop))
    if 100 * (serving - products) > config.max_shrink_percent * serving:
        advice = "If that is meant, restart the server or raise --max-shrink"
        raise FileError(config.path, f"shrank from {serving:,} products to {products:,}. {advice}")
    config.open()
    return products
