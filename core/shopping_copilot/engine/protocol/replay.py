"""Replays the dialogue against each candidate's card: who would have said exactly this?"""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from heapq import merge
from itertools import groupby, islice
from math import log
from typing import NamedTuple

from ..index import Index
from ..index.shelves import Row
from .cards import CARD_SIZE
from .quotes import Act, Quote
from .rules import OVERRIDE_TURNS, answer

Card = list[tuple[int, str]]

_FEWEST_SURVIVORS, _USUAL_SURVIVORS, _MOST_SURVIVORS = 12, 24, 80
_MOST_HOLDERS = 2000
_NEGLIGIBLE_NATS = 4.0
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
    templated = all(quote.templated for quote in quotes)
    survivors: list[Hypothesis] = []
    for row in _suspects(index, quotes) if templated else _loose_suspects(index, quotes):
        position = row[-1]
        start = Hypothesis(prior(position), position, index.shelves.card(row))
        if templated and _suffice(survivors, start.score, len(quotes)):
            break
        if ends := _play(start, quotes, shown.get(position, ())):
            survivors.append(max(ends))
    return sorted(survivors, key=lambda each: -each.score)[:_MOST_SURVIVORS]


def _suspects(index: Index, quotes: Sequence[Quote]) -> Iterable[Row]:
    """The most rated first. If entries were given, only the holders of the rarest need a look."""
    shelves, named = index.shelves, quotes[0].shelves
    given = [
        list(dict.fromkeys(entries[place] for entries in quote.readings))
        for quote in quotes
        for place in (0, -1)
        if () not in quote.readings
    ]
    if given:
        rarest = min(given, key=lambda either: sum(len(shelves.holders(each)) for each in either))
        lists = [shelves.rows_holding(shelf, entry) for shelf in named for entry in rarest]
    else:
        lists = [shelves.rows(shelf) for shelf in named]
    rows = merge(*lists, key=lambda row: (-index.rating_counts[row[-1]], row[-1]))
    required = [frozenset(either) for either in given]
    return (row for row, _ in groupby(rows) if not any(each.isdisjoint(row) for each in required))


def _loose_suspects(index: Index, quotes: Sequence[Quote]) -> Iterable[Row]:
    """Any entry may be in a loose sentence by chance, so each one's holders get a look."""
    shelves, named = index.shelves, quotes[0].shelves
    quoted = {entry for quote in quotes for entries in quote.readings for entry in entries}
    lists = [shelves.rows_holding(shelf, entry) for shelf in named for entry in sorted(quoted)]
    holding = dict.fromkeys(row for rows in lists for row in islice(rows, _MOST_HOLDERS))
    likeliest = sorted(holding, key=lambda row: -len(quoted.intersection(row[:CARD_SIZE])))
    popular = [row for shelf in named for row in islice(shelves.rows(shelf), _USUAL_SURVIVORS)]
    return dict.fromkeys(likeliest[: 2 * _MOST_SURVIVORS] + popular)


def _suffice(survivors: Sequence[Hypothesis], next_prior: float, turn: int) -> bool:
    """Early on, the improbable tail does not change the plan; later, twins must all be shown."""
    if turn >= min(OVERRIDE_TURNS) or len(survivors) < _FEWEST_SURVIVORS:
        return len(survivors) >= _MOST_SURVIVORS
    return len(survivors) >= _USUAL_SURVIVORS or next_prior < survivors[0].score - _NEGLIGIBLE_NATS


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
