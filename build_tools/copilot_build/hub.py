"""Fetches models from the Hugging Face hub."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from huggingface_hub import hf_hub_download

from copilot_vectors.artefact import Facts
from copilot_vectors.models import Model
from copilot_vectors.network import MODEL_FILE, TOKENIZER_FILE
from shopping_copilot import CopilotError

from .progress import say

_READY_MADE_FILES = {TOKENIZER_FILE: TOKENIZER_FILE, MODEL_FILE: "onnx/model_quantized.onnx"}


def download_export(model: Model, folder: Path) -> Facts:
    name, _, revision = model.ready_made.partition("@")
    say(f"Downloading {name}, the int8 export of {model.name}")
    with loading(name):
        for ours, theirs in _READY_MADE_FILES.items():
            shutil.copyfile(hf_hub_download(name, theirs, revision=revision), folder / ours)
    return {
        "query_prefix": model.query_prefix,
        "line_prefix": model.line_prefix,
        "exported_by": model.ready_made,
    }


def commit_of(model: Model) -> str:
    """The commit that a branch or tag stands for today."""
    if model.is_exact:
        return model.revision
    with loading(model.name):
        return Path(hf_hub_download(model.name, "config.json", revision=model.revision)).parent.name


@contextmanager
def loading(name: str) -> Iterator[None]:
    # The hub's client, its HTTP library and each weight format have unrelated errors of their own.
    try:
        yield
    except Exception as error:
        cause = " ".join(str(error).split())
        raise CopilotError(f"the model {name} could not be loaded: {cause}") from error
