"""Replays the dialogue against each candidate's card: who would have said exactly this?"""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from math import log
from typing import NamedTuple

from ..index import Index
from ..index.shelves import Row
from .cards import CARD_SIZE
from .quotes import Act, Quote
from .rules import OVERRIDE_TURNS, answer

Card = list[tuple[int, str]]

_MOST_SURVIVORS = 100
_ENOUGH_SURVIVORS = 24
_NEGLIGIBLE_NATS = 5.0
_OPENER_NATS = {"buying": log(0.40), "browsing": log(0.45), "leaning": log(0.15)}
_DEFLECTION_NATS = log(0.05 / 0.45)


class Hypothesis(NamedTuple):
    score: float
    position: int
    card: Card
    told: tuple[int, ...] = ()
    waiting: bool = False
    """Whether an override is still to come, before which no hit counts."""
    may_deflect: bool = False


def replay(
    index: Index,
    quotes: Sequence[Quote],
    shown: Mapping[int, Collection[int]],
    prior: Callable[[int], float],
) -> list[Hypothesis]:
    """The likeliest survivors, best first. `shown` gives the turns on which each product was."""
    shelves = index.shelves
    rows = [row for shelf in quotes[0].shelves for row in shelves.rows(shelf)]
    for quote in quotes:
        if () not in quote.readings:
            firsts = {entries[0] for entries in quote.readings}
            rows = [row for row in rows if not firsts.isdisjoint(row[:CARD_SIZE])]
    if len(quotes[0].shelves) > 1:
        rows.sort(key=lambda row: -index.rating_counts[row[-1]])
    templated = all(quote.templated for quote in quotes)
    if not templated:
        quoted = {entry for quote in quotes for entries in quote.readings for entry in entries}
        rows.sort(key=lambda row: -len(quoted.intersection(row[:CARD_SIZE])))

    survivors: list[Hypothesis] = []
    for row in rows:
        position = row[-1]
        start = Hypothesis(prior(position), position, shelves.card(row))
        if len(survivors) >= _MOST_SURVIVORS and (templated or not _quotes_any(row, quotes)):
            break
        if templated and len(quotes) < 3 and len(survivors) >= _ENOUGH_SURVIVORS:
            if start.score < survivors[0].score - _NEGLIGIBLE_NATS or len(survivors) >= 40:
                break
        if ends := _play(start, quotes, shown.get(position, ())):
            survivors.append(max(ends))
    return sorted(survivors, key=lambda each: -each.score)[:_MOST_SURVIVORS]


def _quotes_any(row: Row, quotes: Sequence[Quote]) -> bool:
    return any((entry,) in quote.readings for quote in quotes for entry in row[:CARD_SIZE])


def _play(
    start: Hypothesis, quotes: Sequence[Quote], shown_on: Collection[int]
) -> list[Hypothesis]:
    live = [start]
    for turn, quote in enumerate(quotes, 1):
        live = [after for before in live for after in _step(before, quote, turn)]
        if turn in shown_on:
            live = [each for each in live if each.waiting]
    return live


def _step(before: Hypothesis, quote: Quote, turn: int) -> Iterator[Hypothesis]:
    score, position, card, told, waiting, may_deflect = before
    for act in quote.acts:
        said = _says(act, before, quote, turn)
        if said is None or said not in quote.readings:
            continue
        nats = quote.readings[said] + _OPENER_NATS.get(act, 0)
        yield Hypothesis(
            score + nats + (_DEFLECTION_NATS if act == "deflection" else 0),
            position,
            card,
            told if act == "leaning" else told + said,
            act == "leaning" or (waiting and act != "override"),
            act == "browsing" or (may_deflect and act == "nudge"),
        )


def _says(act: Act, before: Hypothesis, quote: Quote, turn: int) -> tuple[int, ...] | None:
    """The entries that this candidate's shopper gives by this act; None if they never would."""
    card = before.card
    match act:
        case "buying":
            return (card[0][0],) if card else None
        case "leaning":
            return (card[-1][0],) if card else None
        case "browsing":
            return ()
        case "override":
            due = quote.templated or (before.waiting and turn in OVERRIDE_TURNS)
            return (card[0][0],) if due and card else None
        case "answer":
            return answer(card, before.told, quote.asked) if quote.asked else None
        case "deflection":
            return () if quote.templated or before.may_deflect else None
    return () if quote.templated or not quote.asked else None
