"""Draws answers for the terminal."""

import re
from collections.abc import Iterable, Iterator, Sequence

from rich.console import Group, RenderableType, group
from rich.style import Style
from rich.table import Column, Table
from rich.text import Text

from shopping_copilot import Explanation, Match, Product, Reply
from shopping_copilot.engine.index import Index

from .chat import Answer

# Control codes, overrides of the writing direction, and halves of surrogate pairs.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_SYMBOLS = {"USD": "$", "EUR": "€", "GBP": "£"}
_EXAMPLE_KINDS = 5
_BAR_WIDTH = 10


def plain(text: str, style: str = "") -> Text:
    """Text from a shopper or a catalog, which must not act as markup or as terminal codes."""
    return Text(_UNSAFE.sub(" ", text), style)


def welcome(store_name: str, index: Index) -> RenderableType:
    stock = f"{len(index):,} product{'s' * (len(index) != 1)}"
    if kinds := index.kinds[:_EXAMPLE_KINDS]:
        stock += f", including {', '.join(kinds)}"
    return Group(
        plain(f"Welcome to {store_name}", "bold"),
        plain(f"{stock}."),
        Text("Say what you are looking for, in your own words. /help lists the commands.\n", "dim"),
    )


@group()
def listing(reply: Reply, page: Sequence[str]) -> Iterator[RenderableType]:
    """A product that was chosen from the page keeps the number that it has there."""
    table = Table.grid(
        Column(justify="right", style="dim", min_width=2),
        Column(overflow="fold"),
        Column(justify="right", style="green", no_wrap=True),
        padding=(0, 2),
    )
    for match in reply.products:
        number = page.index(match.product.id) + 1
        lines = [plain(_name(match.product), "bold"), _facts(match), _link(match.url)]
        table.add_row(str(number), Text("\n").join(filter(None, lines)), plain(_price(match)))
    yield table
    if reply.has_more and len(reply.products) == len(page):
        yield Text("    /more shows the next page", "dim")


@group()
def answer(answer: Answer) -> Iterator[RenderableType]:
    reply = answer.reply
    if reply.constraints and not answer.is_notice:
        yield _labelled("Looking for", [wish.label for wish in reply.constraints], "magenta")
    yield from _message(reply)
    if answer.explanation:
        yield from _explanation(answer.explanation)


def _message(reply: Reply) -> Iterator[Text]:
    question = reply.question
    statement = reply.message.removesuffix(question.text if question else "")
    yield from map(plain, statement.strip().splitlines())
    if question:
        yield plain(question.text, "bold cyan")
        if question.answers:
            yield _labelled("For example", question.answers, "cyan")


def _labelled(label: str, items: Iterable[str], style: str) -> Text:
    joined = Text(" · ").join(plain(item, style) for item in items)
    return Text.assemble((f"{label}: ", "dim"), joined)


def _facts(match: Match) -> Text:
    product, variant = match.product, match.variant
    facts = []
    if product.rating and product.rating_count:
        facts.append(plain(f"★ {product.rating:.1f} ({product.rating_count:,})", "yellow"))
    if variant:
        facts += [plain(f"{name}: {value}") for name, value in variant.options.items()]
        if not variant.in_stock:
            facts.append(plain("sold out", "red"))
    facts += [plain(reason, "dim") for reason in match.reasons]
    return Text(" · ").join(facts)


def _link(url: str) -> Text:
    """Marked as a link, so that it can be clicked even when it is folded over two lines."""
    text = plain(url, "blue")
    if url.startswith(("https://", "http://")):
        text.stylize(Style(link=text.plain))
    return text


def _name(product: Product) -> str:
    return product.title or " ".join([product.brand, *product.categories[-1:], product.id]).strip()


def _price(match: Match) -> str:
    if match.price is None:
        return ""
    if symbol := _SYMBOLS.get(match.currency):
        return f"{symbol}{match.price:,.2f}"
    return f"{match.price:,.2f} {match.currency}".strip()


def _explanation(explanation: Explanation) -> Iterator[RenderableType]:
    evidence = [(f"{kind}: {label}", value) for kind, label, value in explanation.evidence]
    leaders = [(_name(product), value) for product, value in explanation.leaders]
    questions = sorted(explanation.question_values.items(), key=lambda item: -item[1])
    yield from _chart("Evidence, and confidence in it", evidence, ".0%")
    yield from _chart("Likeliest products", leaders, ".1%")
    yield from _chart("What each question is worth", questions, ".3f")


def _chart(
    heading: str, rows: Sequence[tuple[str, float]], number_format: str
) -> Iterator[RenderableType]:
    yield Text(f"\n{heading}", "bold")
    if not rows:
        yield Text("None yet.", "dim")
        return
    table = Table.grid(
        Column(justify="right", min_width=6),
        Column(style="cyan", min_width=_BAR_WIDTH),
        Column(overflow="fold"),
        padding=(0, 1),
    )
    longest = max(value for _, value in rows) or 1
    for label, value in rows:
        bar = "━" * round(_BAR_WIDTH * max(value, 0) / longest)
        table.add_row(format(value, number_format), bar, plain(label))
    yield table
