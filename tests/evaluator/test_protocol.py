"""The shoppers and the scoring, against transcripts and figures worked out from the protocol."""

from random import Random

import pytest

from copilot_eval.agents.baseline import WeakBaseline

SHIRT = {
    "title": "Blue oxford shirt",
    "features": ["100% Cotton", "Slim fit; tall", "Imported"],
    "categories": ["Clothing, Shoes & Jewelry", "Men", "Shirts"],
}
OPENER = "I'm looking for Men Shirts"


@pytest.fixture
def catalog(write_catalog):
    return write_catalog([SHIRT, *({"title": f"Hat {number}"} for number in range(1, 13))])


@pytest.fixture
def heard(catalog, write_sessions, write_agent, result_of):
    """What the shopper says to an agent that asks these questions, in rotation."""

    def play(session, *questions):
        agent = write_agent(f"""
            asked = {questions!r}[(turn - 1) % {len(questions)}]
            return {{"message": "", "ask_attribute": asked}}
        """)
        data = ["--catalog", catalog, "--dataset", write_sessions(session)]
        (details,) = result_of("eval", *data, "--agent", agent, option="--details")
        return [turn["shopper"] for turn in details["sessions"][0]["turns"]]

    return play


def test_a_buyer_gives_untold_entries_of_the_asked_kind(heard):
    assert heard(("p0", "buying"), "material", None, "brand", "nonsense", "other")[:6] == [
        f"{OPENER}. A key requirement is: cotton.",
        "For that, what matters is: 100% Cotton.",
        "Those options are not quite right yet. Ask me about one specific attribute.",
        "I don't have an additional preference for brand.",
        "For that, what matters is: color: blue; Slim fit; tall.",
        "I don't have an additional preference for other.",
    ]


def test_a_boundary_shopper_deflects_the_first_question_only(heard):
    said = heard(("p0", "boundary"), None, "color", "color")
    assert said[0] == f"{OPENER}, but I'm still exploring."
    assert said[2:4] == [
        "I don't have a preference for color; please use your judgment.",
        "For that, what matters is: color: blue.",
    ]
    assert len(said) == 10


def test_the_override_comes_on_the_turn_that_the_id_decides(heard):
    said = heard(("p0", "intent_override"), "style")
    turn = Random("s0\0intent_override").choice([3, 4])
    assert said[:2] == [f"{OPENER}. Slim fit; tall", "For that, what matters is: Slim fit; tall."]
    assert said[turn - 1] == "Actually, ignore my earlier preference. What I need is: cotton."


def test_a_given_card_and_behaviour_replace_the_derived_ones(heard):
    given = {
        "intent_card": {"hard_constraints": ["wool", "warm"], "soft_preferences": ["grey"]},
        "behavior": {"override": {"old_value": "silk", "new_value": "wool", "message": "Wool!"}},
    }
    assert heard(("p0", "intent_override", given), None, None, "other")[:4] == [
        f"{OPENER}. silk",
        "Those options are not quite right yet. Ask me about one specific attribute.",
        "Wool!",
        "For that, what matters is: warm; grey.",
    ]


def test_a_script_is_played_in_its_own_words(heard):
    script = {
        "opener": "A top",
        "change": {"turn": 4, "text": "No, a shirt"},
        "clues": [{"attribute": "color", "text": "Sky"}, {"attribute": "size", "text": "Tall"}],
        "shrugs": ["Meh", "Nope"],
    }
    said = heard(("p0", "intent_override", {"script": script}), "size", "size", "color", "other")
    assert said[:7] == ["A top", "Tall", "Meh", "No, a shirt", "Sky", "Nope", "Meh"]


def test_the_result_has_the_organisers_keys_and_arithmetic(
    catalog, write_sessions, write_agent, result_of
):
    agent = write_agent("""
        listed = ["unknown", " p1 ", {"parent_asin": "p1"}, *(f"p{n}" for n in range(2, 13))]
        usage = {"prompt_tokens": 3, "completion_tokens": -1}
        return {"message": "", "recommendations": listed, "usage": usage}
    """)
    late = {"script": {"opener": "Hi", "change": {"turn": 4, "text": "Hat"}}}
    dataset = write_sessions(("p3", "buying"), ("p11", "buying"), ("p1", "intent_override", late))
    result = result_of("eval", "--catalog", catalog, "--dataset", dataset, "--agent", agent)
    sessions = result.pop("sessions")
    assert result == {
        "sample_count": 3,
        "hit_rate_at_10": 0.666667,
        "mrr": 0.444444,
        "mttc": 5.333333,
        "efficiency": 0.566667,
        "recommended_technical_score": 0.58,
        "reported_token_usage": {"prompt_tokens": 45, "completion_tokens": 0, "total_tokens": 45},
        "scenario_metrics": {
            "buying": {"sample_count": 2, "hit_rate_at_10": 0.5, "mrr": 0.166667, "mttc": 6},
            "intent_override": {"sample_count": 1, "hit_rate_at_10": 1, "mrr": 1, "mttc": 4},
        },
    }
    assert sessions[1] == {
        "sample_id": "s1",
        "scenario_type": "buying",
        "hit": False,
        "first_hit_turn": None,
        "best_rank": None,
        "reciprocal_rank": 0,
    }


def test_a_bad_turn_is_empty_and_its_fault_is_printed(
    catalog, write_sessions, write_agent, copilot
):
    agent = write_agent("""
        if turn == 1:
            raise KeyError("oops")
        return {"message": None if turn == 2 else "", "recommendations": ["p0"]}
    """)
    dataset = write_sessions(("p0", "buying"))
    out = copilot("eval", "--catalog", catalog, "--dataset", dataset, "--agent", agent).out
    assert "0.960000" in out
    assert "Faults: 2" in out
    assert "KeyError: 'oops' (agent.py, line 7)" in out


def test_the_agent_is_told_nothing_of_the_session(catalog, write_sessions, write_agent, result_of):
    agent = write_agent('return {"message": repr((session_id, self.profile, top_k))}')
    dataset = write_sessions(("p0", "buying", {"user_profile": {"summary": "Tall"}}))
    data = ["--catalog", catalog, "--dataset", dataset]
    (details,) = result_of("eval", *data, "--agent", agent, option="--details")
    assert details["sessions"][0]["turns"][0]["agent"] == "('session-1', {'summary': 'Tall'}, 10)"


def test_the_baseline_weighs_titles_most_and_ignores_stop_words(write_catalog):
    rows = [{"description": ["café"]}, {"title": "Cafe"}, {"store": "cafe"}, {"title": "please"}]
    baseline = WeakBaseline(write_catalog([*rows, *[{"title": "other"}] * 5]))
    reply = baseline.respond("s", 'Please, a "CAFE" OR', 1, 10)
    assert [each["parent_asin"] for each in reply["recommendations"]] == ["p1", "p2", "p0"]
    assert baseline.respond("s", "I want a", 2, 10)["recommendations"] == []
