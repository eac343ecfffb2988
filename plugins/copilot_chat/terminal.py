"""The conversation as a person sees it: a prompt, or a transcript when the input is piped."""

import io
import sys
from collections.abc import Iterator
from contextlib import suppress

from rich.console import Console
from rich.padding import Padding

from . import views
from .chat import COMMANDS, Chat

_PROMPT = "> "
_WIDEST = 120


def talk(chat: Chat, store_name: str) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    console = Console()
    console.print(views.welcome(store_name, chat.store.index))
    for line in _typed(chat) if sys.stdin.isatty() else _piped(console):
        listed = chat.reply.products
        answer = chat.answer(line)
        # An answer about a product would scroll away if the same page were printed under it.
        view = views.answer(answer, with_products=answer.reply.products != listed)
        console.print(Padding(view, (1, 0), expand=False), width=min(console.width, _WIDEST))
        if answer.ends:
            return


def _typed(chat: Chat) -> Iterator[str]:
    _complete_on_tab(chat)
    try:
        while True:
            if line := input(_PROMPT).strip():
                yield line
    except EOFError:
        print()


def _piped(console: Console) -> Iterator[str]:
    for line in filter(str.strip, sys.stdin):
        console.print(views.plain(_PROMPT + line.strip(), "bold"))
        yield line


def _complete_on_tab(chat: Chat) -> None:
    """Importing readline also gives `input` its history and editing keys. Windows has none."""

    def complete(start: str, number: int) -> str | None:
        answers = chat.reply.question.answers if chat.reply.question else ()
        drops = [f"/drop {wish.label}" for wish in chat.reply.constraints]
        choices = [*COMMANDS, *drops] if start.startswith("/") else answers
        fitting = [views.plain(each).plain for each in choices]
        fitting = [each for each in fitting if each.lower().startswith(start.lower())]
        return fitting[number] if number < len(fitting) else None

    with suppress(ImportError):
        import readline

        readline.set_completer_delims("")
        readline.set_completer(complete)
        readline.parse_and_bind("tab: complete")
