"""An artefact: a folder of files, with a manifest that says what they were made from."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from shopping_copilot.engine.errors import FileError

FORMAT = 1
MANIFEST = "manifest.json"

Facts = Mapping[str, Any]
Floats = NDArray[np.float32]


@dataclass(frozen=True)
class Artefact:
    folder: Path
    facts: Facts

    @classmethod
    def open(cls, folder: Path, expected: Facts) -> Self:
        """Raises FileError unless the artefact is whole and its manifest says `expected`."""
        try:
            facts = json.loads((folder / MANIFEST).read_bytes())
            for name, value in {"format": FORMAT, **expected}.items():
                if facts[name] != value:
                    raise FileError(folder, f"its {name} is {facts[name]!r}, not {value!r}")
            if facts["sizes"] != _sizes(folder, facts["sizes"]):
                raise FileError(folder, "a file in it has been cut short or replaced")
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise FileError(folder, f"it is incomplete or damaged ({error!r})") from None
        return cls(folder, facts)

    @classmethod
    def seal(cls, folder: Path, facts: Facts) -> Self:
        """Writes the manifest, once every other file is in the folder."""
        sizes = _sizes(folder, sorted(file.name for file in folder.iterdir()))
        manifest = {"format": FORMAT, **facts, "sizes": sizes}
        (folder / MANIFEST).write_text(json.dumps(manifest, indent=2) + "\n")
        return cls(folder, manifest)

    def array(self, name: str) -> NDArray[Any]:
        """Memory-mapped, so only the rows that are used are read."""
        return np.asarray(np.load(self.folder / f"{name}.npy", mmap_mode="r"))


def _sizes(folder: Path, names: Any) -> dict[str, int]:
    return {name: (folder / name).stat().st_size for name in names}
