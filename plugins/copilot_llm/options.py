"""The llm stage's settings, each changed with `--set llm.NAME=VALUE`."""

from dataclasses import dataclass
from typing import Literal

from shopping_copilot import CopilotError

_RANGES = {
    "timeout": (0.01, 120),
    "calls_per_hour": (0, 1_000_000),
    "pause_after": (1, 1000),
    "pause": (0, 86_400),
    "rerank": (0, 20),
    # Below 1, so that no pick is ever taken as a fact.
    "sure": (0, 0.95),
    "likely": (0, 0.95),
    "possible": (0, 0.95),
}


@dataclass(frozen=True)
class Options:
    model: str = "claude-haiku-5-5"
    base_url: str = ""
    """Empty leaves it to the SDK, which reads `ANTHROPIC_BASE_URL`."""
    effort: Literal["low", "medium", "high", "unset"] = "low"
    """How long the model may think; `unset` for a model that has no such parameter."""
    timeout: float = 5.0
    """Seconds for a whole call."""
    calls_per_hour: int = 2000
    pause_after: int = 3
    """Failures in a row that start a pause."""
    pause: float = 30.0
    """Seconds without calls."""
    rerank: int = 0
    """How many of the leading products the model may reorder."""
    sure: float = 0.5
    """The confidence given to a pick that the model calls sure; likewise the next two.

    They are low because a wrong pick costs more than a right one gains: see docs/llm.md.
    """
    likely: float = 0.25
    possible: float = 0.1

    def __post_init__(self) -> None:
        if not self.model:
            raise CopilotError("setting llm.model must name a model")
        for name, (lowest, highest) in _RANGES.items():
            if not lowest <= getattr(self, name) <= highest:
                raise CopilotError(f"setting llm.{name} must be from {lowest:,} to {highest:,}")
