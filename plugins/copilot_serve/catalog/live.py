"""A worker's view of the catalog: always the newest version that the watcher has passed."""

import gc
import threading
import time
from pathlib import Path

from shopping_copilot import Store
from shopping_copilot.engine.errors import FileError

from ..config import CatalogConfig
from ..logs import log
from .verdict import Verdict, stamp

_POLL_SECONDS = 0.1
_PATIENCE_SECONDS = 10


class LiveCatalog:
    store: Store
    """Replaced whole on a change. Take it once for a request, and the request sees one version."""

    def __init__(self, config: CatalogConfig, folder: Path) -> None:
        self._config, self._folder = config, folder
        self._opened: Verdict | None = None
        self._refusal: str | None = None
        self._failure: str | None = None
        # A worker that replaces a dead one while the file is bad leaves the serving to the rest.
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while not self._catch_up():
            if time.monotonic() > deadline:
                raise FileError(config.path, "changed after it was checked, so it was not opened")
            time.sleep(_POLL_SECONDS)
        threading.Thread(target=self._follow, daemon=True).start()

    @property
    def problem(self) -> str | None:
        """Why `store` is older than the file."""
        return self._refusal or self._failure

    def _follow(self) -> None:
        while self._folder.exists():
            try:
                if self._catch_up():
                    gc.collect()  # Cycles would keep the old version's files mapped, and on disk.
            except Exception as error:
                self._failure = f"a worker could not open the new catalog: {error}"
                log.error(self._failure)
            time.sleep(_POLL_SECONDS)

    def _catch_up(self) -> bool:
        """Open the accepted version, if it is new and the file still holds it."""
        verdict = Verdict.read(self._folder)
        self._refusal = verdict.problem
        if verdict.problem or verdict == self._opened or not self._on_disk(verdict):
            return False
        self._opened = verdict
        store = self._config.open()
        if not self._on_disk(verdict):
            return False
        self.store, self._failure = store, None
        return True

    def _on_disk(self, verdict: Verdict) -> bool:
        return stamp(self._config.path) == verdict.accepted
