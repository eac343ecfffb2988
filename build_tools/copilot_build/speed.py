"""Times the int8 path against plain sentence-transformers, on the same lines and cores."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from random import Random
from time import perf_counter

import torch
from sentence_transformers import SentenceTransformer

from copilot_vectors.encoders import NeuralEncoder
from copilot_vectors.models import Model
from copilot_vectors.network import MAX_TOKENS
from shopping_copilot.engine.index import Index

from .embedding import Embedder
from .hub import loading
from .lines import lines_of
from .prepare import Workshop

_WARM_UP_LINES = 32


def compare_rates(catalog: Index, model: Model, workshop: Workshop, products: int) -> str:
    """Over the distinct lines of so many products. Loading the models is not timed."""
    sample = Random(0).sample(range(len(catalog)), min(products, len(catalog)))
    texts = list(dict.fromkeys(line for at in sample for line in lines_of(catalog.product(at))))
    export = workshop.export(model, "encoder")
    embedder = Embedder(NeuralEncoder(export).lines, workshop.cores)
    with loading(model.name):
        revision = None if model.folder else export.facts["revision"]
        plain = SentenceTransformer(
            str(model.folder or model.name), revision=revision, device="cpu"
        )
    # Both must read as much of each text.
    plain.max_seq_length = min(plain.max_seq_length or MAX_TOKENS, MAX_TOKENS)
    torch.set_num_threads(workshop.cores)

    def in_int8(lines: list[str]) -> None:
        with ThreadPoolExecutor(embedder.threads) as pool:
            list(pool.map(embedder.embed, embedder.chunks(lines)))

    ours = _rate(in_int8, texts)
    theirs = _rate(lambda lines: plain.encode(lines, prompt=export.facts["line_prefix"]), texts)
    return (
        f"Lines: {len(texts):,}; threads: {workshop.cores}\n"
        f"int8 ONNX: {ours:,.0f} lines a second\n"
        f"SentenceTransformer.encode: {theirs:,.0f} lines a second\n"
        f"Ratio: {ours / theirs:.2f}"
    )


def _rate(embed: Callable[[list[str]], object], texts: list[str]) -> float:
    embed(texts[:_WARM_UP_LINES])
    started = perf_counter()
    embed(texts)
    return len(texts) / (perf_counter() - started)
