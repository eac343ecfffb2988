import json
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from sentence_transformers import SentenceTransformer

from copilot_build.prepare import Workshop
from copilot_vectors.catalog_vectors import widened
from copilot_vectors.models import DEFAULT_ENCODER, Model
from shopping_copilot.catalogs import open_index

ROWS = [
    {"title": "Wool Scarf", "features": ["Hand knitted", "Machine wash"]},
    {"title": "Steel Kettle", "features": ["Boils in a minute"], "details": {"Color": "Red"}},
    {"title": "Garden Hose", "description": ["Never kinks. Fits any tap."]},
]


def manifest(folder):
    return json.loads(Path(folder, "manifest.json").read_text())


def texts(folder):
    return np.load(Path(folder, "texts.npy")).tobytes().decode().split("\n")[:-1]


def counts(stderr):
    """Lines that were embedded, and lines that were reused."""
    found = re.search(r"to embed: ([\d,]+); already embedded: ([\d,]+)", stderr)
    return tuple(int(number.replace(",", "")) for number in found.groups())


def test_vectors_are_fp16_and_agree_with_the_full_model(build, small_catalog):
    status, folder, _ = build("vectors", "--catalog", small_catalog, "--device", "cpu")
    model, facts = Model.named(DEFAULT_ENCODER), manifest(folder)
    stored = np.load(Path(folder, "lines.npy"))
    expected = SentenceTransformer(model.name, revision=model.revision).encode(texts(folder))

    assert status == 0
    assert (facts["model"], facts["revision"]) == (model.name, model.revision)
    assert facts["catalog"] == open_index(small_catalog).fingerprint
    assert stored.dtype == np.float16
    assert (stored * expected).sum(axis=1).min() > 0.96


def test_every_finite_half_is_widened_exactly():
    halves = np.arange(1 << 16, dtype=np.uint16).view(np.float16)
    halves = halves[np.isfinite(halves)]
    assert widened(halves).tobytes() == halves.astype(np.float32).tobytes()


def test_a_second_build_has_nothing_to_do(build, write_catalog):
    catalog = write_catalog(ROWS)
    _, folder, _ = build("vectors", "--catalog", catalog)
    assert build("vectors", "--catalog", catalog) == (0, folder, "")


def test_an_edit_embeds_only_what_changed_and_replaces_the_old_vectors(build, write_catalog):
    _, other, _ = build("vectors", "--catalog", write_catalog(ROWS[:1], "other.jsonl"))
    _, before, _ = build("vectors", "--catalog", write_catalog(ROWS))
    known = dict(zip(texts(before), np.load(Path(before, "lines.npy")), strict=True))

    edited = [{**ROWS[2], "price": 9}, ROWS[1], {**ROWS[0], "features": ["Hand woven"]}]
    _, after, stderr = build("vectors", "--catalog", write_catalog(edited))

    assert "catalog has changed" in stderr
    assert counts(stderr)[0] == 2  # The new line, and that product's summary.
    lines = dict(zip(texts(after), np.load(Path(after, "lines.npy")), strict=True))
    assert np.array_equal(lines["Boils in a minute"], known["Boils in a minute"])
    assert not Path(before).exists()
    assert Path(other).exists()


