import math
import re

import pytest

from shopping_copilot import Agent, CopilotError, Store
from shopping_copilot.engine.reply import Usage
from shopping_copilot.engine.stage import Guess
from shopping_copilot.hooks import hookimpl

MODES = ["benchmark", "storefront"]


class Toy:
    """A stage that returns what it was made with, or raises it. It keeps the turns it scores."""

    def __init__(self, guesses=None, scores=None, usage=None):
        self.guesses, self.scores, self.usage = guesses, scores, usage
        self.turns, self.leaders = [], []

    @hookimpl
    def copilot_interpret(self):
        return given(self.guesses)

    @hookimpl
    def copilot_score(self, turn):
        self.turns.append(turn)
        self.leaders.append(turn.top(1)[0].position)
        return given(self.scores)

    @hookimpl
    def copilot_usage(self):
        return given(self.usage)


def given(value):
    if isinstance(value, Exception):
        raise value
    return value


@pytest.fixture
def position(small_catalog):
    return Store(small_catalog).index.position


def respond(agent, message="a t-shirt"):
    agent.reset("session", {})
    return agent.respond("session", message, 1, 10)


def first(response):
    return response["recommendations"][0]["parent_asin"]


@pytest.mark.parametrize("mode", MODES)
def test_scores_reorder_the_products(install, small_catalog, position, mode):
    install("toy", Toy(scores={position("tee-red"): 30.0}))
    assert first(respond(Agent(small_catalog, mode))) != "tee-red"
    assert first(respond(Agent(small_catalog, mode, plugins=["toy"]))) == "tee-red"


def test_a_score_may_name_a_product_that_the_words_missed(install, small_catalog, position):
    install("toy", Toy(scores={position("loafer"): 30.0}))
    assert first(respond(Agent(small_catalog, plugins=["toy"]))) == "loafer"


def test_a_later_stage_sees_the_scores_of_an_earlier_one(install, small_catalog, position):
    earlier, later = Toy(scores={position("tee-red"): 30.0}), Toy()
    install("earlier", earlier)
    install("later", later)
    respond(Agent(small_catalog, plugins=["earlier", "later"]))
    assert earlier.leaders[-1] != later.leaders[-1] == position("tee-red")


def test_a_guess_reorders_and_never_eliminates(install, small_catalog):
    install("toy", Toy(guesses=[Guess("Pit zips", 1.0)]))
    plain, guided = (
        [match.product.id for match in Store(small_catalog, plugins=on).search("jacket").products]
        for on in ([], ["toy"])
    )
    assert plain[0] != guided[0] == "jacket-dear"
    assert set(guided) >= set(plain)


def test_a_stage_is_shown_wishes_apart_from_refusals_and_budgets(install, small_catalog):
    install("toy", toy := Toy())
    conversation = Store(small_catalog, plugins=["toy"]).start()
    conversation.send("a jacket under $200, no leather")
    conversation.send("for a monsoon")
    turn = toy.turns[-1]
    assert not re.search("leather|200", " ".join(turn.wishes))
    assert "jacket" in turn.wishes[0]
    assert (turn.message, turn.new_wish) == ("for a monsoon", turn.wishes[-1])
    assert (turn.refusals, turn.unread, turn.exact) == (("leather",), ("monsoon",), False)


def test_the_tokens_of_all_stages_are_added_up(install, small_catalog):
    install("one", Toy(usage=Usage(100, 7)))
    install("two", Toy(usage=Usage(20, 1)))
    response = respond(Agent(small_catalog, plugins=["one", "two"]))
    assert response["usage"] == {"prompt_tokens": 120, "completion_tokens": 8}


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize(
    "failure",
    [
        {"guesses": RuntimeError("broken")},
        {"guesses": [Guess("Pit zips", 0.9), Guess("Mesh back", 7)]},
        {"guesses": ["Pit zips"]},
        {"scores": RuntimeError("broken")},
        {"scores": {1: 30.0, 2: math.nan}},
        {"scores": {1: 30.0, 20: 1.0}},
        {"scores": {-1: 30.0}},
        {"scores": {"tee-red": 30.0}},
        {"scores": [30.0]},
        {"usage": RuntimeError("broken")},
        {"usage": Usage(-5, 0)},
    ],
    ids=str,
)
def test_a_stage_that_fails_is_skipped_logged_and_counted(
    install, small_catalog, position, caplog, mode, failure
):
    install("faulty", Toy(**failure))
    install("sound", Toy(scores={position("tee-black"): 9.0}, usage=Usage(3, 1)))
    agent = Agent(small_catalog, mode, plugins=["faulty", "sound"])
    assert respond(agent) == respond(Agent(small_catalog, mode, plugins=["sound"]))
    assert agent.faults == {"faulty": 1}
    assert "plugin faulty was skipped" in caplog.text


def test_a_stage_is_tried_again_on_the_next_turn(install, small_catalog, position):
    install("toy", toy := Toy(scores=RuntimeError("broken")))
    agent = Agent(small_catalog, plugins=["toy"])
    respond(agent)
    toy.scores = {position("loafer"): 30.0}
    assert first(agent.respond("session", "in brown", 2, 10)) == "loafer"
    assert agent.faults == {"toy": 1}


@pytest.mark.parametrize(("error", "traceback"), [(CopilotError, False), (RuntimeError, True)])
def test_only_an_unexpected_failure_logs_a_traceback(
    install, small_catalog, caplog, error, traceback
):
    install("toy", Toy(scores=error("out of order")))
    respond(Agent(small_catalog, plugins=["toy"]))
    assert "out of order" in caplog.text
    assert ("Traceback" in caplog.text) == traceback


def test_the_evaluator_prints_the_faults_of_a_stage(install, copilot, small_catalog):
    install("faulty", toy := Toy(scores=CopilotError("out of order")))
    status, printed, _ = copilot(
        "eval", "--catalog", small_catalog, "--count", 5, "--plugins", "faulty"
    )
    assert status == 0
    assert re.search(rf"(?i)faults?\b.*\b{len(toy.turns)}\b", printed)
