"""Chooses the catalog and the sessions to measure on, and says which they are."""

from pathlib import Path
from typing import NamedTuple

from shopping_copilot.engine.shop import Shop

from .catalog import CatalogFile
from .drawing import draw_sessions
from .kit import fetched_kit
from .sessions import Session, read_sessions
from .terminal import counted

DRAWN_SESSIONS = 200
_LOCAL_KIT = (Path("data/catalog.jsonl"), Path("data/public_set.jsonl"))


class Source(NamedTuple):
    catalog: CatalogFile
    name: str
    dataset: Path | None = None
    """The sessions that come with it."""
    talk: Path | None = None
    """The scripted shoppers that come with it."""

    def describe(self) -> str:
        return f"Catalog: {self.name}, {counted(len(self.catalog.index), 'product')}"


class Workload(NamedTuple):
    source: Source
    sessions: list[Session]
    origin: str

    @property
    def catalog(self) -> CatalogFile:
        return self.source.catalog

    def describe(self) -> list[str]:
        return [self.source.describe(), f"Sessions: {len(self.sessions):,} {self.origin}"]


def choose_source(path: Path | None, shop: Shop, demo: bool = False) -> Source:
    """The given catalog; else the kit in this folder, the fetched kit, or the demo."""
    if path:
        return Source(CatalogFile(path, shop), str(path))
    if not demo and all(each.is_file() for each in _LOCAL_KIT):
        return Source(CatalogFile(_LOCAL_KIT[0], shop), str(_LOCAL_KIT[0]), _LOCAL_KIT[1])
    if not demo and (kit := fetched_kit()):
        return Source(CatalogFile(kit[0], shop), "the official catalog", kit[1])

    from .demo import demo_catalog, demo_talk

    name = "the generated demo (not the official one)"
    return Source(CatalogFile(demo_catalog(), shop), name, talk=demo_talk())


def load_workload(
    source: Source, dataset: Path | None, count: int | None = None, seed: int = 0
) -> Workload:
    """The first `count` sessions of the dataset, or so many drawn if there is none."""
    index = source.catalog.index
    if path := dataset or source.dataset:
        return Workload(source, read_sessions(path, source.catalog.has)[:count], f"from {path}")
    sessions = draw_sessions(index, count or DRAWN_SESSIONS, seed)
    return Workload(source, sessions, f"drawn by popularity with seed {seed}")


def demo_talk_workload(count: int | None = None) -> Workload:
    source = choose_source(None, Shop(), demo=True)
    workload = load_workload(source, source.talk, count)
    return workload._replace(origin="scripted shoppers for the demo (model-written)")
