"""Turns a missing library into advice."""

from collections.abc import Iterator
from contextlib import contextmanager

from shopping_copilot import CopilotError


@contextmanager
def needing_build_extra(task: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise CopilotError(
            f'{task} needs {error.name}. Install the "build" extra of shopping-copilot: '
            'in its checkout, pip install ".[build]"'
        ) from None
