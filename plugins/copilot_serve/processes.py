"""Ties the lives of helper processes and scratch files to that of the command."""

import multiprocessing
import os
import signal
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
    folder = tempfile.TemporaryDirectory(prefix="copilot-serve-")

    def clear_away() -> None:
        for child in multiprocessing.active_children():
            child.terminate()
        folder.cleanup()

    def stop(number: int, _: object) -> None:
        # An ordinary exit would wait for a build to end, or for the thread that reads stdin.
        clear_away()
        os._exit(0 if number == signal.SIGTERM else 128 + number)

    # uvicorn takes these over while it serves, and passes them on once its requests are done.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, stop)
    try:
        yield Path(folder.name)
    finally:
        clear_away()


def child_process() -> None:
    """Stop when the parent does. Orphans of a `kill -9` would hold the port against a restart."""
    if parent := multiprocessing.parent_process():
        start_logging()
        threading.Thread(target=_stop_after, args=(parent,), daemon=True).start()


def _stop_after(parent: multiprocessing.process.BaseProcess) -> None:
    parent.join()
    os.kill(os.getpid(), signal.SIGTERM)
