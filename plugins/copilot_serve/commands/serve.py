"""Serve a store over HTTP, with a chat page and a widget."""

import os
import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable

from shopping_copilot.hooks import hookimpl

from ..config import WebConfig
from ..processes import main_process
from .options import add_service_options, catalog_config, conversation_config, whole_number

_ORIGIN = re.compile(r"\*|https?://([a-z0-9._-]+|\[[0-9a-f:]+\])(:\d+)?")


@hookimpl
def copilot_command(parser: ArgumentParser) -> Callable[[Namespace], None]:
    group = parser.add_argument_group("server")
    group.add_argument(
        "--host", default="127.0.0.1", help="address to listen on (default: %(default)s)"
    )
    group.add_argument(
        "--port",
        type=whole_number(0, 65535),
        default=8000,
        metavar="N",
        help="0 takes any free one (default: %(default)s)",
    )
    group.add_argument(
        "--workers",
        type=whole_number(1, 256),
        default=1,
        metavar="N",
        help="processes, which share one mapped index (default: %(default)s)",
    )
    group.add_argument(
        "--allow-origin",
        type=_origin,
        action="append",
        default=[],
        metavar="ORIGIN",
        help="a site that may embed the widget or call the API; may be repeated",
    )
    group.add_argument(
        "--rate-limit",
        type=whole_number(0, 10**9),
        default=120,
        metavar="N",
        help="requests a minute from one address to one worker; 0 lifts it (default: %(default)s)",
    )
    group.add_argument(
        "--trust-proxy",
        action="append",
        default=[],
        metavar="ADDRESS",
        help="a proxy or network whose X-Forwarded-For is believed; may be repeated",
    )
    group.add_argument(
        "--root-path", default="", metavar="PATH", help="the prefix that a proxy strips"
    )
    add_service_options(parser)
    return _run


def _run(arguments: Namespace) -> None:
    web = WebConfig(
        host=arguments.host,
        port=arguments.port,
        workers=arguments.workers,
        allowed_origins=arguments.allow_origin,
        requests_per_minute=arguments.rate_limit,
        trusted_proxies=arguments.trust_proxy,
        root_path=arguments.root_path.rstrip("/"),
    )
    with main_process() as folder:
        # Workers pool their metrics there. The library reads this when it is first imported.
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = str(folder)
        from ..web.server import serve

        serve(catalog_config(arguments), conversation_config(arguments), web, folder)


def _origin(text: str) -> str:
    """As a browser writes it in the Origin header."""
    origin = text.lower().rstrip("/")
    if not _ORIGIN.fullmatch(origin):
        raise ArgumentTypeError(f"expected an origin such as https://shop.example, not {text!r}")
    return origin.removesuffix(":443" if origin.startswith("https:") else ":80")
