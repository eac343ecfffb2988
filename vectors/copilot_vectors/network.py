"""Runs an exported int8 model on the CPU, without torch."""

import os
from collections.abc import Iterator, Sequence

import numpy as np
from tokenizers import Encoding, Tokenizer

from .artefact import Artefact, Floats

# Its native code reads this as it loads, and otherwise reports usage to its maker.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

import onnxruntime

MODEL_FILE = "model.onnx"
TOKENIZER_FILE = "tokenizer.json"
MAX_TOKENS = 128

# Small enough for a batch's activations to stay in the processor's cache.
_BATCH_TOKENS = 256
_FIELD_BY_INPUT = {
    "input_ids": "ids",
    "attention_mask": "attention_mask",
    "token_type_ids": "type_ids",
}


class Network:
    """Each call uses one core, and any number of threads may call at once."""

    def __init__(self, export: Artefact) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(
            export.folder / MODEL_FILE, options, providers=["CPUExecutionProvider"]
        )
        self._inputs = [each.name for each in self._session.get_inputs()]
        self._tokenizer = Tokenizer.from_file(str(export.folder / TOKENIZER_FILE))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(MAX_TOKENS)

    def run(self, rows: Sequence[Sequence[str]]) -> Floats:
        """An output for each row, which is one text or a pair of texts.

        Int8 results shift a little with what else is in the call: for repeatable ones, pass one.
        """
        tokens = [self._tokenize(*row) for row in rows]
        order = sorted(range(len(tokens)), key=lambda at: -len(tokens[at]))
        batches = _batches([tokens[at] for at in order])
        outputs = np.concatenate([self._run_batch(batch) for batch in batches])
        return outputs[np.argsort(order)]

    def _tokenize(self, first: str, second: str | None = None) -> Encoding:
        return self._tokenizer.encode(_encodable(first), second and _encodable(second))

    def _run_batch(self, batch: Sequence[Encoding]) -> Floats:
        for tokens in batch[1:]:
            tokens.pad(len(batch[0]))
        feed = {
            name: np.array([getattr(tokens, _FIELD_BY_INPUT[name]) for tokens in batch], np.int64)
            for name in self._inputs
        }
        output: Floats = self._session.run(None, feed)[0]
        if output.ndim == 3:  # A ready-made export stops short of pooling its tokens.
            output = np.einsum("btd,bt->bd", output, feed["attention_mask"].astype(np.float32))
        return output


def _batches(longest_first: Sequence[Encoding]) -> Iterator[Sequence[Encoding]]:
    start = 0
    while start < len(longest_first):
        end = start + _BATCH_TOKENS // max(1, len(longest_first[start]))
        yield longest_first[start:end]
        start = end


def _encodable(text: str) -> str:
    """JSON can hold half a surrogate pair, which the tokenizer refuses."""
    return text.encode(errors="replace").decode()
