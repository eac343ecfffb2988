import json
from itertools import product

import pytest
from safetensors.numpy import load_file

from shopping_copilot import Store

ROWS = [
    {
        "title": f"{fabric} {kind}",
        "features": [f"Made of {fabric}", f"A {pattern} design"],
        "categories": [kind],
    }
    for kind, fabric, pattern in product(
        ("Scarf", "Jacket", "Sweater"), ("wool", "silk", "denim"), ("floral", "plaid")
    )
]


@pytest.fixture
def train(build, tiny_model, write_catalog, tmp_path):
    base, catalog = tiny_model(["relevance"]), write_catalog(ROWS)

    def run(*more):
        chosen = ("--model", base, "--catalog", catalog, "--conversations", 30, "--threads", 1)
        return build("train", *chosen, "--output", tmp_path / "tuned", *more)

    run.base, run.catalog = base, catalog
    return run


def test_a_tuned_model_never_sees_what_is_left_out_and_is_ready_to_use(train, tmp_path, capsys):
    (tmp_path / "ids.txt").write_bytes(b"\xef\xbb\xbfp0\r\n\r\n p1 \r\n")
    (tmp_path / "sessions.jsonl").write_text(json.dumps({"ground_truth": {"parent_asin": "p7"}}))

    status, output, _ = train(
        "--leave-out", tmp_path / "ids.txt", "--leave-out", tmp_path / "sessions.jsonl"
    )

    assert (status, output) == (0, str(tmp_path / "tuned"))
    seen = json.loads((tmp_path / "tuned" / "training.json").read_text())["products_seen"]
    assert len(seen) > 10
    assert {"p0", "p1", "p7"}.isdisjoint(seen)
    before, after = (load_file(f"{folder}/model.safetensors") for folder in (train.base, output))
    assert (before["classifier.weight"] != after["classifier.weight"]).any()

    settings = {"onnx.model": output, "onnx.folder": tmp_path / "artefacts"}
    store = Store(train.catalog, plugins="onnx", settings=settings)
    assert store.search("a wool scarf").products
    assert not store.faults
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"p0\np99\n", "line 2: the catalog has no product 'p99'"),
        (b'{"sample_id": "s"}', "line 1: not a session"),
        ("p0".encode("utf-16"), "not UTF-8"),
        ("\n".join(f"p{n}" for n in range(len(ROWS))).encode(), "nothing to train on"),
        ("\n".join(f"p{n}" for n in range(1, len(ROWS))).encode(), "too few different products"),
    ],
    ids=["unknown id", "no target", "utf-16", "all", "all but one"],
)
def test_a_bad_list_to_leave_out_stops_training(train, tmp_path, content, cause):
    (tmp_path / "ids.txt").write_bytes(content)
    status, _, stderr = train("--leave-out", tmp_path / "ids.txt")
    assert status == 1
    assert cause in stderr
    assert not (tmp_path / "tuned").exists()


def test_an_existing_folder_is_never_overwritten(train, tmp_path):
    (tmp_path / "tuned").mkdir()
    status, _, stderr = train()
    assert status == 1
    assert "already exists" in stderr
