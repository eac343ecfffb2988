"""The word lists of `data/words.toml`, as keywords."""

import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from .text import keyword


def read_data(name: str) -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parent / "data" / f"{name}.toml").read_text("utf-8"))


def keywords(listed: str) -> tuple[str, ...]:
    """The items of a comma-separated list, in order."""
    return tuple(keyword(item) for item in listed.split(",")) if listed else ()


def _meanings(groups: Mapping[str, str]) -> dict[str, str]:
    return {word: meaning for meaning, listed in groups.items() for word in keywords(listed)}


def _patterns(texts: Mapping[str, str]) -> dict[str, re.Pattern[str]]:
    return {name: re.compile(text, re.IGNORECASE | re.VERBOSE) for name, text in texts.items()}


_DATA = read_data("words")
_LISTS = {name: frozenset(keywords(listed)) for name, listed in _DATA["lists"].items()}

YES = _LISTS["yes"]
NO = _LISTS["no"]
BLANK = _LISTS["blank"]
SHOWN = _LISTS["shown"] | YES
IN_STOCK = _LISTS["in_stock"] | YES
SOLD_OUT = _LISTS["sold_out"] | NO
TO_ORDER = _LISTS["to_order"]
FREE = _LISTS["free"]
TOTALS = _LISTS["totals"]
OTHER_SHEETS = _LISTS["other_sheets"]
INTERNAL = _LISTS["internal"]
CLERICAL = _LISTS["clerical"]
NAME_NOISE = _LISTS["name_noise"]
FLAGS = _LISTS["flags"]
ATTRIBUTE_NOUNS = _LISTS["attribute_nouns"] | FLAGS
MEASUREMENTS = _LISTS["measurements"]
UNNAMED_OPTIONS = _LISTS["unnamed_options"]
NOT_KINDS = _LISTS["not_kinds"]
CAMPAIGNS = _LISTS["campaigns"]
CAMPAIGN_NAMES = _LISTS["campaign_names"]
BACK_OFFICE = _LISTS["back_office"]
BACK_OFFICE_NAMES = _LISTS["back_office_names"] | BACK_OFFICE
COLORS = _LISTS["colors"]
MATERIALS = _LISTS["materials"]
LOOSE_AUDIENCES = _LISTS["loose_audiences"]
THREE_DECIMALS = _LISTS["three_decimals"]

CURRENCY_CODES = frozenset(_DATA["currency_codes"].split())
CURRENCY_SIGNS: dict[str, str] = _DATA["currency_signs"]
HIDDEN_BECAUSE = _meanings(_DATA["hidden"])
ATTRIBUTE_NAMES = _meanings(_DATA["attributes"])
AUDIENCES = _meanings(_DATA["audiences"])
PATTERNS = _patterns(_DATA["patterns"])
LAST_RESORTS = _patterns(_DATA["last_resorts"])
SLOTS = _patterns(_DATA["slots"])