def test_a_killed_build_resumes(build, write_catalog, tmp_path):
    catalog = write_catalog([{"title": f"Mug {n}", "features": [f"{n} ml"]} for n in range(1500)])
    command = [sys.executable, "-m", "shopping_copilot", "build", "vectors", "--catalog", catalog]
    command += ["--folder", tmp_path / "artefacts", "--device", "cpu", "--threads", "1"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        next(line for line in process.stderr if line.startswith("Embedding"))
        process.kill()

    status, folder, stderr = build("vectors", "--catalog", catalog)

    embedded, reused = counts(stderr)
    assert status == 0
    assert reused >= 1000
    assert embedded + reused == 4500
    lengths = np.linalg.norm(np.load(Path(folder, "lines.npy")).astype(float), axis=1)
    assert lengths == pytest.approx(1, abs=0.01)
    assert [each for each in Path(folder).parent.iterdir() if each.is_dir()] == [Path(folder)]


@pytest.mark.parametrize(
    ("name", "spoil", "cause"),
    [
        ("lines.npy", lambda content: content[:200], "cut short"),
        ("manifest.json", lambda content: b"", "damaged"),
        ("manifest.json", lambda content: content.replace(b"L6", b"L12"), "its model is"),
        ("manifest.json", lambda content: content.replace(b'log": "', b'log": "0'), "its catalog"),
        ("manifest.json", lambda content: content.replace(b'mat": ', b'mat": 9'), "its format"),
    ],
)
def test_an_unsound_artefact_is_named_and_rebuilt(build, write_catalog, name, spoil, cause):
    catalog = write_catalog(ROWS)
    _, folder, _ = build("vectors", "--catalog", catalog)
    file = Path(folder, name)
    sound = file.read_bytes()
    file.write_bytes(spoil(sound))

    status, _, stderr = build("vectors", "--catalog", catalog)

    assert status == 0
    assert cause in stderr
    assert file.read_bytes() == sound


def test_builds_at_the_same_time_embed_once(write_catalog, tmp_path, capsys):
    catalog, workshop = open_index(write_catalog(ROWS)), Workshop(str(tmp_path))
    with ThreadPoolExecutor(3) as pool:
        built = list(pool.map(lambda _: workshop.vectors(catalog, DEFAULT_ENCODER), range(3)))
    assert len({vectors.artefact.folder for vectors, _ in built}) == 1
    assert capsys.readouterr().err.count("Lines to embed") == 1


def test_recall_finds_what_an_exact_search_finds(write_catalog, tmp_path):
    things = ["kettle", "tent", "sofa", "guitar", "drill", "scarf", "novel", "lipstick", "bicycle"]
    rows = [{"title": f"{thing} model {n}"} for thing in things for n in range(20)]
    vectors, encoder = Workshop(str(tmp_path)).vectors(
        open_index(write_catalog(rows)), DEFAULT_ENCODER
    )
    listings = vectors.listings(range(len(rows)))
    summaries = vectors.at(listings.rows[listings.starts])
    for wish in ("boil water for tea", "shelter for camping", "make music"):
        query = encoder.query(wish)
        assert vectors.nearest(query, 3) == list(np.argsort(-(summaries @ query))[:3])


@pytest.mark.parametrize("model", [DEFAULT_ENCODER, "lsa"])
def test_odd_listings_are_embedded(build, write_catalog, model):
    rows = [
        {},
        {"title": " \n", "features": ["", "\u2028", "half a pair \ud83d"]},
        {"title": "長い " * 5000, "details": {"Size": ["S", None], "Box": {"a": 1}}},
    ]
    status, folder, _ = build("vectors", "--catalog", write_catalog(rows), "--model", model)
    lines = np.load(Path(folder, "lines.npy"))
    assert status == 0
    assert len(lines) == len(texts(folder))
    assert np.isfinite(lines).all()


def test_lsa_is_learnt_again_after_an_edit(build, write_catalog):
    _, before, _ = build("vectors", "--catalog", write_catalog(ROWS), "--model", "lsa")
    _, after, stderr = build("vectors", "--catalog", write_catalog(ROWS[:2]), "--model", "lsa")
    assert counts(stderr)[1] == 0
    assert "hose" not in Path(after, "words.txt").read_text().split()
    assert not Path(before).exists()


def test_a_catalog_must_be_named(build):
    assert build("vectors") == (1, "", "copilot: name the catalog with --catalog FILE\n")


def test_a_folder_that_cannot_be_written_is_named(build, write_catalog, tmp_path):
    (tmp_path / "artefacts").write_text("a file")
    status, _, stderr = build("vectors", "--catalog", write_catalog(ROWS))
    assert status == 1
    assert "artefacts" in stderr
    assert "cannot build here" in stderr


def test_both_rates_of_embedding_are_reported(build, small_catalog):
    status, report, _ = build("speed", "--catalog", small_catalog, "--products", 5, "--threads", 1)
    ours, plain = (int(n.replace(",", "")) for n in re.findall(r"([\d,]+) lines a second", report))
    assert status == 0
    assert float(report.split("Ratio: ")[1]) == pytest.approx(ours / plain, rel=0.1)
