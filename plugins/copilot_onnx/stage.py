"""Checks each wish against the leading listings, with an int8 cross-encoder."""

import os
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import lru_cache
from statistics import fmean

from copilot_build.prepare import Workshop
from copilot_vectors.checking import Check, best_passage
from copilot_vectors.models import DEFAULT_CROSS_ENCODER, DEFAULT_ENCODER, Model
from copilot_vectors.network import Network
from shopping_copilot import CopilotError
from shopping_copilot.engine.index import Index
from shopping_copilot.engine.settings import configure
from shopping_copilot.engine.stage import Turn
from shopping_copilot.hooks import hookimpl

_LATER_WISHES = 3
_MOST_THREADS = 4
_REMEMBERED = 1 << 14


@dataclass(frozen=True)
class Options:
    model: str = DEFAULT_CROSS_ENCODER
    encoder: str = DEFAULT_ENCODER
    """Whose vectors pick the line of a listing that a wish is checked against."""
    folder: str = ""
    """Where artefacts are kept; empty means the cache."""
    weight: float = 0.4
    """Nats for each unit of the model's verdict."""
    depth: int = 4
    """The most products that are checked."""
    wishes: int = 3
    """Checks start once this many messages have asked for something."""
    margin: float = 1.2
    """A product this many nats behind the leader is seldom worth the time of a check."""

    def __post_init__(self) -> None:
        if not (0 <= self.weight <= 100 and 0 <= self.margin <= 100):
            raise CopilotError("settings onnx.weight and onnx.margin must be from 0 to 100")
        if not 2 <= self.depth <= 100:
            raise CopilotError("setting onnx.depth must be from 2 to 100")
        if self.wishes < 1:
            raise CopilotError("setting onnx.wishes must be at least 1")


class CrossEncoderStage:
    @hookimpl
    def copilot_prepare(self, catalog: Index, options: Mapping[str, object]) -> None:
        self._options = chosen = configure(Options(), options, "onnx.")
        workshop = Workshop(chosen.folder)
        export = workshop.export(Model.named(chosen.model), "cross-encoder")
        self._network, self._check = Network(export), Check.for_labels(export.facts["labels"])
        self._vectors, encoder = workshop.vectors(catalog, chosen.encoder)
        # From turn to turn, mostly the same wishes meet the same products.
        self._encode = lru_cache(_REMEMBERED)(encoder.query)
        self._verdict = lru_cache(_REMEMBERED)(self._judge)

    @hookimpl
    def copilot_score(self, turn: Turn) -> dict[int, float]:
        # While the first answers are coming in, they settle close calls sooner than a check would.
        if turn.exact or len(turn.wishes) < self._options.wishes:
            return {}
        leaders = turn.top(self._options.depth)
        rivals = [each for each in leaders if leaders[0].score - each.score < self._options.margin]
        if len(rivals) < 2:
            return {}
        # The first wish names the kind of product, so it counts however long the talk goes on.
        first, *later = turn.wishes
        wishes = [first, *later[-_LATER_WISHES:]]
        positions = [each.position for each in rivals]

        def total(position: int) -> float:
            return sum(self._verdict(wish, position) for wish in wishes)

        with ThreadPoolExecutor(min(_MOST_THREADS, os.cpu_count() or 1)) as pool:
            totals = dict(zip(positions, pool.map(total, positions), strict=True))
        # Products left out count as 0, which is to say as meeting the wishes as well as usual.
        usual = fmean(totals.values())
        return {at: self._options.weight * (each - usual) for at, each in totals.items()}

    def _judge(self, wish: str, position: int) -> float:
        passage = best_passage(self._vectors, position, self._encode(wish))
        [logits] = self._network.run([self._check.pair(wish, passage)])
        return float(logits @ self._check.signs)
