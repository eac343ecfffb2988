"""The demo store's vocabulary, as read from store.toml and departments/."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parent


@dataclass(frozen=True)
class Kind:
    """A family of products in which any style goes with any material, feature and use."""

    department: str
    shelf: Sequence[str]
    count: int
    brands: Sequence[str]
    """Cheapest first."""
    price: tuple[int, int]
    """The range in dollars, before the material and the measure scale it."""
    materials: Sequence[str]
    palette: str
    styles: Sequence[str]
    """Each is `Name: description`."""
    features: Sequence[str]
    """Each is `Name: benefit`. A name that starts with `with` ends a title; others lead it."""
    uses: Sequence[str]
    audiences: Sequence[str] = ()
    sizes: str = ""
    finish: str = ""
    motif_share: float = 0
    motifs: Sequence[str] = ()
    """Groups of motifs; by default, the audience's."""
    measure: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """An attribute that the title states, with its values from cheapest to dearest."""
    specs: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """Attributes that only the details state."""


def read_store() -> dict[str, Any]:
    return read_toml(FOLDER / "store.toml")


def read_kinds() -> list[Kind]:
    kinds = []
    for path in sorted(FOLDER.glob("departments/*.toml")):
        shared = read_toml(path)
        kinds += [Kind(**shared | own) for own in shared.pop("kinds")]
    return kinds


def read_toml(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text("utf-8"))
