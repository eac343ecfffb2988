"""Offer a store to an AI assistant, as MCP tools over stdio."""

import asyncio
from argparse import ArgumentParser, Namespace
from collections.abc import Callable

from shopping_copilot.hooks import hookimpl

from ..catalog.live import LiveCatalog
from ..catalog.watcher import Watcher
from ..processes import main_process
from ..service import Service, check_storage
from .options import add_service_options, catalog_config, conversation_config


@hookimpl
def copilot_command(parser: ArgumentParser) -> Callable[[Namespace], None]:
    add_service_options(parser)
    return _run


def _run(arguments: Namespace) -> None:
    from ..tools import create_server

    catalog, conversations = catalog_config(arguments), conversation_config(arguments)
    asyncio.run(check_storage(conversations))
    with main_process() as folder, Watcher(catalog, folder).watching():
        create_server(Service(LiveCatalog(catalog, folder), conversations)).run()
