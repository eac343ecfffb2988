import math

import pytest

from copilot_eval.agents.player import Response
from copilot_eval.catalog import CatalogFile
from copilot_eval.sessions import Session
from copilot_eval.shoppers.limits import Audience, Budget, Color, Offer, Refusal, Size
from copilot_eval.shoppers.storefront import StorefrontShopper
from shopping_copilot import Product, Variant


def listed(**details):
    return Offer(Product("p", "Coat", details=details))


@pytest.mark.parametrize(
    ("limit", "offer", "is_broken"),
    [
        (Budget(0, 20), Offer(Product("p", price=21)), True),
        (Budget(0, 20), Offer(Product("p", price=15), Variant(price=21)), True),
        (Budget(0, 20), listed(), False),
        (Color("blue"), listed(Colour="Red"), True),
        (Color("blue"), listed(Color="Navy"), False),
        (Color("blue"), listed(Color=["Red", "Blue"]), False),
        (Audience("men"), listed(Department="Women's"), True),
        (Audience("men"), listed(Department="Unisex"), False),
        (Size("M"), Offer(Product("p"), Variant({"Size": "L"})), True),
        (Size("M"), Offer(Product("p"), Variant({"Size": "Medium"})), False),
        (Refusal("leather"), listed(Material="Genuine Leather"), True),
        (Refusal("leather"), listed(Material="Faux Leather"), False),
    ],
)
def test_only_a_plain_contradiction_breaks_a_limit(limit, offer, is_broken):
    assert limit.is_broken_by(offer) == is_broken


def test_suggested_price_ranges_are_read():
    answers = ["Under $25", "$25 to $1,000.50", "Over $50", "Any"]
    assert list(map(Budget.read, answers)) == [(0, 25), (25, 1000.5), (50, math.inf), None]


@pytest.fixture
def shopper(write_catalog):
    coat = {"title": "Coat", "categories": ["Coats"], "features": ["Hooded"]}
    rows = [{**coat, "price": 40, "details": {"Color": "Red"}}, {**coat, "price": 90}]
    return StorefrontShopper(Session("s", "browsing", "p0", {}), CatalogFile(write_catalog(rows)))


def test_the_shopper_taps_what_is_true_and_then_holds_the_page_to_it(shopper):
    page = Response(products=("p1", "p0"), variants=(None, None))
    assert shopper.say(1, Response()) == "I'm looking for coats"
    assert shopper.say(2, Response(asked="color", answers=("Blue", "Red"))) == "Red"
    assert not shopper.complaints(page)
    assert (
        shopper.say(3, Response(asked="budget", answers=("Over $50", "Under $50"))) == "Under $50"
    )
    assert shopper.complaints(page) == (("breach", 'p1 breaks "under 50"'),)


def test_the_shopper_reports_a_question_that_it_cannot_answer(shopper):
    question = Response(asked="lining", answers=("Fleece", "Satin"))
    assert shopper.complaints(question) == (("unanswerable", "lining"),)
    assert shopper.say(2, question) == "No preference"


def test_the_demo_storefront_finds_targets_and_breaks_no_limit(result_of):
    result = result_of("eval", "--mode", "storefront", "--count", 60)
    assert (result["limit_breaches"], result["breaches"], result["faults"]) == (0, [], {})
    assert result["top_three_rate"] > 0.9


def test_breaches_are_seen_when_the_agent_ignores_limits(result_of):
    result = result_of("eval", "--mode", "storefront", "--count", 60, "--set", "constraints=off")
    assert result["limit_breaches"] == len(result["breaches"]) > 0
