"""Tells the user, on stderr, what a build is doing."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


@contextmanager
def progress(label: str, total: int) -> Iterator[Callable[[int], None]]:
    """Gives a function that counts work as done. A terminal gets a bar; a log, each tenth."""
    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    hidden = not console.is_interactive
    with Progress(*columns, console=console, redirect_stdout=False, disable=hidden) as bar:
        task, done = bar.add_task(label, total=total), 0

        def advance(steps: int) -> None:
            nonlocal done
            if hidden and (done + steps) * 10 // total > done * 10 // total:
                say(f"{label}: {done + steps:,} of {total:,}")
            done += steps
            bar.advance(task, steps)

        yield advance
