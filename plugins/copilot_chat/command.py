"""Talk to a store in the terminal."""

import io
import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable

from shopping_copilot import Store
from shopping_copilot.commands.options import add_agent_options, add_catalog_options, shop_from
from shopping_copilot.hooks import hookimpl

from .chat import Chat


@hookimpl
def copilot_command(parser: ArgumentParser) -> Callable[[Namespace], None]:
    parser.epilog = "With no --catalog, the demo store opens. In the chat, /help lists commands."
    parser.add_argument(
        "--json", action="store_true", help="print one JSON object for each line of input"
    )
    add_catalog_options(parser)
    add_agent_options(parser)
    return _run


def _run(arguments: Namespace) -> None:
    store = _open_store(arguments)
    chat = Chat(store)
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(
            encoding=None if sys.stdin.isatty() else "utf-8-sig", errors="replace"
        )
    if arguments.json:
        _talk_in_json(chat)
    else:
        from .terminal import talk

        talk(chat, arguments.catalog.name if arguments.catalog else "the demo store")


def _open_store(arguments: Namespace) -> Store:
    from copilot_eval.demo import demo_catalog

    shop = shop_from(arguments)
    catalog = arguments.catalog or demo_catalog()
    return Store(catalog, shop=shop, plugins=arguments.plugins, settings=dict(arguments.set))


def _talk_in_json(chat: Chat) -> None:
    for line in sys.stdin:
        answer = chat.answer(line)
        # Flushed, so that a program can wait for each answer before it writes the next line.
        print(json.dumps(answer.to_dict()), flush=True)
        if answer.ends:
            return
