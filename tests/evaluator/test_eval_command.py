import gzip
import json
import shutil
from collections import Counter

import pytest

GOOD = '{"sample_id": "a", "scenario_type": "buying", "ground_truth": {"parent_asin": "tee-red"}}'


def test_with_no_data_it_plays_the_demo_and_its_scripted_shoppers(copilot, tmp_path):
    out = copilot("eval", "--plugins", "none", "--output", "result.json").out
    result = json.loads((tmp_path / "result.json").read_text())
    assert "the generated demo" in out
    assert out.count("overall") == out.count("Faults: 0") == 2
    assert result["sample_count"] == 200
    assert 0.96 <= result["recommended_technical_score"] <= 0.985


def test_a_kit_in_the_working_folder_comes_before_the_demo(
    small_catalog, tmp_path, copilot, result_of
):
    (tmp_path / "data").mkdir()
    shutil.copy(small_catalog, tmp_path / "data" / "catalog.jsonl")
    (tmp_path / "data" / "public_set.jsonl").write_text(GOOD)
    assert result_of("eval")["sample_count"] == 1
    assert result_of("eval", "--demo", "--count", 3)["sample_count"] == 3


def test_a_one_line_starter_is_the_same_agent(small, tmp_path, result_of):
    (tmp_path / "starter").mkdir()
    (tmp_path / "starter" / "agent.py").write_text("from shopping_copilot import Agent\n")
    assert result_of("eval", *small, "--agent", "starter.agent:Agent") == result_of("eval", *small)


def test_with_a_plugin_it_counts_tokens_and_ends_against_the_core(
    small_catalog, write_sessions, model, copilot
):
    script = {"script": {"opener": "a jacket that breathes at the oxters"}}
    dataset = write_sessions(("jacket-dear", "buying", script))
    out = copilot("eval", "--catalog", small_catalog, "--dataset", dataset).out
    scores, _, comparison = out.partition("Against the core alone")
    assert model.exchanges
    assert f"{17 * len(model.exchanges):,} completion" in scores
    assert [line.split()[0] for line in comparison.splitlines()[3:5]] == ["core", "llm"]


def test_more_processes_give_the_same_result(small, result_of):
    assert result_of("eval", *small, "--jobs", 2) == result_of("eval", *small, "--jobs", 1)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("{broken", "broken JSON"),
        ("[]", "expected one JSON object"),
        (GOOD, "the id 'a' is already on line 1"),
        (GOOD.replace('"a"', '"b"').replace("tee-red", "gone"), "the target 'gone' is not in"),
        (GOOD.replace("buying", "selling"), '"scenario_type" must be one of'),
        ('{"scenario_type": "buying"}', '"ground_truth" is missing'),
        (GOOD[:-1] + ', "script": {"clues": []}}', '"opener" is missing'),
    ],
)
def test_a_bad_session_is_named_by_file_line_and_cause(
    small_catalog, tmp_path, refusal_of, line, cause
):
    (tmp_path / "bad.jsonl").write_text(f"{GOOD}\n\n{line}\n")
    message = refusal_of("eval", "--catalog", small_catalog, "--dataset", "bad.jsonl")
    assert f"bad.jsonl, line 3: {cause}" in message


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--catalog", "absent.jsonl"], "absent.jsonl: No such file"),
        (["--dataset", "absent.jsonl"], "absent.jsonl: No such file"),
        (["--set", "gaet=off"], "unknown setting 'gaet'"),
        (["--set", "dense.weight=1"], "needs the plugin dense"),
        (["--plugins", "sparse"], "unknown plugin 'sparse'"),
        (["--agent", "nobody"], "--agent must be"),
        (["--agent", "no_such_module:Agent"], "No module named 'no_such_module'"),
        (["--agent", "baseline", "--set", "gate=off"], "cannot join --agent"),
        (["--agent", "baseline", "--mode", "storefront"], "cannot join --agent"),
        (["--output", "absent/result.json"], "there is no folder absent"),
        (["--count", "0"], "whole number"),
    ],
)
def test_a_bad_option_is_refused_with_its_cause(small, refusal_of, words, cause):
    assert cause in refusal_of("eval", *small, *words)


def test_an_output_never_replaces_an_input(small, tmp_path, refusal_of):
    (tmp_path / "mine.jsonl").write_text(GOOD)
    message = refusal_of("eval", *small, "--dataset", "mine.jsonl", "--output", "mine.jsonl")
    assert "already uses" in message
    assert (tmp_path / "mine.jsonl").read_text() == GOOD


def test_files_as_people_save_them_give_the_same_result(small_catalog, tmp_path, result_of):
    (tmp_path / "clean.jsonl").write_text(GOOD)
    for name, text in (("sessions", GOOD), ("catalog", small_catalog.read_text())):
        saved = ("\ufeff" + text + "\n\n").replace("\n", "\r\n").encode()
        (tmp_path / f"{name}.jsonl.gz").write_bytes(gzip.compress(saved))
    clean = result_of("eval", "--catalog", small_catalog, "--dataset", "clean.jsonl")
    data = ["--catalog", "catalog.jsonl.gz", "--dataset", "sessions.jsonl.gz"]
    assert result_of("eval", *data) == clean


@pytest.fixture
def drawn(copilot, write_catalog):
    catalog = write_catalog([{"title": "Hat", "rating_number": count} for count in (9000, 10, 0)])

    def draw(*words):
        out = copilot("sessions", "--catalog", catalog, *words).out
        return [json.loads(line) for line in out.splitlines()]

    return draw


def targets(rows):
    return Counter(row["ground_truth"]["parent_asin"] for row in rows)


def test_drawn_sessions_are_seeded_and_at_the_official_mix(drawn):
    rows = drawn("--count", 100, "--seed", 4)
    assert rows == drawn("--count", 100, "--seed", 4) != drawn("--count", 100, "--seed", 5)
    scenarios = Counter(row["scenario_type"] for row in rows)
    assert scenarios == {"buying": 40, "browsing": 40, "intent_override": 15, "boundary": 5}


def test_targets_are_drawn_by_popularity_or_evenly(drawn):
    assert targets(drawn("--count", 300))["p0"] > 290
    assert 75 < targets(drawn("--count", 300, "--weighting", "uniform"))["p0"] < 125


def test_another_files_targets_can_be_left_out(drawn, write_sessions, tmp_path, refusal_of):
    assert set(targets(drawn("--exclude", write_sessions(("p0", "buying"))))) == {"p1", "p2"}
    everything = write_sessions(*[(f"p{number}", "buying") for number in range(3)])
    message = refusal_of("sessions", "--catalog", "catalog.jsonl", "--exclude", everything)
    assert "no target is left" in message
