"""The changes of settings that an ablation tries."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import fields
from typing import get_args, get_type_hints

from shopping_copilot.engine.errors import CopilotError
from shopping_copilot.engine.settings import Settings

from .agents.contestants import OurAgent

Changes = Mapping[str, object]


def each_mechanism(agent: OurAgent) -> Iterator[Changes]:
    """Every switch flipped, every other choice taken, and every strength turned off or on."""
    settings, types = agent.engine_settings(), get_type_hints(Settings)
    for field in fields(settings):
        value, kind = getattr(settings, field.name), types[field.name]
        if kind is bool:
            yield {field.name: "off" if value else "on"}
        elif kind is float:
            yield {field.name: 0 if value else field.default or 1}
        else:
            yield from ({field.name: choice} for choice in get_args(kind) if choice != value)


def sweep(agent: OurAgent, name: str, values: Sequence[str]) -> list[Changes]:
    """The value now in force is the reference already, so it needs no row beside others."""
    rows: list[Changes] = [{name: value} for value in values]
    return [changes for changes in rows if _differs(agent, changes)] or rows


def variants(agent: OurAgent, rows: Sequence[Changes]) -> dict[str, OurAgent]:
    """The agent of each row, by label."""
    found = {}
    for changes in rows:
        label = " ".join(f"{name}={value}" for name, value in changes.items())
        if not _differs(agent, changes):
            raise CopilotError(f"the row {label} changes no setting, so it would measure nothing")
        found[label] = agent.changed(changes)
    return found


def _differs(agent: OurAgent, changes: Changes) -> bool:
    # A plugin's defaults are its own, so only an option that was given can be known to repeat.
    return agent.changed(changes).engine_settings() != agent.engine_settings() or any(
        "." in name and agent.settings.get(name) != value for name, value in changes.items()
    )
