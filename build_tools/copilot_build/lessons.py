"""Training examples for the cross-encoder: a remark, its target, and hard negatives."""

import json
from collections.abc import Iterator, Sequence, Set
from pathlib import Path
from random import Random
from typing import NamedTuple

from copilot_vectors.catalog_vectors import CatalogVectors
from copilot_vectors.checking import best_passage
from copilot_vectors.encoders import Encoder
from shopping_copilot.engine.errors import FileError
from shopping_copilot.engine.index import Index
from shopping_copilot.engine.text.words import terms

from .conversations import Shopper

NEGATIVES = 2

_RIVALS = 12


class Lesson(NamedTuple):
    wish: str
    products: Sequence[int]
    """The target's position, then the negatives'."""
    passages: Sequence[str]


def lessons_about(
    targets: Sequence[int],
    catalog: Index,
    vectors: CatalogVectors,
    encoder: Encoder,
    left_out: Set[int],
    random: Random,
) -> Iterator[list[Lesson]]:
    """One conversation's worth for each target. Negatives are what recall finds for the talk."""
    shopper = Shopper(random)
    for target in targets:
        remarks = shopper.talk_about(catalog.product(target))
        talk = encoder.query(". ".join(remark.said for remark in remarks))
        rivals = [
            at for at in vectors.nearest(talk, _RIVALS) if at != target and at not in left_out
        ]
        lessons = []
        for said, meant in remarks:
            wish = encoder.query(said)
            passages = {at: best_passage(vectors, at, wish) for at in (target, *rivals)}
            met = {at: len(meant.intersection(terms(text))) for at, text in passages.items()}
            # A rival that meets the wish too is no negative, and a passage that misses no positive.
            negatives = [at for at in rivals if met[at] <= len(meant) / 2]
            if met[target] > len(meant) / 2 and len(negatives) >= NEGATIVES:
                products = [target, *random.sample(negatives, NEGATIVES)]
                lessons.append(Lesson(said, products, [passages[at] for at in products]))
        yield lessons


def read_left_out(path: Path, catalog: Index) -> set[int]:
    """Positions from a file whose lines are each a session or a product's id."""
    try:
        lines = path.read_text("utf-8-sig").split("\n")
    except UnicodeDecodeError:
        raise FileError(path, "not UTF-8 text; save the file as UTF-8") from None
    positions = set()
    for number, line in enumerate(map(str.strip, lines), 1):
        if not line:
            continue
        try:
            named = json.loads(line)["ground_truth"]["parent_asin"] if line[0] == "{" else line
        except (ValueError, KeyError, TypeError):
            raise FileError(path, "not a session with a ground_truth.parent_asin", number) from None
        # Passing over a mistyped id would train on the very product that was meant.
        if (position := catalog.position(str(named).strip())) is None:
            raise FileError(path, f"the catalog has no product {named!r}", number)
        positions.add(position)
    return positions
