import json
import subprocess
import sys

import pytest

from copilot_vectors.network import Network
from shopping_copilot import Agent, CopilotError, Store

BLANKETS = [
    {"title": f"{name} Blanket", "features": [care], "categories": ["Blankets"], "rating_number": n}
    for name, care, n in (
        ("Aspen", "Must be dry cleaned by a professional", 12),
        ("Birch", "Can be laundered at home", 10),
    )
]
OTHERS = [{"title": f"Steel Kettle {n}", "categories": ["Kettles"]} for n in range(20)]
WISH = "a blanket that i can wash myself"
# With the word table off, whatever bridges two words is the stage's doing.
LITERAL = {"bridging": False}
AT_ONCE = {"onnx.wishes": 1}


@pytest.fixture
def checked(monkeypatch, small_catalog):
    """The pairs of texts that the real cross-encoder has been given."""
    Store(small_catalog, plugins="onnx")  # Exporting the model runs it too.
    pairs, run = [], Network.run

    def recording(self, rows):
        pairs.extend(row for row in rows if len(row) == 2)
        return run(self, rows)

    monkeypatch.setattr(Network, "run", recording)
    return pairs


def first(agent, *messages):
    agent.reset("s")
    replies = [agent.respond("s", message, turn) for turn, message in enumerate(messages, 1)]
    assert not agent.faults
    return replies[-1]["recommendations"][0]["parent_asin"]


@pytest.mark.parametrize("mode", ["benchmark", "storefront"])
@pytest.mark.parametrize("plugins", ["onnx", "dense,onnx"])
def test_the_listing_that_meets_the_wish_wins(write_catalog, plugins, mode):
    catalog = write_catalog(BLANKETS + OTHERS)
    assert first(Agent(catalog, mode, settings=LITERAL), WISH) == "p0"
    assert first(Agent(catalog, mode, plugins=plugins, settings=LITERAL | AT_ONCE), WISH) == "p1"


def test_a_wish_is_checked_once_against_the_line_most_like_it(write_catalog, checked):
    rows = [{**row, "features": ["Woven in Wales", *row["features"]]} for row in BLANKETS]
    conversation = Store(write_catalog(rows), plugins="onnx", settings=AT_ONCE).start()
    conversation.send("a blanket")
    conversation.send("easy to wash, no polyester")
    conversation.view()

    assert ("Birch Blanket. Can be laundered at home", "easy to wash") in checked
    assert len(checked) == len(set(checked)) == 4
    assert not any("polyester" in wish for _, wish in checked)


def test_checks_wait_for_the_third_wish(write_catalog, checked):
    conversation = Store(
        write_catalog(BLANKETS), plugins="onnx", settings={"onnx.margin": 50}
    ).start()
    conversation.send("a blanket")
    conversation.send("one for my home")
    assert checked == []

    conversation.send("it must be a cleaned or laundered one")
    assert checked


def test_a_decisive_belief_is_not_checked(write_catalog, checked):
    agent = Agent(write_catalog(BLANKETS + OTHERS), plugins="onnx", settings=AT_ONCE)
    assert first(agent, "the birch blanket that can be laundered at home") == "p1"
    assert checked == []


def test_exact_evidence_is_left_alone(small_catalog, checked):
    template = "I'm looking for Tops T-Shirts, but I'm still exploring."
    with_onnx = first(Agent(small_catalog, plugins="onnx", settings=AT_ONCE), template)
    assert with_onnx == first(Agent(small_catalog), template)
    assert checked == []


def test_no_more_products_are_checked_than_the_depth(write_catalog, checked):
    first(
        Agent(write_catalog(OTHERS), plugins="onnx", settings={"onnx.depth": 3} | AT_ONCE),
        "a kettle",
    )
    assert len(checked) == 3


@pytest.mark.parametrize("setting", [{"weight": -1}, {"depth": 1}, {"margin": 999}, {"wishes": 0}])
def test_a_bad_setting_is_named(small_catalog, setting):
    [(name, value)] = setting.items()
    with pytest.raises(CopilotError, match=f"onnx.{name}"):
        Store(small_catalog, plugins="onnx", settings={f"onnx.{name}": value})


def test_once_prepared_the_stages_need_neither_torch_nor_the_hub(write_catalog):
    catalog = write_catalog(BLANKETS + OTHERS)
    Store(catalog, plugins="dense,onnx")
    script = """
import json, sys
from shopping_copilot import Store
store = Store(sys.argv[1], plugins="dense,onnx", settings={"bridging": False, "onnx.wishes": 1})
found = store.search(sys.argv[2]).products[0].product.id
heavy = {"torch", "transformers", "sentence_transformers", "huggingface_hub"} & sys.modules.keys()
print(json.dumps([found, store.faults, sorted(heavy)]))
"""
    command = [sys.executable, "-c", script, catalog, WISH]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert json.loads(done.stdout) == ["p1", {}, []]
    assert done.stderr == ""


def test_an_export_without_the_build_extra_says_what_to_install(
    small_catalog, tmp_path, monkeypatch
):
    monkeypatch.setitem(sys.modules, "torch", None)
    monkeypatch.delitem(sys.modules, "copilot_build.exporting", raising=False)
    with pytest.raises(CopilotError, match='Install the "build" extra'):
        Store(small_catalog, plugins="onnx", settings={"onnx.folder": tmp_path})
