"""Build vectors, export or train models, and rebuild the word table."""

from __future__ import annotations

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from copilot_vectors.models import DEFAULT_CROSS_ENCODER, DEFAULT_ENCODER, LSA, Model
from shopping_copilot import CopilotError
from shopping_copilot.commands.options import add_catalog_options, shop_from
from shopping_copilot.hooks import hookimpl

from .extra import needing_build_extra

if TYPE_CHECKING:
    from shopping_copilot.engine.index import Index

    from .prepare import Workshop

_MODEL_HELP = "a folder, or NAME[@REVISION] on the Hugging Face hub"


@hookimpl
def copilot_command(parser: ArgumentParser) -> Callable[[Namespace], None]:
    parser.epilog = "Each build prints the path of what it made. See docs/models.md."
    tasks = parser.add_subparsers(title="what to build", metavar="WHAT", required=True)

    def add(name: str, task: Callable[[Namespace], Path | str]) -> ArgumentParser:
        subparser = tasks.add_parser(name, help=task.__doc__, description=task.__doc__)
        subparser.set_defaults(task=task)
        return subparser

    vectors = add("vectors", _build_vectors)
    _add_model_options(vectors, DEFAULT_ENCODER, f"{_MODEL_HELP}, or {LSA}")
    _add_embedding_options(vectors)

    _add_model_options(add("encoder", _export_encoder), DEFAULT_ENCODER)
    _add_model_options(add("cross-encoder", _export_cross_encoder), DEFAULT_CROSS_ENCODER)

    train = add("train", _train)
    _add_model_options(train, DEFAULT_CROSS_ENCODER)
    _add_training_options(train)
    _add_embedding_options(train)

    speed = add("speed", _time_embedding)
    _add_model_options(speed, DEFAULT_ENCODER)
    speed.add_argument(
        "--products",
        type=_positive,
        default=1000,
        metavar="N",
        help="how many to sample (default: %(default)s)",
    )
    _add_work_options(speed)

    lexicon = add("lexicon", _build_lexicon)
    lexicon.add_argument(
        "--sources",
        type=Path,
        default=Path("vectors"),
        metavar="DIR",
        help="holds synonyms.txt and everyday/ (default: %(default)s)",
    )
    lexicon.add_argument(
        "--output",
        type=Path,
        default=Path("vectors/copilot_vectors/lexicon.tsv"),
        metavar="FILE",
        help="(default: %(default)s)",
    )
    return _run


def _add_model_options(parser: ArgumentParser, default: str, about: str = _MODEL_HELP) -> None:
    parser.add_argument("--model", default=default, help=f"{about} (default: %(default)s)")
    parser.add_argument(
        "--folder", default="", metavar="DIR", help="where artefacts go (default: the cache)"
    )


def _add_embedding_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--device", choices=("auto", "cpu", "gpu"), default="auto", help="(default: a GPU if any)"
    )
    _add_work_options(parser)


def _add_work_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--threads", type=_positive, default=0, metavar="N", help="cores to use (default: all)"
    )
    add_catalog_options(parser)


def _add_training_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--output", type=Path, required=True, metavar="DIR", help="a new folder for the model"
    )
    parser.add_argument(
        "--leave-out",
        type=Path,
        action="append",
        default=[],
        metavar="FILE",
        help="products never to train on: a sessions file, or one id a line; may be repeated",
    )
    parser.add_argument(
        "--conversations",
        type=_positive,
        default=300,
        metavar="N",
        help="how many to generate (default: %(default)s)",
    )
    parser.add_argument(
        "--encoder", default=DEFAULT_ENCODER, metavar="MODEL", help="finds the hard negatives"
    )
    parser.add_argument("--seed", type=int, default=0, metavar="N")


def _run(arguments: Namespace) -> None:
    with needing_build_extra("copilot build"):
        print(arguments.task(arguments))


def _build_vectors(arguments: Namespace) -> Path:
    """Embed a catalog, or bring its vectors up to date."""
    vectors, _ = _workshop(arguments).vectors(_catalog(arguments), arguments.model)
    return vectors.artefact.folder


def _export_encoder(arguments: Namespace) -> Path:
    """Export a sentence encoder to int8 ONNX."""
    return _workshop(arguments).export(Model.named(arguments.model), "encoder").folder


def _export_cross_encoder(arguments: Namespace) -> Path:
    """Export a cross-encoder to int8 ONNX."""
    return _workshop(arguments).export(Model.named(arguments.model), "cross-encoder").folder


def _train(arguments: Namespace) -> Path:
    """Fine-tune a cross-encoder on conversations generated from a catalog."""
    from .training import Course, train

    course = Course(
        arguments.model,
        arguments.encoder,
        arguments.conversations,
        arguments.leave_out,
        arguments.seed,
    )
    train(_catalog(arguments), course, _workshop(arguments), arguments.output)
    return Path(arguments.output)


def _time_embedding(arguments: Namespace) -> str:
    """Time embedding on the CPU, against plain sentence-transformers."""
    from .speed import compare_rates

    model = Model.named(arguments.model)
    return compare_rates(_catalog(arguments), model, _workshop(arguments), arguments.products)


def _build_lexicon(arguments: Namespace) -> Path:
    """Rebuild the table of related words that ships with the core."""
    from .lexicon import build_lexicon

    build_lexicon(arguments.sources, arguments.output)
    return Path(arguments.output)


def _workshop(arguments: Namespace) -> Workshop:
    from .prepare import Workshop

    chosen = vars(arguments)
    return Workshop(
        **{name: chosen[name] for name in chosen.keys() & {"folder", "device", "threads"}}
    )


def _catalog(arguments: Namespace) -> Index:
    from shopping_copilot.catalogs import open_index

    if arguments.catalog is None:
        raise CopilotError("name the catalog with --catalog FILE")
    return open_index(arguments.catalog, shop_from(arguments))


def _positive(text: str) -> int:
    if not (text.isdecimal() and int(text)):
        raise ArgumentTypeError(f"expected a whole number from 1, not {text!r}")
    return int(text)
