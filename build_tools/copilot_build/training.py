"""Fine-tunes a cross-encoder on conversations generated from a catalog."""

import json
from collections.abc import Sequence
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import torch

from copilot_vectors.checking import Check
from copilot_vectors.models import Model
from shopping_copilot.engine.errors import CopilotError, FileError
from shopping_copilot.engine.index import Index

from .hub import commit_of
from .lessons import Lesson, lessons_about, read_left_out
from .prepare import Workshop
from .progress import progress
from .torch_models import labels_of, load

RECORD_FILE = "training.json"

_LESSONS_PER_STEP = 4
_LEARNING_RATE = 2e-5
# Training the top of the model alone takes half the time, and keeps what the rest knows.
_TRAINED_LAYERS = 2
# Keeps the tuned model's verdicts on the scale that the stage's weight was chosen for.
_NATS_PER_VERDICT = 0.5


class Course(NamedTuple):
    model: str
    encoder: str
    conversations: int
    leave_out: Sequence[Path]
    seed: int


def train(catalog: Index, course: Course, workshop: Workshop, output: Path) -> None:
    """Saves the tuned model as `output`, and exports it."""
    if output.exists():
        raise FileError(output, "already exists; name a new folder")
    base = Model.named(course.model)
    left_out = set[int]().union(*(read_left_out(path, catalog) for path in course.leave_out))
    output.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=output.parent) as scratch:
        revision = commit_of(base)
        network = load(base, revision, "cross-encoder", workshop.torch_device())
        check = Check.for_labels(labels_of(network))
        lessons = _lessons(catalog, course, workshop, left_out)
        torch.manual_seed(course.seed)
        torch.set_num_threads(workshop.cores)
        _fit(network, check, lessons)

        draft = Path(scratch, "model")
        network.save(str(draft), create_model_card=False)
        seen = sorted({position for lesson in lessons for position in lesson.products})
        record = {
            "model": base.name,
            "revision": revision,
            "catalog": catalog.fingerprint,
            "seed": course.seed,
            "lessons": len(lessons),
            "products_seen": [catalog.ids[position] for position in seen],
        }
        (draft / RECORD_FILE).write_text(json.dumps(record, indent=2) + "\n")
        draft.rename(output)
    workshop.export(Model.named(str(output)), "cross-encoder")


def _lessons(
    catalog: Index, course: Course, workshop: Workshop, left_out: set[int]
) -> list[Lesson]:
    allowed = [position for position in range(len(catalog)) if position not in left_out]
    if not allowed:
        raise CopilotError("every product is left out, so there is nothing to train on")
    vectors, encoder = workshop.vectors(catalog, course.encoder)
    random = Random(course.seed)
    targets = random.choices(allowed, k=course.conversations)
    lessons: list[Lesson] = []
    with progress("Generating conversations", len(targets)) as advance:
        for more in lessons_about(targets, catalog, vectors, encoder, left_out, random):
            lessons += more
            advance(1)
    if not lessons:
        raise CopilotError("the catalog has too few different products to train on")
    random.shuffle(lessons)
    return lessons


def _fit(network: Any, check: Check, lessons: Sequence[Lesson]) -> None:
    """One pass, teaching that each remark's target beats its negatives."""
    model = network.model.train()
    model.base_model.requires_grad_(False)
    stack = next(part for part in model.modules() if isinstance(part, torch.nn.ModuleList))
    stack[-_TRAINED_LAYERS:].requires_grad_(True)
    optimiser = torch.optim.AdamW(model.parameters(), _LEARNING_RATE)
    starts = range(0, len(lessons), _LESSONS_PER_STEP)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0, len(starts))
    signs = torch.tensor(check.signs, device=model.device)

    with progress("Training", len(lessons)) as advance:
        for start in starts:
            batch = lessons[start : start + _LESSONS_PER_STEP]
            # One lesson at a time needs little padding, which on a CPU costs as much as text.
            for lesson in batch:
                pairs = [check.pair(lesson.wish, passage) for passage in lesson.passages]
                inputs = network.tokenizer(
                    pairs, padding=True, truncation=True, return_tensors="pt"
                )
                verdicts = model(**inputs.to(model.device)).logits @ signs
                loss = -(verdicts * _NATS_PER_VERDICT).log_softmax(0)[0]
                (loss / len(batch)).backward()
            optimiser.step()
            optimiser.zero_grad()
            schedule.step()
            advance(len(batch))
