import pytest


@pytest.fixture
def data(small_catalog, write_sessions):
    dataset = write_sessions(
        ("tee-red", "buying"), ("tee-red", "browsing"), ("tee-black", "buying")
    )
    return ["--catalog", small_catalog, "--dataset", dataset]


def showing(*ids):
    return f'return {{"message": "", "recommendations": {list(ids)!r}}}'


def test_entries_of_the_same_name_each_run_in_their_own_folder(data, write_agent, result_of):
    first = write_agent(showing("tee-red"), "first")
    second = write_agent('return {"message": "", "recommendations": [open("id").read()]}', "second")
    (second / "id").write_text("tee-black")
    reference, other = result_of("compare", first, second, *data, "--jobs", 2)["rows"]
    assert (reference["hit_rate_at_10"], other["hit_rate_at_10"]) == (0.666667, 0.333333)
    assert other["difference"] == pytest.approx(-1 / 3)
    assert (other["helped"], other["harmed"], other["spans_zero"]) == (1, 2, True)


def test_an_interval_that_spans_zero_is_marked(data, write_agent, copilot):
    entries = [write_agent(showing(each), each) for each in ("tee-red", "tee-black")]
    assert "~ -0.3333" in copilot("compare", *entries, *data).out


@pytest.mark.parametrize(
    ("mishap", "fault"),
    [("time.sleep(600)", "no reply within 3 s"), ("os._exit(1)", "the agent's process died")],
)
def test_an_agent_that_hangs_or_dies_loses_that_session_only(
    data, write_agent, result_of, mishap, fault
):
    agent = write_agent(f'if "exploring" in message: {mishap}\n{showing("tee-red", "tee-black")}')
    _, row = result_of("compare", agent, *data, "--timeout", 3)["rows"]
    assert (row["hit_rate_at_10"], row["faults"]) == (0.666667, {fault: 1})


def test_a_saved_result_equals_the_run_that_it_came_from(data, copilot, result_of):
    copilot("eval", *data, "--agent", "baseline", "--output", "weak.json")
    _, row = result_of("compare", "weak.json", "baseline", *data)["rows"]
    assert (row["difference"], row["helped"], row["harmed"]) == (0, 0, 0)


def test_results_on_other_sessions_are_refused(data, copilot, refusal_of):
    copilot("eval", *data, "--output", "three.json")
    copilot("eval", *data, "--count", 2, "--output", "two.json")
    assert "'s2' (buying) is in only one" in refusal_of("compare", "three.json", "two.json")
    assert "'s2' (buying) is in only one" in refusal_of("compare", "two.json", *data)


@pytest.mark.parametrize("text", ["{", "[]", '{"sessions": [{}]}', '{"sessions": []}'])
def test_a_file_that_is_no_result_is_refused(tmp_path, refusal_of, text):
    (tmp_path / "odd.json").write_text(text)
    assert "odd.json" in refusal_of("compare", "odd.json")


def test_our_agent_takes_settings_in_its_name(small, result_of):
    rows = result_of("compare", "core+gate=off", *small)["rows"]
    assert [row["label"] for row in rows] == ["core", "core+gate=off"]
    assert (
        rows[1]["score"]
        == result_of("eval", *small, "--set", "gate=off")["recommended_technical_score"]
    )
