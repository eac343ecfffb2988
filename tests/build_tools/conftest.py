import pytest
import torch
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, processors
from transformers import (
    BertConfig,
    BertForSequenceClassification,
    BertModel,
    PreTrainedTokenizerFast,
)

from shopping_copilot.cli import main

_LETTERS = "abcdefghijklmnopqrstuvwxyz0123456789"


@pytest.fixture
def build(capsys, tmp_path):
    """Runs `copilot build` with a folder of the test's own; gives its status, stdout and stderr."""

    def run(*arguments):
        status = main(["build", *map(str, arguments), "--folder", str(tmp_path / "artefacts")])
        out, err = capsys.readouterr()
        return status, out.strip(), err

    return run


@pytest.fixture(scope="session")
def tiny_model(tmp_path_factory):
    """Saves a small BERT with random weights: an encoder, or with labels a cross-encoder."""

    def save(labels=(), seed=0):
        folder = tmp_path_factory.mktemp("models") / "tiny"
        tokenizer = _spelling_tokenizer()
        config = BertConfig(
            vocab_size=len(tokenizer),
            hidden_size=48,
            num_hidden_layers=1,
            num_attention_heads=2,
            intermediate_size=96,
            initializer_range=0.1,
            id2label=dict(enumerate(labels)) or None,
        )
        torch.manual_seed(seed)
        (BertForSequenceClassification if labels else BertModel)(config).save_pretrained(folder)
        tokenizer.save_pretrained(folder)
        return folder

    return save


def _spelling_tokenizer():
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", *_LETTERS, *(f"##{each}" for each in _LETTERS)]
    tokenizer = Tokenizer(models.WordPiece({piece: n for n, piece in enumerate(pieces)}))
    tokenizer.normalizer = normalizers.BertNormalizer()
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", 3), ("[CLS]", 2))
    return PreTrainedTokenizerFast(tokenizer_object=tokenizer, pad_token="[PAD]", unk_token="[UNK]")
