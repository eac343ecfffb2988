"""The organiser's two files: where they come from, and where they are kept."""

import hashlib
from collections.abc import Iterator
from pathlib import Path
from typing import IO, NamedTuple

from shopping_copilot.engine.errors import CopilotError
from shopping_copilot.engine.index import cache_folder

from .catalog import publish

_REPOSITORY = "TechJam2026/techjam-conversational-search"
_MAX_BYTES = 64 << 20
_TIMEOUT_SECONDS = 30


class KitFile(NamedTuple):
    name: str
    url: str
    sha256: str

    @property
    def path(self) -> Path:
        return cache_folder() / "official" / self.name

    def is_fetched(self) -> bool:
        if not self.path.is_file():
            return False
        with self.path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest() == self.sha256

    def download(self, url: str) -> None:
        """Keeps the file only if it is the official one. Raises OSError if it is out of reach."""
        from http.client import HTTPException
        from urllib.request import urlopen

        try:
            with urlopen(url, timeout=_TIMEOUT_SECONDS) as response:
                publish(self.path, self._verified(response, url))
        except HTTPException as error:
            raise OSError(f"a broken reply: {error!r}") from error

    def _verified(self, source: IO[bytes], url: str) -> Iterator[bytes]:
        digest, size = hashlib.sha256(), 0
        while chunk := source.read(1 << 20):
            size += len(chunk)
            if size > _MAX_BYTES:
                raise CopilotError(f"{url} is over {_MAX_BYTES >> 20} MB, so it is not {self.name}")
            digest.update(chunk)
            yield chunk
        if digest.hexdigest() != self.sha256:
            raise CopilotError(
                f"{url} is not the official {self.name}, and was not kept:"
                f" its SHA-256 is {digest.hexdigest()}, not {self.sha256}"
            )


FILES = (
    KitFile(
        "catalog.jsonl.gz",
        f"https://github.com/{_REPOSITORY}/releases/download/participant-kit/catalog.jsonl.gz",
        "07fd142631fd6b03e2b4d09988c3eb7d53720e9d57010c79db48eeaada50a8f8",
    ),
    KitFile(
        "public_set.jsonl",
        f"https://raw.githubusercontent.com/{_REPOSITORY}/main/data/public_set.jsonl",
        "857259f7a438e6188ac63e18995b6ff4489bfcfc4a716a798b9a2aa0ee8f7579",
    ),
)


def fetched_kit() -> tuple[Path, Path] | None:
    """The official catalog and sessions, if both are here and intact."""
    catalog, sessions = FILES
    return (catalog.path, sessions.path) if sessions.is_fetched() and catalog.is_fetched() else None
