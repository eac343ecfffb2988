"""Keeps the demo's generated files in the cache folder."""

import atexit
import hashlib
import json
import shutil
import tempfile
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path

from shopping_copilot.engine.index import cache_folder

from ..catalog import publish

_MakeRows = Callable[[], Iterable[object]]


def generated_file(name: str, make_rows: _MakeRows) -> Path:
    """A JSON Lines file of the rows, written unless this version of it is already there."""
    file_name = f"demo-{name}-{_version()}.jsonl"
    try:
        return _written(cache_folder() / file_name, make_rows)
    except OSError:
        return _written(_temporary_folder() / file_name, make_rows)


def _written(path: Path, make_rows: _MakeRows) -> Path:
    if not path.exists():
        publish(path, (json.dumps(row).encode() + b"\n" for row in make_rows()))
    return path


def _version() -> str:
    """A digest of the generator's code and data."""
    package = Path(__file__).parent
    sources = sorted([*package.glob("*.py"), *package.rglob("*.toml")])
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:12]


@cache
def _temporary_folder() -> Path:
    folder = tempfile.mkdtemp(prefix="copilot-demo-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return Path(folder)
