import re

import pytest

KNIT = {"title": "Red sweater", "categories": ["Women", "Sweaters"], "details": {"Fit": "Boxy"}}


@pytest.fixture
def data(write_catalog, write_sessions):
    catalog = write_catalog(
        [
            {**KNIT, "features": ["100% Wool", "Machine Wash", "Ribbed cuffs", "Thumb holes"]},
            {**KNIT, "features": ["Silk", "Cropped hem"]},
            {"title": "Cap", "categories": ["Men", "Hats"], "features": ["Nylon", "Snapback"]},
        ]
    )
    dataset = write_sessions(("p0", "buying"), ("p0", "intent_override"))
    return ["--catalog", catalog, "--dataset", dataset]


@pytest.fixture
def said(data, write_agent, result_of):
    """By level, each session's messages to an agent that only asks."""
    agent = write_agent('return {"message": "", "ask_attribute": "other"}')

    def play(levels, *words):
        options = ["--agent", agent, "--levels", levels, *words]
        return {
            level: [[turn["shopper"] for turn in session["turns"]] for session in sessions]
            for level, sessions in result_of(
                "robustness", *data, *options, option="--details"
            ).items()
        }

    return play


def test_the_control_is_eval_and_each_level_is_seeded(result_of):
    def scores(*words):
        return [row["score"] for row in result_of("robustness", "--count", 20, *words)["rows"]]

    alone = scores("--jobs", 1)
    assert len(alone) == 11
    assert alone == scores("--jobs", 2)
    assert alone[0] == result_of("eval", "--count", 20)["recommended_technical_score"]


def test_surface_levels_change_only_what_they_name(said):
    levels = said("lower_case,no_punctuation,reworded_values,typos")
    control = levels["control"][0]
    assert levels["lower_case"][0] == [message.lower() for message in control]
    assert (
        levels["no_punctuation"][0][0] == "Im looking for Women Sweaters A key requirement is wool"
    )
    assert levels["reworded_values"][0][2] == "For that, what matters is: can go in the washer."
    assert levels["typos"][0] != control
    assert [len(each.split()) for each in levels["typos"][0]] == [len(m.split()) for m in control]


def test_paraphrases_keep_the_facts_and_none_of_the_templates(said):
    levels = said("new_frames,light_paraphrase,heavy_paraphrase")
    del levels["control"]
    for sessions in levels.values():
        text = " ".join(message for session in sessions for message in session).lower()
        assert all(fact in text for fact in ("women sweaters", "100% wool", "red", "machine wash"))
        assert not re.search(
            "key requirement|what matters is|additional preference|ignore my", text
        )


def test_goal_levels_change_what_the_shopper_wants(said):
    levels = said("differing_cards,new_target,new_shelf")
    assert "color: red" not in " ".join(levels["differing_cards"][0])
    (same_shelf,), (other_shelf,) = levels["new_target"], levels["new_shelf"]
    override = "Actually, ignore my earlier preference. What I need is: wool."
    assert same_shelf[0] == "I'm looking for Women Sweaters. Cropped hem"
    assert override in same_shelf
    assert other_shelf[0].startswith("I'm looking for Men Hats.")
    assert f"{override} Now I'm looking for Women Sweaters." in other_shelf


def test_a_level_that_fits_no_session_is_left_out_aloud(data, copilot):
    assert "Left out new_target" in copilot("robustness", *data, "--count", 1).out


def test_a_model_rewords_each_line_once_and_the_cache_then_does(said, model, monkeypatch):
    model.behaviour = lambda asked: asked.say({"line": asked.data["line"].upper()})
    levels = said("control", "--llm-cache", "lines.jsonl")
    assert levels["llm"] == [[line.upper() for line in session] for session in levels["control"]]
    distinct = len({line for session in levels["control"] for line in session})
    monkeypatch.delenv("COPILOT_LLM")
    assert said("control", "--llm-cache", "lines.jsonl") == levels
    assert len(model.exchanges) == distinct


def test_no_model_is_called_without_the_switch(data, model, monkeypatch, refusal_of):
    monkeypatch.delenv("COPILOT_LLM")
    assert "COPILOT_LLM=1" in refusal_of("robustness", *data, "--llm-cache", "lines.jsonl")
    assert not model.exchanges


def test_a_models_failure_stops_the_run(data, model, refusal_of):
    model.behaviour = lambda asked: asked.fail(429)
    message = refusal_of("robustness", *data, "--plugins", "none", "--llm-cache", "lines.jsonl")
    assert "429" in message
