"""What the watcher tells the workers."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

_FILE_NAME = "catalog.json"


@dataclass(frozen=True)
class Verdict:
    accepted: str
    """The `stamp` of the newest version that is fit to serve."""
    products: int
    expires: float | None
    """When a dated sale next starts or ends, so that the same file gives other prices."""
    problem: str | None = None
    """Why the file as it now stands was refused."""

    @classmethod
    def read(cls, folder: Path) -> Self:
        return cls(**json.loads((folder / _FILE_NAME).read_bytes()))

    def publish(self, folder: Path) -> None:
        draft = folder / f"{_FILE_NAME}.draft"
        draft.write_text(json.dumps(asdict(self)))
        draft.replace(folder / _FILE_NAME)


def stamp(path: Path) -> str:
    """Tells one version of a file from the next, without reading it."""
    try:
        status = path.stat()
    except OSError:
        return "missing"
    return f"{status.st_ino} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
