"""Turns what a user calls a model into exactly which weights are meant."""

import hashlib
import re
import tomllib
from dataclasses import dataclass
from importlib import resources
from pathlib import Path
from typing import Literal, Self

from shopping_copilot.engine.errors import CopilotError, FileError

DEFAULT_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
DEFAULT_CROSS_ENCODER = "cross-encoder/nli-MiniLM2-L6-H768"
LSA = "lsa"
"""Stands for a model, but is learnt from the catalog itself."""

Role = Literal["encoder", "cross-encoder"]

_HUB_NAME = re.compile(r"((?:\w[\w.-]*/)?\w[\w.-]*)(?:@(\w[\w.-]*))?", re.ASCII)


@dataclass(frozen=True)
class Model:
    name: str
    """A name on the hub, or that of `folder`."""
    revision: str = "main"
    """A hub commit, branch or tag; for a folder, a digest of its files."""
    folder: Path | None = None
    ready_made: str = ""
    query_prefix: str = ""
    line_prefix: str = ""

    @classmethod
    def named(cls, text: str) -> Self:
        """From a folder, `NAME` or `NAME@REVISION`. Never uses the network."""
        folder = Path(text).expanduser()
        if text and folder.is_dir():
            return cls(folder.resolve().name, _digest(folder), folder.resolve())
        hub = _HUB_NAME.fullmatch(text)
        if not hub:
            raise CopilotError(f"the model {text!r} is neither a folder nor a name on the hub")
        name, revision = hub.groups()
        pins = tomllib.loads(resources.files(__package__).joinpath("models.toml").read_text())
        known = pins.get(name, {})
        if revision and revision != known.get("revision"):
            known |= {"revision": revision, "ready_made": ""}
        return cls(name, **known)

    @property
    def key(self) -> str:
        """Names its artefacts' folder; the same on every machine."""
        return f"{self.name.replace('/', '--')}@{self.revision[:16]}"

    @property
    def is_exact(self) -> bool:
        """Whether `revision` can never come to mean other weights, as a branch can."""
        return bool(re.fullmatch("[0-9a-f]{40,}", self.revision))


def _digest(folder: Path) -> str:
    if not any((folder / name).is_file() for name in ("config.json", "modules.json")):
        raise FileError(folder, "not a model's folder: it has no config.json")
    digest = hashlib.sha256()
    for path in sorted(folder.rglob("*")):
        inside = path.relative_to(folder)
        if path.is_file() and not any(part.startswith(".") for part in inside.parts):
            with path.open("rb") as file:
                digest.update(bytes(inside) + hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()
