"""One typed setting for each mechanism, so that any of them can be ablated."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import TYPE_CHECKING, Any, Literal, TypeVar, get_args, get_origin, get_type_hints

from .errors import CopilotError

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

Mode = Literal["benchmark", "storefront"]
_Options = TypeVar("_Options", bound="DataclassInstance")

_BOOLEANS = {
    **dict.fromkeys(("true", "on", "yes", "1"), True),
    **dict.fromkeys(("false", "off", "no", "0"), False),
}


@dataclass(frozen=True)
class Settings:
    clarification: bool = True
    """Ask questions."""
    question_policy: Literal["planned", "open", "split"] = "planned"
    """Look ahead; always ask the open question; or rank by answerability times split."""
    state: bool = True
    """Keep the evidence of earlier turns."""
    gate: bool = True
    """Plan how many products to show. Off shows a full page on every turn."""
    padding: bool = False
    """Fill the places that the gate leaves empty with the most popular products."""
    skip_shown: bool = True
    """In the benchmark, count a product that was shown and passed over as refused."""
    override: Literal["keep", "decay", "erase"] = "decay"
    """What becomes of a preference that the shopper takes back without naming it."""
    popularity: float = 1.0
    """Strength of the prior from the number of ratings."""
    profile_prior: float = 0.0
    """Strength of a cold-start prior from the profile's preference tags."""
    replay: bool = True
    """Replay the dialogue against each candidate's card."""
    exact_entries: bool = True
    """Credit products whose card holds an entry that the shopper quoted."""
    phrase_mining: bool = True
    """Find shelves and card entries inside sentences that fit no template."""
    bm25: bool = True
    """Score the shopper's words against the listings."""
    category: bool = True
    """Use the shelf and the kind of product as evidence."""
    constraints: bool = True
    """Score budgets, audiences, colours, sizes and refusals."""
    bridging: bool = True
    """Let related words stand in for the shopper's own."""
    typo_repair: bool = True
    """Correct words that are neither English nor in the catalog."""
    mmr: float = 0.3
    """In the storefront, how strongly near-duplicates are pushed down the page (0 to 1)."""
    page_size: int = 10
    """Products on a storefront page."""

    def __post_init__(self) -> None:
        if not 1 <= self.page_size <= 100:
            raise CopilotError("setting page_size must be from 1 to 100")
        if not 0 <= self.mmr <= 1:
            raise CopilotError("setting mmr must be from 0 to 1")
        if not (0 <= self.popularity <= 10 and 0 <= self.profile_prior <= 10):
            raise CopilotError("settings popularity and profile_prior must be from 0 to 10")


def configure(defaults: _Options, changes: Mapping[str, object], prefix: str = "") -> _Options:
    """A copy of a dataclass of options with `changes` applied; text is converted by type."""
    if not changes:
        return defaults
    types = get_type_hints(type(defaults))
    names = [field.name for field in fields(defaults)]
    for name in changes:
        if name not in names:
            known = ", ".join(prefix + each for each in names)
            raise CopilotError(f"unknown setting {prefix + name!r}; the settings are: {known}")
    converted = {name: _convert(prefix + name, changes[name], types[name]) for name in changes}
    return replace(defaults, **converted)


def _convert(name: str, value: object, kind: Any) -> Any:
    text = str(value).strip()
    if kind is bool or get_origin(kind) is Literal:
        choices = _BOOLEANS if kind is bool else {choice: choice for choice in get_args(kind)}
        if text.lower() in choices:
            return choices[text.lower()]
        expected = "on or off" if kind is bool else "one of " + ", ".join(choices)
    else:
        expected = "a whole number" if kind is int else "a number"
        try:
            converted = kind(text)
        except ValueError:
            converted = math.nan
        if not isinstance(converted, float) or math.isfinite(converted):
            return converted
    raise CopilotError(f"setting {name} must be {expected}, not {text!r}")
