"""Opens any catalog file: the native format directly, others through reader plugins."""

from contextlib import closing
from os import PathLike
from pathlib import Path

from .engine.catalog import Catalog, read_catalog
from .engine.errors import FileError
from .engine.index import Index, cached_index
from .engine.jsonl import read_lines
from .engine.shop import Shop


def open_index(path: str | PathLike[str], shop: Shop | None = None) -> Index:
    """The catalog's index, from the cache if the file is unchanged."""
    file, shop = Path(path), shop or Shop()
    options = repr((shop.url, shop.currency, sorted(shop.columns.items())))
    return cached_index(file, lambda: read_any_catalog(file, shop), options, _reader_versions(file))


def read_any_catalog(path: Path, shop: Shop) -> Catalog:
    if _is_native(path):
        return read_catalog(path)

    from .discovery import READERS, discover

    readers = discover(READERS).values()
    # A reader whose extra is missing says what to install, so it must be the last resort.
    for reader in sorted(readers, key=lambda reader: bool(reader.missing)):
        catalog: Catalog | None = reader.load().copilot_read(path=path, shop=shop)
        if catalog is not None:
            return catalog
    raise FileError(path, "not a catalog format that any installed reader knows")


def _reader_versions(path: Path) -> str:
    if _is_native(path):
        return ""

    from .discovery import READERS, discover

    sources = [reader.entry.dist for reader in discover(READERS).values()]
    return " ".join(f"{source.name}-{source.version}" for source in sources if source)


def _is_native(path: Path) -> bool:
    """JSON Lines are native unless their rows plainly have other columns."""
    if not (
        path.name.lower().removesuffix(".gz").endswith((".jsonl", ".ndjson")) and path.is_file()
    ):
        return False
    with closing(read_lines(path)) as lines:
        first = next(lines, None)
    return first is None or "parent_asin" in first.row
