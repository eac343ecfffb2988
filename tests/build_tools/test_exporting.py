import json
import shutil
from pathlib import Path

import numpy as np
import onnx
import pytest
import torch
from sentence_transformers import SentenceTransformer
from transformers import BertModel

from copilot_build.torch_models import line_embedder
from copilot_vectors.artefact import Artefact
from copilot_vectors.encoders import NeuralEncoder
from copilot_vectors.models import Model


def test_a_local_encoder_is_exported_whole_and_followed_when_it_changes(
    build, tiny_model, small_catalog
):
    folder = tiny_model()
    original = SentenceTransformer(str(folder), prompts={"query": "ask ", "document": "line "})
    original.save(str(folder), create_model_card=False)
    texts = ["boots", "a much longer line, so that the other one is padded"]

    status, exported, _ = build("encoder", "--model", folder)

    export = Artefact.open(Path(exported), {"kind": "encoder"})
    encoder = NeuralEncoder(export)
    weights = onnx.load(export.folder / "model.onnx").graph.initializer
    assert status == 0
    assert onnx.TensorProto.INT8 in {each.data_type for each in weights}
    assert export.facts["agreement"] > 0.99
    assert encoder.query("boots") == pytest.approx(
        original.encode_query("boots", normalize_embeddings=True), abs=0.02
    )
    # What a GPU would compute must be comparable with the int8 queries.
    by_torch = line_embedder(Model.named(str(folder)), export.facts, "cpu")(texts)
    assert encoder.lines(texts) == pytest.approx(by_torch, abs=0.02)

    _, before, _ = build("vectors", "--model", folder, "--catalog", small_catalog)
    shutil.copy(tiny_model(seed=1) / "model.safetensors", folder)
    _, after, _ = build("vectors", "--model", folder, "--catalog", small_catalog)
    old, new = (json.loads(Path(each, "manifest.json").read_text()) for each in (before, after))
    assert old["revision"] != new["revision"]
    assert not np.allclose(*(np.load(Path(each, "lines.npy")) for each in (before, after)))


def test_a_model_that_int8_ruins_is_refused(build, tiny_model, tmp_path):
    folder = tiny_model()
    model = BertModel.from_pretrained(folder)
    with torch.no_grad():
        # One huge weight, in a row that is never used, leaves no precision for the others.
        model.embeddings.word_embeddings.weight[0, 0] = 1e4
        model.embeddings.position_embeddings.weight.zero_()
    model.save_pretrained(folder)

    status, _, stderr = build("encoder", "--model", folder)

    assert status == 1
    assert "does not survive int8" in stderr
    assert not list(tmp_path.rglob("*.onnx"))


def test_a_classifier_of_something_else_is_no_cross_encoder(build, tiny_model):
    status, _, stderr = build("cross-encoder", "--model", tiny_model(["happy", "sad"]))
    assert status == 1
    assert "labels are: happy, sad" in stderr


def test_a_model_that_cannot_be_had_is_named(build, tiny_model, tmp_path):
    broken = tiny_model()
    (broken / "model.safetensors").write_bytes(b"not weights")
    for model, cause in [
        (tmp_path / "absent", "neither a folder nor a name on the hub"),
        (tmp_path, "no config.json"),
        (broken, "tiny could not be loaded"),
    ]:
        status, _, stderr = build("encoder", "--model", model)
        assert status == 1
        assert cause in stderr


def test_another_revision_never_gets_the_pinned_export():
    pinned = Model.named("sentence-transformers/all-MiniLM-L6-v2")
    other = Model.named("sentence-transformers/all-MiniLM-L6-v2@v1.0")
    assert (bool(pinned.ready_made), pinned.is_exact) == (True, True)
    assert (other.ready_made, other.is_exact) == ("", False)
    assert pinned.key != other.key
