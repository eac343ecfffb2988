"""Opens the artefacts that a stage needs, first building whichever are missing or stale."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from copilot_vectors.artefact import Artefact, Facts
from copilot_vectors.catalog_vectors import CatalogVectors
from copilot_vectors.encoders import Encoder, NeuralEncoder, WordEncoder
from copilot_vectors.models import LSA, Model, Role
from shopping_copilot.engine.index import Index, cache_folder

from .embedding import Embedder, Stockroom
from .extra import needing_build_extra
from .layout import write_vectors
from .lines import RECIPE, lines_of
from .progress import say
from .publishing import ensure

_GPU_CHUNK = 20_000


@dataclass(frozen=True)
class Workshop:
    """Where artefacts are kept, and what may be used to build them."""

    folder: str = ""
    """Empty means the cache."""
    device: str = "cpu"
    """`cpu`, `gpu` or `auto`."""
    threads: int = 0
    """0 means every core."""

    def export(self, model: Model, role: Role) -> Artefact:
        """The model in int8 ONNX."""

        def build(draft: Path) -> Facts:
            if model.ready_made and role == "encoder":
                from .hub import download_export

                return download_export(model, draft)
            with needing_build_extra(f"Exporting {model.name}"):
                from .exporting import export_model

            return export_model(model, role, draft)

        expected = {"kind": role, "model": model.name}
        if model.is_exact:
            expected["revision"] = model.revision
        return ensure(self._root / model.key / role, expected, build, job=role)

    def vectors(self, catalog: Index, model_name: str) -> tuple[CatalogVectors, Encoder]:
        """The catalog's vectors, and the encoder whose queries can be compared with them."""
        if model_name == LSA:
            origin = {"model": LSA, "revision": f"{catalog.fingerprint}.{RECIPE}"}
            artefact = _ensure_vectors(catalog, self._root / LSA, origin, _learn_lsa)
            return CatalogVectors(artefact), WordEncoder(artefact)

        model = Model.named(model_name)
        export = self.export(model, "encoder")
        encoder = NeuralEncoder(export)
        artefact = _ensure_vectors(
            catalog,
            self._root / model.key,
            {name: export.facts[name] for name in ("model", "revision", "line_prefix")},
            lambda draft, listings: self._embedder(model, export, encoder),
        )
        return CatalogVectors(artefact), encoder

    def torch_device(self) -> str:
        if self.device == "cpu" or (self.device == "auto" and not find_spec("torch")):
            return "cpu"
        with needing_build_extra("Using a GPU"):
            from .torch_models import find_gpu

        return find_gpu(required=self.device == "gpu") or "cpu"

    @property
    def cores(self) -> int:
        return self.threads or os.cpu_count() or 1

    @property
    def _root(self) -> Path:
        return Path(self.folder).expanduser() if self.folder else cache_folder() / "vectors"

    def _embedder(self, model: Model, export: Artefact, encoder: Encoder) -> Embedder:
        if (device := self.torch_device()) == "cpu":
            return Embedder(encoder.lines, self.cores)

        from .torch_models import line_embedder

        say(f"Embedding on the GPU ({device})")
        return Embedder(line_embedder(model, export.facts, device), chunk=_GPU_CHUNK)


def _ensure_vectors(
    catalog: Index,
    model_folder: Path,
    origin: Facts,
    make_embedder: Callable[[Path, Sequence[Sequence[str]]], Embedder],
) -> Artefact:
    # An index keeps its file name when the catalog is edited, which the fingerprint does not.
    source = catalog.path.stem if catalog.path else catalog.fingerprint
    stockroom = Stockroom(model_folder / "catalogs", origin, source)
    folder = stockroom.folder / catalog.fingerprint[:24]

    def build(draft: Path) -> Facts:
        if stockroom.other_versions(folder):
            say("The catalog has changed since its vectors were built.")
        say(f"Building {origin['model']} vectors for {len(catalog):,} products in {folder}")
        listings = [lines_of(catalog.product(position)) for position in range(len(catalog))]
        embedder = make_embedder(draft, listings)
        return {"source": source, **write_vectors(draft, listings, embedder, stockroom)}

    expected = {"kind": "vectors", **origin, "catalog": catalog.fingerprint, "recipe": RECIPE}
    return ensure(folder, expected, build, source, lambda: stockroom.keep_only(folder))


def _learn_lsa(draft: Path, listings: Sequence[Sequence[str]]) -> Embedder:
    with needing_build_extra("Learning LSA vectors"):
        from .lsa import learn_words

    learn_words([" ".join(lines[1:]) for lines in listings], draft)
    return Embedder(WordEncoder(Artefact(draft, {})).lines, chunk=10_000)
