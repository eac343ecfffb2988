"""The levels of `copilot robustness`."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from ..catalog import CatalogFile
from ..runner import shopper_for
from ..sessions import Session
from ..shoppers.shopper import Shopper
from ..workload import Workload
from . import goals, voices


class Level(NamedTuple):
    style: voices.Style = voices.unchanged
    sessions: Callable[[Workload, int], list[Session]] = goals.same_goals
    """Those of a workload that the level applies to, as it changes them."""


LEVELS = {
    "control": Level(),
    "lower_case": Level(voices.lower_case),
    "no_punctuation": Level(voices.no_punctuation),
    "new_frames": Level(voices.new_frames),
    "light_paraphrase": Level(voices.light_paraphrase),
    "heavy_paraphrase": Level(voices.heavy_paraphrase),
    "reworded_values": Level(voices.reworded_values),
    "typos": Level(voices.typos),
    "differing_cards": Level(sessions=goals.differing_cards),
    "new_target": Level(sessions=goals.new_target),
    "new_shelf": Level(sessions=goals.new_shelf),
}


@dataclass(frozen=True)
class Rewording:
    """Casts each session's own shopper, speaking in a style."""

    style: voices.Style
    seed: int

    def __call__(self, session: Session, catalog: CatalogFile) -> Shopper:
        return shopper_for(session, catalog, partial(self.style, session.chance(self.seed)))
