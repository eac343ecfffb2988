"""Seeded random inputs, against what must always hold."""

import random

import pytest

from shopping_copilot import Agent
from shopping_copilot.engine.bits import Tally, bitset, members

PARTS = [
    *("jacket", "t-shirt", "boots", "watch", "cap", "tee", "leather", "red", "navy", "olive"),
    *("no", "not", "without", "non-", "free", "won't", "don't want", "or", "and", "but", "too"),
    *(
        "under",
        "over",
        "between",
        "$",
        "50",
        "1/0",
        "38",
        "0",
        "1,5",
        "9" * 30,
        "twenty",
        "hundred",
    ),
    *(
        "size",
        "XL",
        "in",
        "inch",
        "x",
        "for my son",
        "men's",
        "actually",
        "forget the",
        "instead of",
    ),
    *("the second one", "more like", "compare", "does it", "yes", "cheaper", "cheapest", "more"),
    *("#", "?", ",", ".", "!", "'", '"', "-", "/", "\n", "\0", "é", "ß", "½", "٣", "²", "猫", "🙂"),
    *("any color", "start over", "scratch that", "TB-38-NV", "number 0", "last", "shipping"),
]


def babble(dice):
    parts = dice.choices(PARTS, k=dice.randint(1, 7))
    return "".join(part + dice.choice(["", " ", " ", " "]) for part in parts)


@pytest.mark.parametrize("seed", range(8))
def test_any_conversation_keeps_its_limits_and_can_be_saved(boutique, seed):
    dice = random.Random(seed)
    conversation = boutique.start()
    for _ in range(150):
        message, restored = babble(dice), boutique.resume(conversation.save())
        reply = conversation.send(message)

        assert reply.message
        assert reply == restored.send(message)
        assert len({each.id for each in reply.constraints}) == len(reply.constraints)
        if budget := conversation.state.latest("budget"):
            prices = [match.price for match in reply.products if match.price is not None]
            high = float("inf") if budget.high is None else budget.high
            assert all((budget.low or 0) <= price <= high for price in prices)


def test_the_state_stays_small(small_store):
    dice, conversation = random.Random(0), small_store.start()
    nouns = ["cotton", "mesh", "rubber", "steel", "nylon", "silk", "wool", "metal", "canvas"]
    conversation.send("a jacket under $100")
    for _ in range(200):
        reply = conversation.send("with " + " ".join(dice.sample(nouns, 3)))

    assert len(conversation.save()) < 20_000
    assert {"jacket", "up to 100"} <= {each.label for each in reply.constraints}


def test_no_message_causes_a_fault_in_benchmark_mode(small_catalog):
    dice, agent = random.Random(0), Agent(small_catalog)
    openers = [
        "I'm looking for Tops T-Shirts, but I'm still exploring.",
        "tops t-shirts please",
        "",
    ]
    for session in range(60):
        for turn in range(1, 13):
            message = dice.choice(openers) + babble(dice) if turn == 1 else babble(dice)
            assert agent.respond(str(session), message, turn, 10)["recommendations"]

    assert not agent.faults


@pytest.mark.parametrize("seed", range(20))
def test_bit_sliced_arithmetic_agrees_with_lists(seed):
    dice = random.Random(seed)
    count = dice.randint(1, 200)
    first, second = ([dice.randrange(2 ** dice.randint(1, 9)) for _ in range(count)] for _ in "ab")
    chosen = sorted(dice.sample(range(count), dice.randint(1, count)))
    expected = [a + b * 3 // 2 for a, b in zip(first, second, strict=True)]
    total, within, floor = (
        Tally.of(first) + Tally.of(second).scaled(1.5),
        bitset(chosen),
        expected[0],
    )

    assert total.at(range(count)) == expected
    assert total.highest(within) == max(expected[at] for at in chosen)
    assert members(total.at_least(floor, within)) == [at for at in chosen if expected[at] >= floor]
    assert sorted(total.top(7, within)) == sorted(sorted(chosen, key=lambda at: -expected[at])[:7])
    offers = [(numbers[at], 1 << at) for numbers in (first, second) for at in range(count)]
    assert Tally.best_of(offers).at(range(count)) == list(map(max, first, second))
