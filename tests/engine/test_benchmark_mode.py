import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from shopping_copilot import Agent, CopilotError
from shopping_copilot.agent import MAX_SESSIONS
from shopping_copilot.engine.protocol.rules import ATTRIBUTES

BROWSING = "I'm looking for Men Belts, but I'm still exploring."


def belt(*features, ratings=0):
    categories = ["Clothing, Shoes & Jewelry", "Men", "Belts"]
    return {
        "title": "Belt",
        "categories": categories,
        "features": features,
        "rating_number": ratings,
    }


@pytest.fixture
def belts(write_catalog):
    return write_catalog(
        [
            belt("Imported", "Pull On closure", "Braided", ratings=9000),
            belt("Imported", "Buckle closure", "Hand made; oiled", ratings=500),
            belt("Imported", ratings=100),
            belt("Imported", "Buckle closure", "Reversible"),
            {"title": "Hand made oiled buckle", "categories": ["Women", "Bags"]},
        ]
    )


def play(agent, *messages, session="s"):
    agent.reset(session, {})
    return [agent.respond(session, text, turn, 10) for turn, text in enumerate(messages, 1)]


def ids(reply):
    return [each["parent_asin"] for each in reply["recommendations"]]


def test_a_reply_has_the_contracts_keys_and_asks_what_it_says(belts):
    [reply] = play(Agent(belts), BROWSING)

    assert set(reply) == {"message", "ask_attribute", "recommendations", "usage"}
    assert reply["ask_attribute"] in ATTRIBUTES
    assert reply["message"].endswith("?")
    assert ids(reply) == ["p0"]


@pytest.mark.parametrize(
    "messages",
    [
        (
            "I'm looking for Men Belts. A key requirement is: Imported.",
            "For that, what matters is: Buckle closure; Reversible.",
        ),
        (
            "im looking for men belts a key requirement is imported",
            "for that what matters is buckle closure reversible",
        ),
        (
            "Hi! My brother swears by Men Belts and it must be Imported, ok?",
            "Well, Buckle closure would be nice, and Reversible too.",
        ),
    ],
    ids=["template", "no case or punctuation", "other frames"],
)
def test_the_card_that_explains_the_dialogue_wins(belts, messages):
    assert ids(play(Agent(belts, settings={"question_policy": "open"}), *messages)[-1]) == ["p3"]


def test_what_was_not_said_counts(belts):
    replies = play(Agent(belts), BROWSING, "For that, what matters is: Imported; Imported.")

    assert ids(replies[-1]) == ["p2"]


def test_a_product_shown_before_an_override_is_shown_again(belts):
    replies = play(
        Agent(belts, settings={"question_policy": "open"}),
        "I'm looking for Men Belts. Braided",
        "For that, what matters is: Imported; Pull On closure.",
        "Actually, ignore my earlier preference. What I need is: Imported.",
    )

    assert [ids(reply) for reply in replies] == [["p0"]] * 3


def test_the_newer_evidence_wins_when_the_target_really_changes(belts):
    replies = play(
        Agent(belts),
        "I'm looking for Men Belts. Braided",
        "Actually, ignore my earlier preference. What I need is: Reversible.",
    )

    assert ids(replies[-1]) == ["p3"]


def test_the_list_widens_so_that_every_twin_is_shown_in_time(write_catalog):
    agent = Agent(write_catalog([belt("Imported", "Wide", "Plain")] * 40))
    replies = play(agent, BROWSING)
    for turn in range(2, 11):
        asked = replies[-1]["ask_attribute"]
        answer = {
            2: "For that, what matters is: Imported; Wide.",
            3: "For that, what matters is: Plain.",
        }
        nothing = f"I don't have an additional preference for {asked}."
        replies.append(agent.respond("s", answer.get(turn, nothing), turn, 10))

    shown = [each for reply in replies for each in ids(reply)]
    spent = [reply["ask_attribute"] for reply in replies[2:] if reply["ask_attribute"]]
    assert len(ids(replies[0])) == 1
    assert len(shown) == len(set(shown)) == 40
    assert len(spent) == len(set(spent))


@pytest.mark.parametrize("message", ["", "🙂", "你好", "\ud800", None, "x" * 10**6, "1" * 3000])
def test_any_message_gets_a_usable_reply(belts, message):
    agent = Agent(belts)

    assert all(ids(reply) for reply in play(agent, message, message))
    assert not agent.faults


def test_a_fault_is_logged_counted_and_survived(belts, caplog):
    agent = Agent(belts)

    assert ids(agent.respond("s", BROWSING, "not a turn", 10))
    assert agent.faults == {"engine": 1}
    assert "TypeError" in caplog.text


def test_old_sessions_are_forgotten(belts):
    agent = Agent(belts)
    play(agent, "a braided belt", session="first")
    for number in range(MAX_SESSIONS):
        agent.reset(str(number), {})

    assert agent.explain("first").evidence == ()


def test_threads_share_an_agent(small_catalog):
    scripts = [("a jacket", "no leather"), ("mens watch", "steel"), ("scarf", "wool", "nope")] * 20
    alone = [play(Agent(small_catalog), *script) for script in scripts[:3]] * 20
    agent = Agent(small_catalog)

    with ThreadPoolExecutor(8) as pool:
        together = pool.map(lambda n: play(agent, *scripts[n], session=str(n)), range(len(scripts)))

    assert list(together) == alone


def test_the_hash_seed_makes_no_difference(small_catalog, tmp_path):
    program = (
        "import json, sys; from shopping_copilot import Agent\n"
        "said = ['something for my wife', 'blue or black', 'no leather', 'nah', 'under 80']\n"
        "agents = [Agent(sys.argv[1], mode) for mode in ('benchmark', 'storefront')]\n"
        "print(json.dumps([a.respond('s', text, 1, 10) for a in agents for text in said]))"
    )

    def run(seed):
        environment = {"PYTHONHASHSEED": seed, "COPILOT_CACHE_DIR": str(tmp_path / seed)}
        command = [sys.executable, "-c", program, small_catalog]
        return json.loads(subprocess.check_output(command, env=os.environ | environment))

    assert run("1") == run("2") == run("3")


@pytest.mark.parametrize("settings", [{"gate": "maybe"}, {"mmr": 2}, {"gates": True}])
def test_a_bad_setting_is_refused(belts, settings):
    with pytest.raises(CopilotError, match=next(iter(settings))):
        Agent(belts, settings=settings)


def test_a_shelf_named_by_chance_does_not_lock_the_search(write_catalog):
    shoes = [{"title": f"Pump {n}", "categories": ["Women", "Shoes"]} for n in range(15)]
    wanted = {"title": "Waterproof Trail Running Shoes", "categories": ["Women", "Athletic"]}
    agent = Agent(write_catalog([wanted, *shoes]))
    agent.reset("s", {})

    reply = agent.respond("s", "I'm looking for women shoes for trail running, waterproof", 1, 10)

    assert reply["recommendations"] == [{"parent_asin": "p0"}]


def test_a_bare_amount_in_answer_to_the_open_question_is_a_budget(small_catalog):
    agent = Agent(small_catalog)
    agent.reset("s", {})
    agent.respond("s", "something to wear in the rain", 1, 10)
    agent.respond("s", "Forty.", 2, 10)

    assert ("budget", "around 40", 1) in agent.explain("s").evidence
