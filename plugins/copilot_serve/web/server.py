"""Starts uvicorn: one socket, one catalog watcher, and any number of workers."""

import asyncio
import gc
import socket
from functools import partial
from pathlib import Path

import uvicorn
from starlette.types import ASGIApp
from uvicorn.supervisors import Multiprocess

from shopping_copilot import CopilotError

from ..catalog.live import LiveCatalog
from ..catalog.watcher import Watcher
from ..config import CatalogConfig, ConversationConfig, WebConfig
from ..logs import log
from ..processes import child_process
from ..service import Service, check_storage
from .app import create_app

_BACKLOG = 2048
# A turn makes many objects and next to no cycles.
_ALLOCATIONS_PER_COLLECTION = 10_000
_SHUTDOWN_SECONDS = 10
# Longer than a proxy's usual minute, so that it never reuses a connection as we close it.
_KEEP_ALIVE_SECONDS = 75
# A worker that is loading a model on a busy host answers late, and is not dead.
_WORKER_SILENCE_SECONDS = 60


def serve(
    catalog: CatalogConfig, conversations: ConversationConfig, web: WebConfig, folder: Path
) -> None:
    asyncio.run(check_storage(conversations))
    with _bind(web.host, web.port) as listener:
        watcher = Watcher(catalog, folder)
        config = uvicorn.Config(
            partial(_worker, catalog, conversations, web, folder),
            factory=True,
            workers=web.workers,
            root_path=web.root_path,
            forwarded_allow_ips=list(web.trusted_proxies),
            # A path holds a conversation's id, which is all that it takes to read it.
            access_log=False,
            log_config=None,
            server_header=False,
            ws="none",
            timeout_keep_alive=_KEEP_ALIVE_SECONDS,
            timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
            timeout_worker_healthcheck=_WORKER_SILENCE_SECONDS,
        )
        log.info("serving %s products at %s", f"{watcher.verdict.products:,}", _address(listener))
        with watcher.watching():
            if web.workers == 1:
                uvicorn.Server(config).run([listener])
            else:
                Multiprocess(config, [listener]).run()


def _worker(
    catalog: CatalogConfig, conversations: ConversationConfig, web: WebConfig, folder: Path
) -> ASGIApp:
    child_process()
    gc.freeze()  # Otherwise each full collection stalls requests to walk the imported libraries.
    gc.set_threshold(_ALLOCATIONS_PER_COLLECTION)
    try:
        return create_app(Service(LiveCatalog(catalog, folder), conversations), web)
    except CopilotError as error:
        raise SystemExit(f"copilot: {error}") from None


def _bind(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=_BACKLOG)
    except OSError as error:
        raise CopilotError(f"cannot listen on {host}, port {port}: {error.strerror}") from None


def _address(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
