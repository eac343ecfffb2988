"""How a service is set up. All of it is plain data, since worker processes receive a copy."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from shopping_copilot import Shop, Store


@dataclass(frozen=True)
class CatalogConfig:
    path: Path
    shop: Shop
    plugins: str | None
    settings: Mapping[str, object]
    poll_seconds: float
    max_shrink_percent: int

    def open(self) -> Store:
        return Store(self.path, shop=self.shop, plugins=self.plugins, settings=self.settings)


@dataclass(frozen=True)
class ConversationConfig:
    address: str
    lifetime_seconds: float
    """Counted from the last turn."""
    max_turns: int


@dataclass(frozen=True)
class WebConfig:
    host: str
    port: int
    workers: int
    allowed_origins: Sequence[str]
    requests_per_minute: int
    """For each client address; 0 lifts the limit."""
    trusted_proxies: Sequence[str]
    root_path: str
