"""Text to unit vectors, through a neural model or a table of word vectors."""

from collections import Counter
from collections.abc import Sequence
from typing import Protocol

import numpy as np

from shopping_copilot.engine.text.words import terms

from .artefact import Artefact, Floats
from .network import Network

WORDS_FILE = "words.txt"


class Encoder(Protocol):
    def query(self, text: str) -> Floats: ...

    def lines(self, texts: Sequence[str]) -> Floats: ...


class NeuralEncoder:
    def __init__(self, export: Artefact) -> None:
        self._network = Network(export)
        self._query_prefix = export.facts["query_prefix"]
        self._line_prefix = export.facts["line_prefix"]

    def query(self, text: str) -> Floats:
        return unit(self._network.run([[self._query_prefix + text]])[0])

    def lines(self, texts: Sequence[str]) -> Floats:
        return unit(self._network.run([[self._line_prefix + text] for text in texts]))


class WordEncoder:
    """A text is the sum of its words' vectors; with no known word, it is zero."""

    def __init__(self, export: Artefact) -> None:
        words = (export.folder / WORDS_FILE).read_bytes().decode().split()
        self._rows = {word: row for row, word in enumerate(words)}
        self._table = export.array("words")

    def query(self, text: str) -> Floats:
        counts = Counter(self._rows[term] for term in terms(text) if term in self._rows)
        weights = 1 + np.log(np.array(list(counts.values()), np.float32))
        return unit(weights @ self._table[list(counts)].astype(np.float32))

    def lines(self, texts: Sequence[str]) -> Floats:
        return np.stack([self.query(text) for text in texts])


def unit(vectors: Floats) -> Floats:
    scaled: Floats = vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(min=1e-9)
    return scaled
