"""Sessions whose shoppers want something other than the protocol would derive."""

from collections import defaultdict
from dataclasses import replace
from random import Random

from shopping_copilot.engine.product import Product
from shopping_copilot.engine.protocol.cards import CARD_SIZE, ENTRY_LENGTH, Card, card_of, shelf_of

from ..drawing import target_weights
from ..sessions import Session
from ..workload import Workload


def same_goals(workload: Workload, seed: int) -> list[Session]:
    return workload.sessions


def differing_cards(workload: Workload, seed: int) -> list[Session]:
    """Each card holds lines picked from anywhere in the listing, in any order."""
    return [
        replace(
            session,
            card=_other_card(workload.catalog.product(session.target), session.chance(seed)),
        )
        for session in workload.sessions
        if not session.script
    ]


def new_target(workload: Workload, seed: int) -> list[Session]:
    """The override sessions, wanting at first another product of the same shelf."""
    return _changed_minds(workload, seed, same_shelf=True)


def new_shelf(workload: Workload, seed: int) -> list[Session]:
    """The override sessions, wanting at first a product of another shelf."""
    return _changed_minds(workload, seed, same_shelf=False)


def _other_card(product: Product, random: Random) -> Card:
    details = [f"{name}: {value}" for name, value in product.details.items() if value]
    lines = [" ".join(line.split())[:ENTRY_LENGTH] for line in (*product.features, *details)]
    choices = list(dict.fromkeys(filter(None, lines))) or card_of(product).hard
    entries = random.sample(choices, min(CARD_SIZE, len(choices)))
    return Card(tuple(entries[:2]), tuple(entries[2:]))


def _changed_minds(workload: Workload, seed: int, same_shelf: bool) -> list[Session]:
    index = workload.catalog.index
    weights = target_weights(index, "popular")
    shelves = defaultdict(list)
    for position, product in enumerate(workload.catalog.products()):
        shelves[shelf_of(product.categories)].append(position)

    sessions = []
    for session in workload.sessions:
        if session.scenario != "intent_override" or not session.follows_from_target:
            continue
        random, target = session.chance(seed), workload.catalog.position(session.target)
        own = shelf_of(index.product(target).categories)
        names = [own] if same_shelf else [name for name in shelves if name != own]
        others = [position for name in names for position in shelves[name] if position != target]
        if others:
            (former,) = random.choices(others, [weights[position] for position in others])
            sessions.append(replace(session, former_target=index.ids[former]))
    return sessions
