"""Keeps each catalog's index in the cache folder, and rebuilds it when it cannot be trusted.

Beside each index lies a seal: what the file system said of the catalog and the index when both
were last checked by content. While it says the same, a start reads neither file through.
"""

import hashlib
import io
import logging
import math
import mmap
import os
import sys
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from stat import S_ISREG
from typing import IO

from ..catalog import Catalog
from ..errors import FileError
from .reader import Index
from .sections import Sections, is_intact

log = logging.getLogger("shopping_copilot")

# Within one tick of the file system's clock, a second edit would leave the same stamp.
_SETTLING_SECONDS = 2
_ABANDONED_SECONDS = 3600
_RECIPE_FILES = (
    *("index/*.py", "attributes/*.py", "text/words.py", "text/negation.py"),
    *("data/catalog/*.txt", "protocol/cards.py", "product.py", "bits.py"),
)


def cache_folder() -> Path:
    if chosen := os.environ.get("COPILOT_CACHE_DIR"):
        return Path(chosen)
    usual = "~/Library/Caches" if sys.platform == "darwin" else "~/.cache"
    base = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA") or usual
    return Path(os.path.expanduser(base), "shopping-copilot")  # noqa: PTH111 (never raises)


def cached_index(catalog: Path, read: Callable[[], Catalog], options: str, reader: str) -> Index:
    """The index of `catalog`, as this version of a reader gives it with these options."""
    return _Entry(catalog, read, options, f"{_recipe()} {reader}").open()


class _Entry:
    def __init__(
        self, catalog: Path, read: Callable[[], Catalog], options: str, recipe: str
    ) -> None:
        self._catalog, self._read, self._options, self._recipe = catalog, read, options, recipe
        try:
            status = catalog.stat()
        except OSError as error:
            raise FileError(catalog, error.strerror or str(error)) from None
        if not S_ISREG(status.st_mode):
            raise FileError(catalog, "not a file")
        self._stamp = _stamp(status)
        self._settled = time.time() - status.st_ctime > _SETTLING_SECONDS
        name = hashlib.sha256(ascii((catalog.resolve(), options)).encode()).hexdigest()[:24]
        self._path = cache_folder() / "indexes" / f"{name}.index"
        self._seal_path = self._path.with_suffix(".seal")

    def open(self) -> Index:
        with suppress(OSError), self._path.open("rb") as file:
            if self._seal_path.read_bytes() == self._seal(file) and _is_current(_map(file)):
                return self._mapped(file)
        with self._catalog.open("rb") as file:
            digest = hashlib.file_digest(file, "sha256")
        digest.update(ascii(self._options).encode())
        source = str(self._catalog.resolve())
        origin = {"source": source, "fingerprint": digest.hexdigest(), "recipe": self._recipe}
        with suppress(OSError), self._path.open("rb") as file:
            found = _map(file) if is_intact(file) else None
            if found and origin.items() <= found.facts.items() and _is_current(found):
                return self._sealed(file)
        try:
            return self._build_in_cache(origin)
        except OSError as error:
            log.warning("the index is kept in memory, as the cache cannot be written: %s", error)
        memory = io.BytesIO()
        self._build(memory, origin)
        return Index(Sections(memory.getvalue()), None)

    def _build_in_cache(self, origin: dict[str, str]) -> Index:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        _sweep(self._path.parent)
        draft = self._path.with_suffix(f".{os.urandom(6).hex()}.draft")
        try:
            with draft.open("xb", buffering=1 << 20) as file:
                self._build(file, origin)
                file.flush()
                os.fsync(file.fileno())
            # Dated long ago, so that any later write changes its stamp, however soon it comes.
            os.utime(draft, (1e9, 1e9))
            with draft.open("rb") as file:
                draft.replace(self._path)
                return self._sealed(file)
        finally:
            draft.unlink(missing_ok=True)

    def _build(self, file: IO[bytes], origin: dict[str, str]) -> None:
        from .writer import write_index

        write_index(self._read(), file, origin)
        if _stamp(self._catalog.stat()) != self._stamp:
            raise FileError(self._catalog, "changed while it was being read; try again")

    def _sealed(self, file: IO[bytes]) -> Index:
        # With no seal, the next start merely checks by content again.
        with suppress(OSError):
            self._seal_path.write_bytes(self._seal(file) + (b"" if self._settled else b" fresh"))
        return self._mapped(file)

    def _seal(self, file: IO[bytes]) -> bytes:
        stamps = f"\n{self._recipe} {self._stamp} {_stamp(os.fstat(file.fileno()))}"
        return os.fsencode(self._catalog.resolve()) + stamps.encode()

    def _mapped(self, file: IO[bytes]) -> Index:
        return Index(_map(file), self._path)


def _map(file: IO[bytes]) -> Sections:
    content = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    if hasattr(mmap, "MADV_RANDOM"):
        content.madvise(mmap.MADV_RANDOM)
    return Sections(content)


def _is_current(sections: Sections) -> bool:
    """A reader says when its reading runs out, as it does when a dated sale starts or ends."""
    return bool(time.time() < sections.facts["notes"].get("expires", math.inf))


def _stamp(status: os.stat_result) -> tuple[int, ...]:
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


@cache
def _recipe() -> str:
    """The version of the index format: a checksum of the code and tables that shape it."""
    engine = Path(__file__).parent.parent
    files = [file for pattern in _RECIPE_FILES for file in sorted(engine.glob(pattern))]
    return f"{zlib.crc32(b''.join(map(Path.read_bytes, files))):08x}-{sys.byteorder}"


def _sweep(folder: Path) -> None:
    """Removes what killed builds left, and the indexes of catalogs that are long gone."""
    for file in [*folder.glob("*.draft"), *folder.glob("*.seal")]:
        with suppress(OSError, ValueError):  # Another process may be sweeping too.
            if time.time() - file.stat().st_ctime < _ABANDONED_SECONDS:
                continue
            if file.suffix == ".draft":
                file.unlink()
            elif not Path(os.fsdecode(file.read_bytes().rpartition(b"\n")[0])).exists():
                file.with_suffix(".index").unlink(missing_ok=True)
                file.unlink()
