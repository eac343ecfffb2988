"""Loads full-precision models, through sentence-transformers."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import torch
from sentence_transformers import CrossEncoder, SentenceTransformer

from copilot_vectors.artefact import Facts, Floats
from copilot_vectors.models import Model, Role
from copilot_vectors.network import MAX_TOKENS
from shopping_copilot import CopilotError

from .hub import loading

_GPU_BATCH = 512


def load(model: Model, revision: str, role: Role, device: str = "cpu") -> Any:
    kind = SentenceTransformer if role == "encoder" else CrossEncoder
    # Plain attention is the form that exports to operators which can be quantised.
    settings = {"attn_implementation": "eager", "dtype": torch.float32}
    with loading(model.name):
        network = kind(
            str(model.folder or model.name),
            revision=None if model.folder else revision,
            device=device,
            model_kwargs=settings,
        )
    network.max_seq_length = min(network.max_seq_length or MAX_TOKENS, MAX_TOKENS)
    return network.eval()


def labels_of(cross_encoder: Any) -> list[str]:
    return [label for _, label in sorted(cross_encoder.config.id2label.items())]


def find_gpu(required: bool) -> str | None:
    gpu = torch.accelerator.current_accelerator(check_available=True)
    if required and gpu is None:
        raise CopilotError("torch finds no GPU; use --device cpu")
    return None if gpu is None else gpu.type


def line_embedder(model: Model, export: Facts, device: str) -> Callable[[Sequence[str]], Floats]:
    network = load(model, export["revision"], "encoder", device)

    def embed(texts: Sequence[str]) -> Floats:
        vectors = network.encode(
            list(texts),
            prompt=export["line_prefix"],
            batch_size=_GPU_BATCH,
            normalize_embeddings=True,
            show_progress_bar=False,
        )
        return np.asarray(vectors, np.float32)

    return embed
