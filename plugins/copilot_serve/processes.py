"""Ties the lives of helper processes and scratch files to that of the command."""

import multiprocessing
import os
import signal
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .logs import start_logging


@contextmanager
def main_process() -> Iterator[Path]:
    """Gives a folder to share with child processes. Neither it nor they outlast the block."""
    start_logging()
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    with tempfile.TemporaryDirectory(prefix="copilot-serve-") as folder:
        try:
            yield Path(folder)
        finally:
            for child in multiprocessing.active_children():
                child.terminate()


def child_process() -> None:
    """Stop when the parent does. Orphans of a `kill -9` would hold the port against a restart."""
    if parent := multiprocessing.parent_process():
        start_logging()
        threading.Thread(target=_stop_after, args=(parent,), daemon=True).start()


def _stop_after(parent: multiprocessing.process.BaseProcess) -> None:
    parent.join()
    os.kill(os.getpid(), signal.SIGTERM)
