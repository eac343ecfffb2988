"""Embeds lines of text, but never one that an earlier or interrupted build has embedded."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from copilot_vectors.artefact import Artefact, Facts, Floats
from shopping_copilot.engine.errors import FileError

from .progress import progress, say
from .publishing import remove

Halves = NDArray[np.float16]

_COPIED_AT_ONCE = 20_000


class Embedder(NamedTuple):
    embed: Callable[[Sequence[str]], Floats]
    threads: int = 1
    chunk: int = 1000
    """Lines to a call, and so the most that one thread loses to an interruption."""

    def chunks(self, texts: Sequence[str]) -> list[Sequence[str]]:
        return [texts[start : start + self.chunk] for start in range(0, len(texts), self.chunk)]


@dataclass(frozen=True)
class Stockroom:
    """All that one model has embedded: finished catalogs, and chunks of unfinished ones."""

    folder: Path
    origin: Facts
    """Vectors can be reused only from an artefact whose manifest says this too."""
    source: str
    """Names the catalog being built, and stays the same when it is edited."""

    def fill(self, lines: Halves, texts: Sequence[str], embedder: Embedder) -> None:
        missing = {text: row for row, text in enumerate(texts)}
        for earlier in self._artefacts(self.origin):
            with suppress(FileNotFoundError):  # Another build has just tidied it away.
                _copy_known(earlier, missing, lines)
        waiting = list(missing)
        say(f"Lines to embed: {len(waiting):,}; already embedded: {len(texts) - len(waiting):,}")

        def embed(chunk: Sequence[str]) -> int:
            vectors = embedder.embed(chunk).astype(np.float16)
            lines[[missing[text] for text in chunk]] = vectors
            self._save_chunk(chunk, vectors)
            return len(chunk)

        pool = ThreadPoolExecutor(embedder.threads)
        try:
            with progress("Embedding", len(waiting)) as advance:
                for count in pool.map(embed, embedder.chunks(waiting)):
                    advance(count)
        finally:
            pool.shutdown(cancel_futures=True)

    def other_versions(self, current: Path) -> list[Path]:
        """The vectors of this catalog as it was before."""
        versions = self._artefacts({"kind": "vectors", "source": self.source})
        return [version.folder for version in versions if version.folder != current]

    def keep_only(self, current: Path) -> None:
        for folder in (*self.other_versions(current), *self.folder.glob(f"{self.source}.chunk-*")):
            remove(folder)

    def _artefacts(self, expected: Facts) -> Iterator[Artefact]:
        for folder in sorted(self.folder.iterdir()):
            with suppress(FileError):  # It is something else, or a chunk that was cut short.
                yield Artefact.open(folder, expected)

    def _save_chunk(self, texts: Sequence[str], vectors: Halves) -> None:
        name = hashlib.sha256("\n".join(texts).encode()).hexdigest()[:16]
        folder = self.folder / f"{self.source}.chunk-{name}"
        remove(folder)
        folder.mkdir()
        save_texts(folder, texts)
        np.save(folder / "lines.npy", vectors)
        Artefact.seal(folder, {"kind": "chunk", **self.origin})


def save_texts(folder: Path, texts: Iterable[str]) -> None:
    blob = np.frombuffer("".join(f"{text}\n" for text in texts).encode(), np.uint8)
    np.save(folder / "texts.npy", blob)
    np.save(folder / "text_starts.npy", np.append(0, np.flatnonzero(blob == ord("\n")) + 1))


def _copy_known(source: Artefact, missing: dict[str, int], lines: Halves) -> None:
    """Moves what `source` holds out of `missing` and into `lines`."""
    known = source.array("lines")
    texts = source.array("texts").tobytes().decode().split("\n")
    moves = [(row, missing.pop(text)) for row, text in enumerate(texts) if text in missing]
    for start in range(0, len(moves), _COPIED_AT_ONCE):
        theirs, ours = np.array(moves[start : start + _COPIED_AT_ONCE]).T
        lines[ours] = known[theirs]
