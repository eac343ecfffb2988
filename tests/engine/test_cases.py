import json
from pathlib import Path

import pytest

LINES = (Path(__file__).parent.parent / "cases" / "cases.jsonl").read_text("utf-8").splitlines()
CASES = [json.loads(line) for line in LINES]


@pytest.mark.parametrize("case", CASES, ids=[case["kind"] for case in CASES])
def test_reported_kinds_of_fault(small_store, shown, case):
    ids = shown(small_store, *case["say"])

    assert bool(ids) != case.get("nothing", False)
    assert "first" not in case or ids[0] in case["first"]
    assert set(ids).isdisjoint(case.get("never", ()))
    assert set(ids).issuperset(case.get("shown", ()))
