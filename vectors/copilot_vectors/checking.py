"""What a cross-encoder is asked, and how its answer is read; the same in training as in use."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from shopping_copilot.engine.errors import CopilotError

from .artefact import Floats
from .catalog_vectors import CatalogVectors

# A listing says the most at its start, and the model takes time by the word.
_TITLE_WORDS, _LINE_WORDS = 8, 14
_SIGN_BY_LABEL = {"entailment": 1.0, "contradiction": -1.0}


class Check(NamedTuple):
    signs: tuple[float, ...]
    """How each of the model's outputs counts towards a wish being met."""

    @classmethod
    def for_labels(cls, labels: Sequence[str]) -> Self:
        """For an entailment model, or a relevance model with a single output."""
        signs = tuple(_SIGN_BY_LABEL.get(label.lower(), 0.0) for label in labels)
        if len(labels) > 1 and 1 not in signs:
            raise CopilotError(
                "a cross-encoder must give one score or have a label called entailment, "
                f"but this one's labels are: {', '.join(labels)}"
            )
        return cls(signs if len(labels) > 1 else (1.0,))

    def pair(self, wish: str, passage: str) -> tuple[str, str]:
        """Entailment models read the evidence first, and relevance models the query."""
        return (passage, wish) if len(self.signs) > 1 else (wish, passage)


def best_passage(vectors: CatalogVectors, position: int, wish: Floats) -> str:
    """A product's title, and the one other line of its listing that is most like the wish."""
    _summary, title, *others = vectors.listings([position]).rows
    name = _first_words(vectors.text(title), _TITLE_WORDS)
    if not others:
        return name
    best = others[np.argmax(vectors.at(np.array(others)) @ wish)]
    return f"{name}. {_first_words(vectors.text(best), _LINE_WORDS)}"


def _first_words(text: str, count: int) -> str:
    return " ".join(text.split()[:count])
