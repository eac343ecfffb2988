"""What the parser makes of a message, as the chips of a reply show it."""

import pytest


@pytest.fixture
def chips(small_store, talk):
    def read(*messages, kind=None):
        found = talk(small_store, *messages).constraints
        return [each.label for each in found if kind in (None, each.kind)]

    return read


@pytest.mark.parametrize(
    ("words", "budget"),
    [
        ("under $50", "up to 50"),
        ("below fifty bucks", "up to 50"),
        ("no more than €1,200", "up to 1,200"),
        ("I'd rather not go above twenty-five dollars", "up to 25"),
        ("75 tops", "up to 75"),
        ("19,99 € or less", "up to 19.99"),
        ("my budget is a hundred and ten", "up to 110"),
        ("over $100", "from 100"),
        ("no less than 30 dollars", "from 30"),
        ("between 20 and 40", "20 to 40"),
        ("$20-$40", "20 to 40"),
        ("around 60", "around 60"),
        ("25ish", "around 25"),
        ("thirty and change", "around 30"),
        ("sixty-something", "around 60"),
        ("a bit over a hundred dollars", "around 100"),
        ("somewhere in the twenties", "20 to 30"),
    ],
)
def test_budgets(chips, words, budget):
    assert chips(f"a jacket, {words}", kind="budget") == [budget]


@pytest.mark.parametrize(
    "words",
    ["under 30 inches", "for kids under 5", "up to 200 m", "size 38", "about 2 pounds", "over one"],
)
def test_other_numbers_are_not_prices(chips, words):
    assert chips(f"a jacket, {words}", kind="budget") == []


@pytest.mark.parametrize(
    ("words", "refused"),
    [
        ("without a hood", ["no hood"]),
        ("I don't want leather", ["no leather"]),
        ("no leather or nylon", ["no leather", "no nylon"]),
        ("no stripes, mesh or leather", ["no stripes", "no mesh", "no leather"]),
        ("anything but black", ["not black"]),
        ("lead and nickel free", ["no lead", "no nickel"]),
        ("no hood, and waterproof", ["no hood"]),
        ("not only waterproof", []),
        ("I don't mind leather", []),
        ("with free shipping", []),
    ],
)
def test_the_scope_of_a_refusal(chips, words, refused):
    assert chips(f"a jacket, {words}", kind="refusal") == refused


def test_a_refusal_stops_before_the_product(chips):
    assert sorted(chips("not black jacket")) == ["jacket", "not black"]


@pytest.mark.parametrize(
    "words",
    [
        "No preference, you pick.",
        "Those aren't quite what I was hoping for.",
        "I can't think of anything else, sorry!",
        "show me more",
        "thanks, that's all",
        "hello there",
        "",
        "🙂🙂",
    ],
)
def test_talk_about_the_conversation_adds_nothing(chips, words):
    assert chips("silk scarf", words) == chips("silk scarf")


def test_a_real_word_is_never_corrected(chips):
    assert chips("a scarf, sulk") == ["scarf"]
    assert chips("a scarf, sillk") == ["scarf", "silk"]


def test_a_refusal_takes_back_a_wish_and_a_wish_a_refusal(chips):
    assert chips("leather jacket", "no leather") == ["jacket", "no leather"]
    assert chips("a jacket, no leather", "leather is fine after all") == ["jacket", "leather"]


def test_what_is_overridden_stays_only_while_it_agrees(chips):
    override = "Actually, ignore my earlier preference. What I need is: {}."

    assert "waterproof" in chips("waterproof jacket", override.format("helmet hood"))
    assert "waterproof" not in chips("waterproof jacket", override.format("leather"))


def test_a_part_is_not_a_new_product(chips):
    assert chips("a watch", "canvas strap", kind="product") == ["watch"]
    assert chips("a red t-shirt under $20", "I need a scarf") == ["scarf"]


def test_indifference_lifts_a_limit(chips):
    assert chips("red t-shirt", "any color is fine") == ["t shirt"]
    assert chips("a jacket under $50", "forget the budget") == ["jacket"]


def test_starting_over(chips):
    assert chips("red t-shirt", "start over") == []


@pytest.mark.parametrize(
    ("message", "kind", "labels"),
    [
        ("a hands free wallet", "refusal", []),
        (
            "a ring free from lead, nickel and cadmium",
            "refusal",
            ["no lead", "no nickel", "no cadmium"],
        ),
        ("I'm looking for a male to female cable", "audience", []),
        ("a cap for my six-year-old", "audience", ["for boys or girls"]),
        ("a cap for my 9 year old son", "audience", ["for boys"]),
        ("a cap for my 30 year old son", "audience", ["for men or boys"]),
        ("a 12 year old whisky", "audience", []),
        ("a navy blue jacket", "color", ["navy"]),
        ("a jacket leather", "product", ["jacket"]),
    ],
)
def test_set_phrases(chips, message, kind, labels):
    assert chips(message, kind=kind) == labels
