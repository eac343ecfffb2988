import json
import re
from collections import Counter
from statistics import mean

import pytest

from copilot_eval.demo import demo_catalog, demo_talk
from shopping_copilot.engine.protocol.rules import ATTRIBUTES, OVERRIDE_TURNS


@pytest.fixture(scope="module")
def sessions():
    return [json.loads(line) for line in demo_talk().read_text().splitlines()]


def words(text):
    return set(re.findall("[a-z]{3,}", text.lower()))


def test_each_script_still_describes_its_target(sessions):
    rows = map(json.loads, demo_catalog().read_text().splitlines())
    titles = {row["parent_asin"]: row["title"] for row in rows}
    for session in sessions:
        target = session["ground_truth"]
        assert titles.get(target["parent_asin"]) == target["title"]


def test_the_scenarios_are_at_the_official_mix(sessions):
    scenarios = Counter(session["scenario_type"] for session in sessions)
    assert scenarios == {"buying": 40, "browsing": 40, "intent_override": 15, "boundary": 5}
    assert len({session["sample_id"] for session in sessions}) == 100


def test_each_script_is_complete(sessions):
    for session in sessions:
        script = session["script"]
        assert (len(script["clues"]), len(script["shrugs"])) == (4, 2)
        assert {clue["attribute"] for clue in script["clues"]} <= set(ATTRIBUTES)
        changes = script.get("change", {}).get("turn") in OVERRIDE_TURNS
        assert changes == (session["scenario_type"] == "intent_override")


def test_half_use_the_titles_words_and_half_avoid_them(sessions):
    shares = {"natural": [], "own_words": []}
    for session in sessions:
        title = words(session["ground_truth"]["title"])
        said = words(json.dumps(session["script"]))
        shares[session["sample_id"].rpartition("_")[0]].append(len(title & said) / len(title))
    assert len(shares["natural"]) == len(shares["own_words"]) == 50
    assert mean(shares["natural"]) > 0.6
    assert mean(shares["own_words"]) < 0.2
