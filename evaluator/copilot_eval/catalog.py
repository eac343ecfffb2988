"""The catalog under test, as the evaluator and as other people's agents see it."""

import os
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path

from shopping_copilot.catalogs import open_index, read_any_catalog
from shopping_copilot.engine.catalog import read_catalog
from shopping_copilot.engine.index import Index, cache_folder
from shopping_copilot.engine.product import Product
from shopping_copilot.engine.shop import Shop


class CatalogFile:
    """Only its path and shop travel to another process, which opens the cached index itself."""

    def __init__(self, path: Path, shop: Shop | None = None) -> None:
        self.path = path
        self.shop = shop or Shop()

    def __reduce__(self) -> tuple[type, tuple[Path, Shop]]:
        return CatalogFile, (self.path, self.shop)

    @cached_property
    def index(self) -> Index:
        return open_index(self.path, self.shop)

    def has(self, product_id: str) -> bool:
        return self.index.position(product_id) is not None

    def position(self, product_id: str) -> int:
        position = self.index.position(product_id)
        if position is None:
            raise KeyError(product_id)
        return position

    def product(self, product_id: str) -> Product:
        return self.index.product(self.position(product_id))

    def products(self) -> Iterator[Product]:
        return map(self.index.product, range(len(self.index)))

    def title(self, product_id: str) -> str:
        return self.index.titles[self.position(product_id)]

    def as_json_lines(self, allow_gzip: bool = False) -> Path:
        """The catalog as the organiser hands it to an agent: itself, or a copy in the cache."""
        is_native = self.index.notes.get("format") == read_catalog(self.path).notes["format"]
        if is_native and (allow_gzip or self.path.suffix.lower() != ".gz"):
            return self.path.resolve()
        copy = cache_folder() / "copies" / self.index.fingerprint[:32] / "catalog.jsonl"
        if not copy.exists():
            sources = read_any_catalog(self.path, self.shop).sources
            publish(copy, (each.removeprefix(BOM_UTF8).strip() + b"\n" for each in sources))
        return copy.resolve()


def publish(path: Path, chunks: Iterable[bytes]) -> None:
    """Writes a file so that it appears whole or not at all."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{path.name}.{os.getpid()}.part")
    try:
        with draft.open("wb") as file:
            file.writelines(chunks)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
