"""Recalls and reranks products by meaning, with sentence vectors."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from copilot_build.prepare import Workshop
from copilot_vectors.artefact import Floats
from copilot_vectors.encoders import unit
from copilot_vectors.models import DEFAULT_ENCODER
from shopping_copilot import CopilotError
from shopping_copilot.engine.index import Index
from shopping_copilot.engine.settings import configure
from shopping_copilot.engine.stage import Guess, Turn
from shopping_copilot.hooks import hookimpl

from .matching import fit

_LATER_WISHES = 7
_REMEMBERED_TEXTS = 4096
# On a scale from unrelated (0) to identical (1), "eyewear" is 0.6 from "Sunglasses", and "toaster"
# is 0.45 from "Loafers".
_SAME_KIND = 0.52


@dataclass(frozen=True)
class Options:
    model: str = DEFAULT_ENCODER
    folder: str = ""
    """Where artefacts are kept; empty means the cache."""
    weight: float = 0.8
    """Nats for each spread by which one listing fits better than another."""
    depth: int = 50
    """How many of the core's leaders are reranked."""
    recall: int = 20
    """How many more are fetched from the whole catalog."""

    def __post_init__(self) -> None:
        if not 0 <= self.weight <= 100:
            raise CopilotError("setting dense.weight must be from 0 to 100")
        if not (1 <= self.depth <= 2000 and 0 <= self.recall <= 2000):
            raise CopilotError("settings dense.depth (from 1) and dense.recall go up to 2,000")


class DenseStage:
    @hookimpl
    def copilot_prepare(self, catalog: Index, options: Mapping[str, object]) -> None:
        self._catalog = catalog
        self._options = chosen = configure(Options(), options, "dense.")
        self._vectors, encoder = Workshop(chosen.folder).vectors(catalog, chosen.model)
        self._encode = lru_cache(_REMEMBERED_TEXTS)(encoder.query)

    @hookimpl
    def copilot_interpret(self, turn: Turn) -> list[Guess]:
        """Where the words find nothing, scores have nothing to lift; so name what may be meant."""
        if turn.exact or not turn.unread or turn.top(1):
            return []
        (whole, _), floor = self._wishes(turn), self._vectors.floor
        guesses = []
        for position in self._vectors.nearest(whole, min(1, self._options.recall)):
            kind = self._catalog.product(position).kind or self._catalog.titles[position]
            cosine = float(self._encode(kind) @ whole)
            if cosine > floor + _SAME_KIND * (1 - floor):
                guesses.append(Guess(kind, min(cosine, 1.0), is_kind=True))
        return guesses

    @hookimpl
    def copilot_score(self, turn: Turn) -> dict[int, float]:
        if turn.exact or not turn.wishes:
            return {}
        whole, each = self._wishes(turn)
        leaders = [candidate.position for candidate in turn.top(self._options.depth)]
        positions = list(
            dict.fromkeys(leaders + self._vectors.nearest(whole, self._options.recall))
        )
        if not positions:
            return {}
        scores = fit(self._vectors, positions, whole, each)
        # Products left out count as 0, which is to say as no better than the worst of these.
        nats = self._options.weight * (scores - scores.min())
        return dict(zip(positions, nats.tolist(), strict=True))

    def _wishes(self, turn: Turn) -> tuple[Floats, Floats]:
        """A vector for the wishes together, and one for each.

        Their sum ranks as well as a vector of their joined text, and leaves one short text a turn
        to encode. Only the first and the latest count, so that a long talk does not slow down.
        """
        first, *later = turn.wishes
        each = np.stack([self._encode(wish) for wish in (first, *later[-_LATER_WISHES:])])
        return unit(each.sum(axis=0)), each
