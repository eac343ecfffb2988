"""Learns word vectors from a catalog alone, by latent semantic analysis."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.utils.extmath import randomized_svd

from copilot_vectors.encoders import WORDS_FILE
from shopping_copilot import CopilotError
from shopping_copilot.engine.text.words import terms

_DIMENSIONS = 256
_WORDS = 50_000


def learn_words(documents: Sequence[str], folder: Path) -> None:
    """Writes the table that `WordEncoder` reads."""
    if not any(map(terms, documents)):
        raise CopilotError("the catalog has no words to learn LSA vectors from")
    weigher = TfidfVectorizer(analyzer=terms, sublinear_tf=True, max_features=_WORDS)
    weights = weigher.fit_transform(documents).astype(np.float32)
    # With as many dimensions as products, no two words would be drawn together.
    dimensions = max(1, min(_DIMENSIONS, min(weights.shape) * 3 // 4))
    _, _, topics = randomized_svd(weights, dimensions, n_iter=3, random_state=0)
    np.save(folder / "words.npy", (topics.T * weigher.idf_[:, None]).astype(np.float16, order="C"))
    (folder / WORDS_FILE).write_bytes("\n".join(weigher.get_feature_names_out()).encode())
