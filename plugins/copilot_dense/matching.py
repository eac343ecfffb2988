"""How well listings answer a shopper's wishes, by meaning."""

from collections.abc import Sequence

import numpy as np

from copilot_vectors.artefact import Floats
from copilot_vectors.catalog_vectors import CatalogVectors

# In spreads: lines this much less alike than the best count for 1/e as much.
_SOFTNESS = 0.5


def fit(vectors: CatalogVectors, positions: Sequence[int], whole: Floats, each: Floats) -> Floats:
    """A score for each product, in spreads, so that it means the same for any model.

    `whole` stands for the wishes together, and meets the summary. `each` holds them one by one,
    and each meets the lines.
    """
    listings = vectors.listings(positions)
    lines = vectors.at(listings.rows)
    # `@` would wake the linear algebra library's threads, which then spin between turns.
    overall = np.vecdot(lines[listings.starts], whole) / vectors.spread

    # A wish is about some one line, we do not know which. Averaging the odds over the lines, where
    # a maximum would do nearly as well, keeps a long listing from winning by its length.
    cosines = np.vecdot(lines[:, None], each).astype(np.float64)
    odds = np.exp(cosines / (vectors.spread * _SOFTNESS))
    mean_odds = np.add.reduceat(odds, listings.starts) / listings.counts[:, None]
    scores: Floats = overall + _SOFTNESS * np.log(mean_odds).sum(axis=1)
    return scores
