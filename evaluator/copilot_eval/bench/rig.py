"""What the parts of the benchmark share. Each costly thing is made once, when first needed."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from ..agents.contestants import OurAgent
from ..catalog import CatalogFile, publish
from ..metrics import Metrics
from ..robustness.levels import Rewording
from ..robustness.voices import heavy_paraphrase
from ..runner import shopper_for
from ..sessions import Session
from ..trials import Casting, Trial, run_trials
from .figures import Reference
from .timing import BaselineClock, Conversation


class Recording(NamedTuple):
    """What shoppers said to an agent. Sent again, it takes the agent down the same path."""

    conversations: list[Conversation]
    score: float


@dataclass
class Rig:
    agent: OurAgent
    catalog: CatalogFile
    sessions: Sequence[Session]
    scripts: Sequence[Session]
    """Shoppers who use free language. With none, `sessions` are paraphrased."""
    sizes: Sequence[int]
    seed: int
    scratch: Path

    @property
    def core(self) -> OurAgent:
        return self.agent.core_alone()

    @property
    def catalog_options(self) -> list[str]:
        """For a command that is to use the same catalog."""
        return ["--catalog", str(self.catalog.as_json_lines(allow_gzip=True))]

    @cached_property
    def baseline(self) -> BaselineClock:
        return BaselineClock(self.catalog, self.catalog.as_json_lines(allow_gzip=True))

    @cached_property
    def baseline_turn(self) -> Reference:
        return Reference("baseline turn", self.baseline.mean_turn_ms(self.sessions))

    @cached_property
    def baseline_talk_turn(self) -> Reference:
        if self.scripts:
            return Reference("baseline turn", self.baseline.mean_turn_ms(self.scripts))
        return Reference("baseline turn", self.baseline.mean_reply_ms(self.talk.conversations))

    @cached_property
    def templates(self) -> Recording:
        return self.record(self.core, self.sessions)

    @cached_property
    def talk(self) -> Recording:
        return self.record_talk(self.core)

    def record_talk(self, agent: OurAgent) -> Recording:
        if self.scripts:
            return self.record(agent, self.scripts)
        return self.record(agent, self.sessions, Rewording(heavy_paraphrase, self.seed))

    def record(
        self,
        agent: OurAgent,
        sessions: Sequence[Session],
        casting: Casting = shopper_for,
        catalog: CatalogFile | None = None,
    ) -> Recording:
        (run,) = run_trials(catalog or self.catalog, [Trial("", agent, sessions, casting)], 1)
        conversations: list[Conversation] = [
            (session.profile, [turn.said for turn in outcome.turns])
            for session, outcome in zip(sessions, run.outcomes, strict=True)
        ]
        return Recording(conversations, Metrics.of(run.outcomes).score)

    def write(self, name: str, lines: Iterable[bytes]) -> Path:
        path = self.scratch / f"{name}.jsonl"
        publish(path, lines)
        return path
