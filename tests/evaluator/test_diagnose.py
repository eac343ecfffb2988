import pytest

from copilot_eval.diagnosis.ceiling import best_schedule


def hat(feature, ratings, shelf="Hats"):
    return {"title": "Hat", "categories": [shelf], "features": [feature], "rating_number": ratings}


@pytest.fixture
def data(write_catalog, write_sessions):
    rows = [
        hat("Brim", 50),
        hat("Brim", 60),
        hat("Peak", 900),
        hat("Pom", 5),
        hat("Zip", 9, "Bags"),
    ]
    return ["--catalog", write_catalog(rows), "--dataset", write_sessions(("p0", "browsing"))]


def playing(*pages):
    return f'return {{"message": "", "recommendations": {pages!r}[min(turn, {len(pages)}) - 1]}}'


def test_each_wasted_turn_is_charged_to_its_cause(data, write_agent, result_of):
    agent = write_agent(playing(["p2"], ["p2"], ["p4"], ["p3"], ["p1"], ["p4", "p0"]))
    result = result_of("diagnose", *data, "--agent", agent)
    lost = {cause: each["lost"] for cause, each in result["causes"].items()}
    assert lost == pytest.approx(
        {
            "unavoidable": 0.02,
            "misread": 0.04,
            "outranked": 0.02,
            "true twin": 0.02,
            "shown too early": 0.15,
        }
    )
    # The ideal player shows p2, is told the card, and tries the likelier twin before the target.
    assert result["ceiling"]["score"] == pytest.approx(0.96)
    assert result["ceiling"]["gap"] == pytest.approx(0.21)


@pytest.mark.parametrize("agent", [[], ["--agent", "baseline"]])
def test_the_losses_add_up_to_all_that_was_lost(result_of, agent):
    result = result_of("diagnose", "--count", 40, *agent)
    lost = sum(each["lost"] for each in result["causes"].values())
    assert lost == pytest.approx(1 - result["score"], abs=1e-5)


def test_scripts_have_causes_but_no_ceiling(data, write_sessions, write_agent, result_of):
    write_sessions(("p0", "buying", {"script": {"opener": "A hat"}}))
    result = result_of("diagnose", *data, "--agent", write_agent(playing(["p4"], ["p2"], ["p0"])))
    assert result["sessions"]["s0"] == pytest.approx({"misread": 0.02, "outranked": 0.02})
    assert result["ceiling"] is None


def test_the_best_schedule_widens_as_the_last_turn_nears():
    assert best_schedule([3, 2, 1], 1) == pytest.approx([1, 0.98, 0.96])
    assert best_schedule([3, 2, 1], 9) == pytest.approx([0.84, 0.82, 0.67])
    assert len(best_schedule([1] * 30, 10)) == 10


def test_a_session_is_replayed_with_the_agents_beliefs(data, copilot, refusal_of):
    out = copilot("diagnose", *data, "--session", "s0").out
    assert "I'm looking for Hats, but I'm still exploring." in out
    assert "believes p2" in out
    assert "* p0" in out.rpartition("Turn")[2]
    assert "no session is 's9'" in refusal_of("diagnose", *data, "--session", "s9")
