"""Exports a model to ONNX, quantises it to int8, and checks the result against the original."""

import logging
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import torch

from copilot_vectors.artefact import Artefact, Facts
from copilot_vectors.checking import Check
from copilot_vectors.encoders import unit
from copilot_vectors.models import Model, Role
from copilot_vectors.network import MODEL_FILE, TOKENIZER_FILE, Network
from shopping_copilot import CopilotError

from .hub import commit_of
from .progress import progress, say
from .torch_models import labels_of, load

_OUTPUT = {"encoder": "sentence_embedding", "cross-encoder": "scores"}
_LEAST_AGREEMENT = 0.95
_SAMPLE_WISHES = (
    "boots",
    "something warm for my neck",
    "a pan that eggs won't stick to",
    "it has to last a whole day on one charge, as I travel a lot",
)
_SAMPLE_LINES = (
    "Color: Navy",
    "Men's Waterproof Leather Hiking Boots",
    "100% merino wool scarf, 70 x 12 inches",
    "Nonstick ceramic coating releases food and wipes clean; oven safe to 450°F.",
    "Wireless earbuds. The battery plays for 30 hours, and the case charges over USB-C. " * 5,
)


def export_model(model: Model, role: Role, folder: Path) -> Facts:
    revision = commit_of(model)
    say(f"Exporting {model.name} to int8 ONNX")
    original = load(model, revision, role)
    usage = _usage(model, role, original)
    pairs = list(product(_SAMPLE_WISHES, _SAMPLE_LINES))
    rows = pairs if role == "cross-encoder" else [(t,) for t in _SAMPLE_WISHES + _SAMPLE_LINES]
    columns = [list(column) for column in zip(*rows, strict=True)]
    inputs = dict(original.tokenizer(*columns, padding=True, truncation=True, return_tensors="pt"))
    graph = _Graph(original, _OUTPUT[role]).eval()
    with torch.no_grad():
        expected = graph(inputs).numpy()

    with progress("Exporting", 2) as advance, TemporaryDirectory(dir=folder) as scratch, _quiet():
        _trace(graph, inputs, Path(scratch, MODEL_FILE))
        advance(1)
        _quantise(Path(scratch, MODEL_FILE), folder / MODEL_FILE)
        advance(1)
    original.tokenizer.backend_tokenizer.save(str(folder / TOKENIZER_FILE))

    found = Network(Artefact(folder, {})).run(rows)
    if role == "encoder":
        agreement = float((unit(found) * unit(expected)).sum(axis=1).min())
    else:
        agreement = float(np.corrcoef(found.ravel(), expected.ravel())[0, 1])
    if not agreement >= _LEAST_AGREEMENT:
        raise CopilotError(
            f"{model.name} does not survive int8: its agreement with fp32 is {agreement:.3f}, "
            f"and {_LEAST_AGREEMENT} is needed"
        )
    say(f"Agreement of int8 with fp32: {agreement:.3f}")
    return {"revision": revision, **usage, "agreement": round(agreement, 4)}


def _usage(model: Model, role: Role, original: Any) -> Facts:
    """What a stage must know to use the export."""
    if role == "cross-encoder":
        Check.for_labels(labels := labels_of(original))
        return {"labels": labels}
    return {
        "query_prefix": model.query_prefix or original.prompts.get("query") or "",
        "line_prefix": model.line_prefix or original.prompts.get("document") or "",
    }


class _Graph(torch.nn.Module):
    """The whole pipeline, pooling included, with one tensor as its result."""

    def __init__(self, pipeline: Any, output: str) -> None:
        super().__init__()
        self.pipeline, self.output = pipeline, output

    def forward(self, inputs: Mapping[str, torch.Tensor]) -> Any:
        return self.pipeline(dict(inputs))[self.output]


def _trace(graph: _Graph, inputs: Mapping[str, torch.Tensor], path: Path) -> None:
    any_shape = dict.fromkeys((0, 1), torch.export.Dim.DYNAMIC)
    try:
        torch.onnx.export(
            graph,
            f=path,
            kwargs={"inputs": inputs},
            input_names=list(inputs),
            dynamic_shapes={"inputs": dict.fromkeys(inputs, any_shape)},
            dynamo=True,
            verbose=False,
        )
    except torch.onnx.OnnxExporterError as error:
        raise CopilotError(f"torch cannot export this model: {error.__cause__ or error}") from error


def _quantise(source: Path, target: Path) -> None:
    # Imported after `Network`, which turns the library's telemetry off.
    from onnxruntime.quantization import quantize_dynamic

    # Seven-bit weights lose little, and do not overflow on processors without VNNI.
    quantize_dynamic(source, target, per_channel=True, reduce_range=True)


@contextmanager
def _quiet() -> Iterator[None]:
    """Hides the tools' advice to their own developers; the check decides whether all went well."""
    disabled = logging.root.manager.disable
    logging.disable(logging.WARNING)
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        logging.disable(disabled)
