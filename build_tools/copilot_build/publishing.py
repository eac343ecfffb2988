"""Builds an artefact only if there is no sound one, and lets nobody see it half made."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from copilot_vectors.artefact import Artefact, Facts
from shopping_copilot.engine.errors import FileError

from .progress import say


def ensure(
    folder: Path,
    expected: Facts,
    build: Callable[[Path], Facts],
    job: str,
    tidy: Callable[[], None] = lambda: None,
) -> Artefact:
    """`build` fills an empty folder and returns more facts; `tidy` runs once that is in place.

    Processes that name the same `job` take turns.
    """
    with suppress(FileError):
        return Artefact.open(folder, expected)
    with _only_builder(folder.with_name(f"{job}.lock")):
        try:
            return Artefact.open(folder, expected)  # Whoever held the lock may have built it.
        except FileError as error:
            if folder.exists():
                say(f"Cannot use {error}. Building it again.")
        draft = folder.with_name(f"{job}.draft")
        remove(draft)
        draft.mkdir()
        try:
            Artefact.seal(draft, {**expected, **build(draft)})
            _publish(draft, folder, expected)
        finally:
            remove(draft)
        tidy()
    return Artefact.open(folder, expected)


def remove(folder: Path) -> None:
    with suppress(FileNotFoundError):
        shutil.rmtree(folder)


def _publish(draft: Path, folder: Path, expected: Facts) -> None:
    try:
        Artefact.open(folder, expected)  # Another job, on a copy of the catalog, got there first.
    except FileError:
        remove(folder)
        draft.rename(folder)


@contextmanager
def _only_builder(path: Path) -> Iterator[None]:
    folder, lock = path.parent, FileLock(path)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock.acquire(blocking=False)
    except Timeout:
        say(f"Waiting for another build in {folder}")
        lock.acquire()
    except OSError as error:
        raise FileError(folder, f"cannot build here: {error.strerror}") from None
    try:
        yield
    finally:
        lock.release()
