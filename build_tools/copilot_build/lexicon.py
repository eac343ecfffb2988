"""Builds the general table of word neighbours that lets the core bridge words without a model."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from copilot_vectors.models import Model
from shopping_copilot.engine.text.lexicon import Bridge, lexicon_line, phrase_terms
from shopping_copilot.engine.text.words import stem
from shopping_copilot.engine.vocabulary import synonym_bridges

_MODEL = "sentence-transformers/all-MiniLM-L6-v2"

_COMMON_WORDS = 60_000
_ALL_WORDS = 150_000
_WORDS_WITH_NEIGHBOURS = 50_000
_SLIP_RATIO = 30
_NEIGHBOURS = 10
_WEAKEST = 0.2
_WORD_CUE, _PHRASE_CUE, _PART_OF_CUE = 0.7, 0.8, 0.35
_MOST_LOOSE_BRIDGES = 24


def build_lexicon(sources: Path, output: Path) -> None:
    """`sources` holds synonyms.txt and everyday/*.txt."""
    written = list(_written_bridges(sources))
    english = _english_words()
    bridges: dict[str, list[Bridge]] = defaultdict(list, {stem(word): [] for word in english})
    for term, bridge in (*written, *_neighbours(english[:_WORDS_WITH_NEIGHBOURS])):
        bridges[term].append(bridge)
    lines = [lexicon_line(term, _strongest(term, bridges[term])) for term in sorted(bridges)]
    output.write_text("".join(lines), "utf-8", newline="\n")


def _english_words() -> list[str]:
    """The commonest first. Names and slang count, but not the web's favourite misspellings."""
    from spellchecker import SpellChecker
    from wordfreq import get_frequency_dict, top_n_list

    dictionary, frequency = SpellChecker(), get_frequency_dict("en")

    def is_slip(word: str) -> bool:
        near = dictionary.known(dictionary.edit_distance_1(word)) if len(word) > 3 else ()
        return any(frequency.get(other, 0) > _SLIP_RATIO * frequency[word] for other in near)

    return [
        word
        for rank, word in enumerate(top_n_list("en", _ALL_WORDS))
        if word.isascii() and word.isalpha() and word in frequency
        if word in dictionary or (rank < _COMMON_WORDS and not is_slip(word))
    ]


def _written_bridges(sources: Path) -> Iterator[tuple[str, Bridge]]:
    for line in _lines(sources / "synonyms.txt"):
        yield from synonym_bridges(line.split(", "))
    for path in sorted((sources / "everyday").glob("*.txt")):
        for line in _lines(path):
            listed, _, cues = line.partition(": ")
            if target := phrase_terms(listed):
                for cue in cues.split(", "):
                    yield from _cue_bridges(phrase_terms(cue), target)


def _cue_bridges(cue: tuple[str, ...], target: tuple[str, ...]) -> Iterator[tuple[str, Bridge]]:
    for at, term in enumerate(cue):
        others = cue[:at] + cue[at + 1 :]
        yield term, Bridge(target, _PHRASE_CUE if others else _WORD_CUE, others)
        if others:
            yield term, Bridge(target, _PART_OF_CUE / len(others))


def _neighbours(english: Sequence[str]) -> Iterator[tuple[str, Bridge]]:
    from sentence_transformers import SentenceTransformer

    # The commonest spelling of each term speaks for it.
    spelling = {stem(word): word for word in reversed(english) if word[2:] and phrase_terms(word)}
    terms = list(spelling)
    model = SentenceTransformer(_MODEL, revision=Model.named(_MODEL).revision)
    vectors = np.asarray(
        model.encode(list(spelling.values()), batch_size=512, show_progress_bar=True)
    )
    # Without the direction that all single words share, cosines tell words apart far better.
    vectors -= vectors.mean(axis=0)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    for start in range(0, len(terms), 1000):
        for row, cosines in enumerate(vectors[start : start + 1000] @ vectors.T, start):
            for other in np.argpartition(-cosines, _NEIGHBOURS + 1)[: _NEIGHBOURS + 1]:
                strength = _WORD_CUE * min(1.0, (float(cosines[other]) - 0.25) / 0.55)
                if strength >= _WEAKEST:
                    yield terms[row], Bridge((terms[other],), strength)


def _strongest(term: str, bridges: Sequence[Bridge]) -> list[Bridge]:
    """Each bridge once. Those that need a whole phrase seldom apply, so all of them stay."""
    best: dict[tuple[tuple[str, ...], ...], Bridge] = {}
    for bridge in sorted(bridges, key=lambda bridge: (-round(bridge.strength, 2), bridge)):
        if bridge.terms != (term,):
            best.setdefault((bridge.terms, bridge.needs), bridge)
    loose = [bridge for bridge in best.values() if not bridge.needs][:_MOST_LOOSE_BRIDGES]
    return [bridge for bridge in best.values() if bridge.needs or bridge in loose]


def _lines(path: Path) -> list[str]:
    return [line for line in path.read_text("utf-8").splitlines() if line and line[0] != "#"]
