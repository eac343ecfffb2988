"""Writes the files that `CatalogVectors` reads."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from copilot_vectors.artefact import Facts, Floats
from copilot_vectors.catalog_vectors import sign_bits

from .embedding import Embedder, Halves, Stockroom, save_texts

_SCALE_SAMPLE = 1000
# Stands in where a catalog is too small or too uniform to measure.
_LEAST_SPREAD = 0.01


def write_vectors(
    folder: Path, listings: Sequence[Sequence[str]], embedder: Embedder, stockroom: Stockroom
) -> Facts:
    """`listings` holds each product's lines, its summary first."""
    rows: dict[str, int] = {}
    members = np.array([rows.setdefault(line, len(rows)) for each in listings for line in each])
    starts = np.cumsum([0, *map(len, listings)])
    dimensions = embedder.embed(listings[0][:1]).shape[1]
    lines = np.lib.format.open_memmap(folder / "lines.npy", "w+", "<f2", (len(rows), dimensions))
    stockroom.fill(lines, list(rows), embedder)
    lines.flush()

    summaries = lines[members[starts[:-1]]].astype(np.float32)
    centre = summaries.mean(axis=0)
    save_texts(folder, rows)
    np.save(folder / "members.npy", members)
    np.save(folder / "member_starts.npy", starts)
    np.save(folder / "centre.npy", centre)
    np.save(folder / "signs.npy", sign_bits(summaries, centre))
    return {
        "products": len(listings),
        "lines": len(rows),
        "dimensions": dimensions,
        **_scale(lines, summaries),
    }


def _scale(lines: Halves, summaries: Floats) -> Facts:
    """How cosines between unrelated texts fall, which differs greatly from model to model."""
    random = np.random.default_rng(0)
    some_lines = lines[random.integers(len(lines), size=_SCALE_SAMPLE)].astype(np.float32)
    some_summaries = summaries[random.integers(len(summaries), size=_SCALE_SAMPLE)]
    cosines = some_lines @ some_summaries.T
    return {
        "spread": round(max(_LEAST_SPREAD, float(cosines.std())), 4),
        "floor": round(float(np.percentile(cosines, 1)), 4),
    }
