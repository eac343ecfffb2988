"""Builds what a catalog needs in a process of its own, which holds up no request."""

import multiprocessing
import signal
from multiprocessing.connection import Connection
from typing import NamedTuple

from shopping_copilot.catalogs import open_index
from shopping_copilot.engine.errors import CopilotError, FileError

from ..config import CatalogConfig
from ..processes import child_process


class Built(NamedTuple):
    products: int
    expires: float | None


def build(config: CatalogConfig, serving: int) -> Built:
    """Put the index and the plugins' artefacts in the cache.

    Raises CopilotError unless the catalog is fit to replace one of `serving` products.
    """
    context = multiprocessing.get_context("spawn")
    receiver, sender = context.Pipe(duplex=False)
    builder = context.Process(target=_report, args=(sender, config, serving))
    with sender:
        builder.start()
    try:
        with receiver:
            outcome: Built | str = receiver.recv()
    except EOFError:
        raise FileError(config.path, "the process that was reading it died") from None
    finally:
        builder.join()
    if isinstance(outcome, str):
        raise CopilotError(outcome)
    return outcome


def _report(sender: Connection, config: CatalogConfig, serving: int) -> None:
    child_process()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle.
    try:
        sender.send(_build(config, serving))
    except (CopilotError, OSError) as error:
        sender.send(str(error))


def _build(config: CatalogConfig, serving: int) -> Built:
    index = open_index(config.path, config.shop)
    products = len(index)
    if 100 * (serving - products) > config.max_shrink_percent * serving:
        advice = "If that is meant, restart the server or raise --max-shrink"
        raise FileError(config.path, f"shrank from {serving:,} products to {products:,}. {advice}")
    config.open()
    return Built(products, index.notes.get("expires"))
