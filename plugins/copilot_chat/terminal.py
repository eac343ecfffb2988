"""The conversation as a person sees it: a prompt, or a transcript when the input is piped."""

import io
import sys
from collections.abc import Iterator
from contextlib import suppress

from rich.console import Console

from shopping_copilot import Match

from . import views
from .chat import COMMANDS, Chat

_PROMPT = "> "
_WIDEST = 120


def talk(chat: Chat, store_name: str) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    console = Console()
    console.print(views.welcome(store_name, chat.store.index))
    on_screen: tuple[Match, ...] = ()
    for line in _typed(chat) if sys.stdin.isatty() else _piped(console):
        answer = chat.answer(line)
        products, width = answer.reply.products, min(console.width, _WIDEST)
        # A question about the page is answered without printing the page again.
        if products and products != on_screen:
            console.print("", views.listing(answer.reply, chat.page), width=width)
        if len(products) == len(chat.page):
            on_screen = products
        # What the store says comes last, so that it stays in sight beside the prompt.
        console.print("", views.answer(answer), "", width=width)
        if answer.ends:
            return


def _typed(chat: Chat) -> Iterator[str]:
    _complete_on_tab(chat)
    try:
        while True:
            if line := input(_PROMPT).strip():
                yield line
    except (EOFError, KeyboardInterrupt):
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
