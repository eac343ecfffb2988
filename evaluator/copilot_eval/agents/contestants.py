"""Which agent to measure. A contestant is plain data, so any process can start it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self

from shopping_copilot.engine.errors import CopilotError
from shopping_copilot.engine.settings import Mode, Settings, configure
from shopping_copilot.stages import choose_stages

from ..catalog import CatalogFile
from .player import ContractPlayer, Player, StorefrontPlayer

KIT_AGENT = "starter.agent:Agent"
_SOURCE = re.compile(r"(?P<folder>.*[/\\])?(?P<source>[\w.]+:[\w.]+)")


@dataclass(frozen=True)
class OurAgent:
    plugins: tuple[str, ...] = ()
    settings: Mapping[str, object] = field(default_factory=dict)
    mode: Mode = "benchmark"

    def __post_init__(self) -> None:
        """A wrong setting is refused here, before any work is done."""
        self.engine_settings()
        for name in self.settings:
            if _owner(name) not in ("", *self.plugins):
                raise CopilotError(f"setting {name} needs the plugin {_owner(name)} turned on")

    @classmethod
    def choose(
        cls,
        plugins: str | Sequence[str] | None,
        settings: Mapping[str, object],
        mode: Mode = "benchmark",
    ) -> Self:
        return cls(tuple(stage.name for stage in choose_stages(plugins)), settings, mode)

    @property
    def label(self) -> str:
        changes = [f"{name}={value}" for name, value in self.settings.items()]
        return "+".join([",".join(self.plugins) or "core", *changes])

    def engine_settings(self) -> Settings:
        return configure(Settings(), self._settings_of([""]))

    def core_alone(self) -> Self:
        return self.with_plugins(())

    def with_plugins(self, plugins: tuple[str, ...]) -> Self:
        """Drops the settings of those that are left out."""
        return replace(self, plugins=plugins, settings=self._settings_of(["", *plugins]))

    def changed(self, settings: Mapping[str, object]) -> Self:
        return replace(self, settings={**self.settings, **settings})

    def start(self, catalog: CatalogFile) -> Player:
        from shopping_copilot import Agent

        agent = Agent(
            catalog.path, self.mode, shop=catalog.shop, plugins=self.plugins, settings=self.settings
        )
        return ContractPlayer(agent) if self.mode == "benchmark" else StorefrontPlayer(agent.store)

    def _settings_of(self, owners: Sequence[str]) -> dict[str, object]:
        return {name: value for name, value in self.settings.items() if _owner(name) in owners}


def _owner(setting: str) -> str:
    """The plugin that it belongs to; empty for the engine."""
    return setting.rpartition(".")[0]


@dataclass(frozen=True)
class Baseline:
    label = "baseline"

    def start(self, catalog: CatalogFile) -> Player:
        from .baseline import WeakBaseline

        return ContractPlayer(WeakBaseline(catalog.as_json_lines(allow_gzip=True)))


@dataclass(frozen=True)
class OutsideAgent:
    label: str
    source: str
    folder: Path
    timeout: float

    def start(self, catalog: CatalogFile) -> Player:
        from .isolation import IsolatedPlayer

        return IsolatedPlayer(self.source, self.folder, catalog.as_json_lines(), self.timeout)


Contestant = OurAgent | Baseline | OutsideAgent


def other_agent(name: str, timeout: float) -> Baseline | OutsideAgent | None:
    """Reads `baseline`, `[FOLDER/]MODULE:CLASS`, or a folder laid out as the organiser's kit."""
    if name == Baseline.label:
        return Baseline()
    if found := _SOURCE.fullmatch(name):
        folder, source = Path(found["folder"] or ".").expanduser(), found["source"]
    elif (Path(name) / "starter").is_dir() or Path(name).name != name:
        folder, source = Path(name).expanduser(), KIT_AGENT
    else:
        return None
    if not folder.is_dir():
        raise CopilotError(f"{name}: there is no folder {folder}")
    return OutsideAgent(name, source, folder.resolve(), timeout)


def read_contestant(name: str, timeout: float) -> Contestant:
    """Reads what `other_agent` does, or one of our labels, such as `dense,onnx+gate=off`."""
    plugins, *changes = name.split("+")
    if not all("=" in change for change in changes):
        plugins, changes = name, []
    if not changes and (agent := other_agent(name, timeout)):
        return agent
    settings = {setting: value for setting, _, value in (each.partition("=") for each in changes)}
    return OurAgent.choose(() if plugins == "core" else plugins, settings)
