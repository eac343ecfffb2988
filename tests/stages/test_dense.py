import json
import subprocess
import sys

import pytest

from copilot_vectors.encoders import NeuralEncoder
from shopping_copilot import Agent, CopilotError, Store

TITLES = (
    "Spanish Paella Pan",
    "Japanese Sushi Mat",
    "Italian Pasta Maker",
    "Mexican Tortilla Press",
)
GIFTS = [{"title": title, "categories": ["Gifts"]} for title in TITLES]
POSTERS = [
    {"title": f"{subject} Poster", "categories": ["Posters"], "rating_number": ratings}
    for subject, ratings in (("Tulip", 12), ("Locomotive", 11), ("Beethoven", 10))
]
# With the word table off, whatever bridges two words is the stage's doing.
LITERAL = {"bridging": False}


@pytest.fixture
def embedded(monkeypatch):
    """The texts that the real encoder has been given as wishes."""
    texts, query = [], NeuralEncoder.query
    monkeypatch.setattr(
        NeuralEncoder, "query", lambda self, text: texts.append(text) or query(self, text)
    )
    return texts


def shown(store, *messages):
    conversation = store.start()
    reply = [conversation.send(message) for message in messages][-1]
    assert not store.faults
    return [match.product.id for match in reply.products]


def recommended(agent, message):
    agent.reset("s")
    reply = agent.respond("s", message, 1)
    assert not agent.faults
    return [each["parent_asin"] for each in reply["recommendations"]]


def test_meaning_decides_between_products_that_the_words_cannot_tell_apart(write_catalog):
    catalog, wish = write_catalog(POSTERS + GIFTS), "a classical symphony poster"
    assert shown(Store(catalog, settings=LITERAL), wish)[0] == "p0"
    assert shown(Store(catalog, plugins="dense", settings=LITERAL), wish)[0] == "p2"


def test_recall_reaches_beyond_the_leaders(write_catalog):
    mugs = [{"title": f"Mug {n}", "rating_number": 20} for n in range(150)]
    catalog, wish = write_catalog(GIFTS + mugs), "homemade spaghetti and ravioli"

    def first(**options):
        settings = LITERAL | {f"dense.{name}": value for name, value in options.items()}
        return recommended(Agent(catalog, plugins="dense", settings=settings), wish)[0]

    assert first() == "p2"
    assert first(recall=0) != "p2"


def test_a_kind_is_found_under_another_name_but_not_invented(small_catalog):
    store = Store(small_catalog, plugins="dense", settings=LITERAL)
    assert shown(Store(small_catalog, settings=LITERAL), "eyewear") == []
    assert set(shown(store, "eyewear")[:2]) == {"glasses-pol", "glasses-non"}
    assert shown(store, "toaster") == []


def test_refusals_and_budgets_are_not_embedded_as_wishes(small_catalog, embedded):
    store = Store(small_catalog, plugins="dense")
    products = shown(store, "a soft t-shirt without stripes", "no polyester, under 40 dollars")
    heard = " ".join(embedded)
    assert products
    assert "tee-stripe" not in products
    assert "soft" in heard
    assert not any(word in heard for word in ("stripe", "polyester", "40"))


def test_a_limit_holds_for_recalled_products_too(write_catalog):
    rows = [{**row, "price": 90 if "Pasta" in row["title"] else 9} for row in GIFTS]
    store = Store(write_catalog(rows), plugins="dense")
    assert shown(store, "something italian")[0] == "p2"
    assert "p2" not in shown(store, "something italian or spanish, under 20 dollars")


def test_exact_evidence_is_left_alone(small_catalog, embedded):
    template = "I'm looking for Tops T-Shirts, but I'm still exploring."
    with_dense = recommended(Agent(small_catalog, plugins="dense"), template)
    assert with_dense == recommended(Agent(small_catalog), template)
    assert embedded == []


def test_the_vectors_of_an_older_catalog_are_never_used(write_catalog, capsys):
    wish = "a classical symphony poster"
    before = Store(write_catalog(POSTERS), plugins="dense", settings=LITERAL)
    assert shown(before, wish)[0] == "p2"

    tulip, locomotive, beethoven = POSTERS
    edited = write_catalog([tulip, beethoven, locomotive])

    assert shown(Store(edited, plugins="dense", settings=LITERAL), wish)[0] == "p1"
    assert "catalog has changed" in capsys.readouterr().err
    # A server goes on with the old catalog until it has loaded the new one.
    assert shown(before, "a steam train poster")[0] == "p1"


def test_lsa_needs_no_model(small_catalog):
    store = Store(small_catalog, plugins="dense", settings={"dense.model": "lsa"})
    assert shown(store, "a wool scarf")[0] == "scarf-wool"
    assert shown(store, "qwzx") == []


@pytest.mark.parametrize("setting", [{"weight": -1}, {"depth": 0}, {"recall": 9999}, {"deep": 1}])
def test_a_bad_setting_is_named(small_catalog, setting):
    [(name, value)] = setting.items()
    with pytest.raises(CopilotError, match=f"dense.{name}"):
        Store(small_catalog, plugins="dense", settings={f"dense.{name}": value})


def test_the_first_use_needs_no_torch_and_keeps_stdout_clean(small_catalog, tmp_path):
    script = """
import json, sys
sys.modules["torch"] = sys.modules["sentence_transformers"] = None
from shopping_copilot import Store
store = Store(sys.argv[1], plugins="dense", settings={"dense.folder": sys.argv[2]})
print(json.dumps([store.search("a wool scarf").products[0].product.id, store.faults]))
"""
    command = [sys.executable, "-c", script, small_catalog, tmp_path]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert json.loads(done.stdout) == ["scarf-wool", {}]
    assert "Embedding" in done.stderr
