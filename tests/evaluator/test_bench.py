"""That each figure is reported, and against what. No test judges a time."""

import json

import pytest

from copilot_eval.bench.figures import Figure, Reference
from copilot_eval.bench.inputs import resized
from copilot_eval.catalog import CatalogFile


def test_every_part_runs_and_scores_as_eval_does(small_catalog, result_of):
    data = ["--catalog", small_catalog, "--count", 4]
    parts = result_of("bench", *data, "--parts", "all", "--sizes", "5,50")["parts"]
    assert list(parts) == ["start", "turns", "talk", "shapes", "commands", "services", "scaling"]
    assert parts["turns"][0]["value"] == result_of("eval", *data)["recommended_technical_score"]
    first_start = parts["start"][0]
    assert first_start["reference"]["name"] == "baseline build"
    assert first_start["ratio"] == first_start["value"] / first_start["reference"]["value"]


def test_the_plugins_part_times_those_that_are_on(small_catalog, model, result_of, refusal_of):
    words = ["bench", "--catalog", small_catalog, "--count", 2, "--parts", "plugins"]
    assert "llm: free turn, mean" in [row["name"] for row in result_of(*words)["parts"]["plugins"]]
    assert "needs --plugins" in refusal_of(*words, "--plugins", "none")


@pytest.mark.parametrize(
    ("figure", "is_met"),
    [
        (Figure("turn", 3, "ms", Reference("baseline", 30), 0.2), True),
        (Figure("turn", 9, "ms", Reference("baseline", 30), 0.2), False),
        (Figure("memory", 61, "MB", goal=60), False),
        (Figure("memory", None, "MB", goal=60), None),
    ],
)
def test_a_goal_is_for_the_ratio_if_there_is_one(figure, is_met):
    assert figure.is_met is is_met


def test_a_grown_catalog_repeats_no_id_and_no_card(small_catalog):
    rows = [json.loads(line) for line in resized(CatalogFile(small_catalog), 70, 0)]
    assert len({row["parent_asin"] for row in rows}) == 70
    assert len({tuple(row["features"]) for row in rows[20:]}) == 50
