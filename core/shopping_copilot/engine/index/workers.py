"""Spreads a build over the cores, where processes can safely be forked."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from itertools import chain, islice
from typing import Any, TypeVar

_Task = TypeVar("_Task")
_Result = TypeVar("_Result")

_MOST_WORKERS = 4
_FEWEST_TASKS = 3

_work: Callable[[Any], Any]


def spread(work: Callable[[_Task], _Result], tasks: Iterable[_Task]) -> Iterator[_Result]:
    """Like `map`, with only a few tasks in memory at a time."""
    tasks = iter(tasks)
    first = list(islice(tasks, _FEWEST_TASKS))
    workers = _usable_cores()
    pool = _pool(work, workers) if workers > 1 and len(first) == _FEWEST_TASKS else None
    if pool is None:
        yield from map(work, chain(first, tasks))
        return
    try:
        running: deque[Future[_Result]] = deque()
        for task in chain(first, tasks):
            running.append(pool.submit(_run, task))
            if len(running) > 2 * workers:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


def _usable_cores() -> int:
    """Forking is unsafe beside threads and off Linux; spawning would rerun the caller's script."""
    if sys.platform != "linux" or threading.active_count() > 1:
        return 1
    if multiprocessing.current_process().daemon:
        return 1
    return min(_MOST_WORKERS, len(os.sched_getaffinity(0)))


def _pool(work: Callable[[Any], Any], workers: int) -> ProcessPoolExecutor | None:
    try:
        return ProcessPoolExecutor(workers, multiprocessing.get_context("fork"), _start, (work,))
    except (OSError, NotImplementedError):  # Some sandboxes have no semaphores.
        return None


def _start(work: Callable[[Any], Any]) -> None:
    global _work
    _work = work
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _run(task: Any) -> Any:
    return _work(task)
