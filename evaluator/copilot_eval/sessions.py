"""A benchmark session, and the JSON Lines file that holds them."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from shopping_copilot.engine.errors import FileError
from shopping_copilot.engine.jsonl import read_lines
from shopping_copilot.engine.protocol.cards import Card
from shopping_copilot.engine.protocol.rules import MAX_TURNS, OVERRIDE_TURNS

SCENARIO_MIX = {"buying": 0.40, "browsing": 0.40, "intent_override": 0.15, "boundary": 0.05}
BLANK_PROFILE: Mapping[str, Any] = {
    "purchase_frequency": "unknown",
    "average_prior_rating": None,
    "rating_style": "unknown",
    "preference_tags": [],
    "summary": "",
}

_TYPE_NAMES = {str: "text", int: "a whole number", list: "a list", dict: "an object"}


class Change(NamedTuple):
    """A change of mind. What is left empty is derived from the card."""

    turn: int
    message: str = ""
    old_value: str = ""
    new_value: str = ""


class Clue(NamedTuple):
    attribute: str
    text: str


class Script(NamedTuple):
    opener: str
    clues: tuple[Clue, ...]
    shrugs: tuple[str, ...]


@dataclass(frozen=True)
class Session:
    id: str
    scenario: str
    target: str
    profile: Mapping[str, Any]
    card: Card | None = None
    """Given in place of the one derived from the target."""
    change: Change | None = None
    script: Script | None = None
    former_target: str = ""
    """What the shopper wanted until the override. The protocol has none."""

    @property
    def follows_from_target(self) -> bool:
        """Whether all that the shopper says can be derived from the target, by the protocol."""
        return not (self.script or self.card or self.former_target)

    def chance(self, seed: int) -> Random:
        """Its own source of chance, so that no result depends on the order of the sessions."""
        return Random(f"{seed} {self.id!a}")

    def to_line(self) -> bytes:
        """The protocol's required keys, as a line of a sessions file."""
        row = {
            "sample_id": self.id,
            "scenario_type": self.scenario,
            "ground_truth": {"parent_asin": self.target},
            "user_profile": self.profile,
        }
        return json.dumps(row).encode() + b"\n"


def read_sessions(path: Path, in_catalog: Callable[[str], bool] | None = None) -> list[Session]:
    sessions: list[Session] = []
    first_seen: dict[str, int] = {}
    for number, _, row in read_lines(path):
        try:
            session = _session(row, f"session_{len(sessions):04}")
        except ValueError as error:
            raise FileError(path, str(error), number) from None
        first = first_seen.setdefault(session.id, number)
        if first != number:
            raise FileError(path, f"the id {session.id!r} is already on line {first}", number)
        if in_catalog and not in_catalog(session.target):
            raise FileError(path, f"the target {session.target!r} is not in the catalog", number)
        sessions.append(session)
    if not sessions:
        raise FileError(path, "holds no sessions")
    return sessions


def _session(row: Mapping[str, Any], default_id: str) -> Session:
    target = _field(row, "ground_truth", dict).get("parent_asin")
    if not isinstance(target, str | int):
        raise ValueError('"ground_truth" needs a "parent_asin"')
    scenario = _field(row, "scenario_type", str)
    if scenario not in SCENARIO_MIX:
        raise ValueError(f'"scenario_type" must be one of {", ".join(SCENARIO_MIX)}: {scenario!r}')

    card = change = script = None
    if row.get("script") is not None:
        script, change = _script(_field(row, "script", dict))
    elif row.get("intent_card") is not None and row.get("behavior") is not None:
        entries = _field(row, "intent_card", dict)
        card = Card(_texts(entries, "hard_constraints"), _texts(entries, "soft_preferences"))
        if scenario == "intent_override":
            override = _field(_field(row, "behavior", dict), "override", dict, {})
            texts = [_field(override, key, str, "") for key in Change._fields[1:]]
            change = Change(_turn(override), *texts)

    identifier = default_id if row.get("sample_id") is None else str(row["sample_id"])
    profile = _field(row, "user_profile", dict, BLANK_PROFILE)
    return Session(identifier, scenario, str(target).strip(), profile, card, change, script)


def _script(script: Mapping[str, Any]) -> tuple[Script, Change | None]:
    clues = _field(script, "clues", list, [])
    if not all(isinstance(clue, dict) for clue in clues):
        raise ValueError('"clues" must list objects with "attribute" and "text"')
    change = _field(script, "change", dict, {})
    return (
        Script(
            _field(script, "opener", str),
            tuple(
                Clue(_field(clue, "attribute", str), _field(clue, "text", str)) for clue in clues
            ),
            _texts(script, "shrugs") or ("None of those.",),
        ),
        Change(_turn(change), _field(change, "text", str)) if change else None,
    )


def _turn(change: Mapping[str, Any]) -> int:
    turn: int = _field(change, "turn", int, OVERRIDE_TURNS[0])
    if not 2 <= turn <= MAX_TURNS:
        raise ValueError(f'the "turn" of a change must be from 2 to {MAX_TURNS}, not {turn}')
    return turn


def _texts(row: Mapping[str, Any], key: str) -> tuple[str, ...]:
    return tuple(map(str, _field(row, key, list, [])))


def _field(row: Mapping[str, Any], key: str, kind: type, default: object = None) -> Any:
    value = default if row.get(key) is None else row[key]
    if value is None:
        raise ValueError(f'"{key}" is missing')
    if not isinstance(value, kind):
        raise ValueError(f'"{key}" must be {_TYPE_NAMES[kind]}')
    return value
