"""What a shop owner adds to a catalog: links, currency, column names and wording."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Self

from .errors import CopilotError, FileError


@dataclass(frozen=True)
class Shop:
    url: str = ""
    """The shop's address, from which readers make product and image links."""
    currency: str = ""
    """An ISO 4217 code, for catalogs that name none."""
    columns: Mapping[str, str] = field(default_factory=dict)
    """Product field to column name, where a table's headers are not recognised."""
    synonyms: Sequence[Sequence[str]] = ()
    """Groups of words that mean the same in this shop."""
    questions: Mapping[str, str] = field(default_factory=dict)
    """Attribute name to the wording of its question."""
    never_ask: Sequence[str] = ()
    answers: Mapping[str, str] = field(default_factory=dict)
    """Topic, such as `shipping` or `returns`, to a short answer."""

    def __post_init__(self) -> None:
        if self.url and not self.url.lower().startswith(("http://", "https://")):
            raise CopilotError(f"the shop's address must start with https://, not {self.url!r}")
        if self.currency and not (len(self.currency) == 3 and self.currency.isalpha()):
            raise CopilotError(f"the currency must be a code such as EUR, not {self.currency!r}")
        object.__setattr__(self, "currency", self.currency.upper())

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Self:
        """Read a shop's TOML file, whose keys are the fields of this class."""
        import tomllib

        try:
            table = tomllib.loads(Path(path).read_text("utf-8-sig"))
        except (OSError, ValueError) as error:
            raise FileError(path, getattr(error, "strerror", None) or str(error)) from None
        for key, value in table.items():
            if key not in _SHAPES:
                raise FileError(path, f"unknown key {key!r}; the keys are: {', '.join(_SHAPES)}")
            containers, wording = _SHAPES[key]
            if not _holds_text(value, containers):
                raise FileError(path, f"{key} must be {wording}")
        try:
            return cls(**table)
        except CopilotError as error:
            raise FileError(path, str(error)) from None


_SHAPES: dict[str, tuple[tuple[type, ...], str]] = {
    "url": ((), "text"),
    "currency": ((), "text"),
    "columns": ((dict,), "a table of texts"),
    "synonyms": ((list, list), "a list of lists of words"),
    "questions": ((dict,), "a table of texts"),
    "never_ask": ((list,), "a list of attribute names"),
    "answers": ((dict,), "a table of texts"),
}


def _holds_text(value: object, containers: tuple[type, ...]) -> bool:
    """Whether `value` is text inside these containers, outermost first."""
    if not containers:
        return isinstance(value, str)
    if not isinstance(value, list | dict) or not isinstance(value, containers[0]):
        return False
    items = value.values() if isinstance(value, dict) else value
    return all(_holds_text(item, containers[1:]) for item in items)
