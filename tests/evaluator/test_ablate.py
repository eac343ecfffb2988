from dataclasses import fields

import pytest

from shopping_copilot import Settings


def labels(result):
    return [row["label"] for row in result["rows"]]


def test_every_mechanism_has_a_row(small, result_of):
    reference, *rows = labels(result_of("ablate", *small))
    assert reference == "core"
    switched = {label.partition("=")[0] for label in rows}
    assert switched == {field.name for field in fields(Settings) if field.type is not int}
    assert sum(label.startswith("override=") for label in rows) == 2


def test_a_row_scores_what_eval_does_with_that_setting(result_of):
    _, row = result_of("ablate", "--count", 30, "--row", "gate=off,clarification=off")["rows"]
    alone = result_of("eval", "--count", 30, "--set", "gate=off", "--set", "clarification=off")
    assert row["score"] == alone["recommended_technical_score"]
    assert row["interval"][1] < 0


def test_a_sweep_takes_the_value_in_force_as_its_reference(small, result_of):
    result = result_of("ablate", *small, "--set", "popularity=2", "--sweep", "popularity=0,2.0,3")
    assert labels(result) == ["core+popularity=2", "popularity=0", "popularity=3"]


@pytest.mark.parametrize("words", [["--row", "gate=yes"], ["--sweep", "gate=on"]])
def test_a_row_that_changes_nothing_is_an_error(small, refusal_of, words):
    assert "changes no setting" in refusal_of("ablate", *small, *words)


def test_a_bad_value_is_refused_before_any_work(copilot):
    finished = copilot("ablate", "--sweep", "popularity=0,lots")
    assert (finished.status, finished.out) == (1, "")
    assert "must be a number" in finished.err


def test_it_can_run_on_reworded_sessions(result_of):
    ablated = result_of("ablate", "--count", 30, "--level", "typos", "--row", "bm25=off")
    reworded = result_of("robustness", "--count", 30, "--levels", "typos")
    assert ablated["rows"][0]["score"] == reworded["rows"][1]["score"]
