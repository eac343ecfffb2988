"""Logging to stderr that leaves out what shoppers wrote."""

import logging
import traceback
from typing import Any

from shopping_copilot import CopilotError

log = logging.getLogger("copilot_serve")


class DiscreetFormatter(logging.Formatter):
    """Gives an unexpected exception's type and place, since its text may quote a shopper."""

    def format(self, record: logging.LogRecord) -> str:
        if isinstance(record.args, tuple):
            record.args = tuple(map(_discreet, record.args))
        return super().format(record)

    def formatException(self, ei: Any) -> str:
        _, error, trace = ei
        return "".join(["Traceback:\n", *traceback.format_tb(trace), str(_discreet(error))])


def _discreet(value: object) -> object:
    is_unexpected = isinstance(value, BaseException) and not isinstance(value, CopilotError)
    return type(value).__name__ if is_unexpected else value


def start_logging() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(DiscreetFormatter("%(asctime)s %(levelname)s %(message)s"))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    log.setLevel(logging.INFO)
