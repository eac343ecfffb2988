"""Ways to put a shopper's line into words. Each takes its chances from the `random` it is given."""

import re
import tomllib
from collections.abc import Callable
from pathlib import Path
from random import Random

from shopping_copilot.engine.protocol.rules import ENTRY_SEPARATOR

from ..shoppers.shopper import Line, template_voice

Style = Callable[[Random, Line], str]

_WORDING = tomllib.loads(Path(__file__).with_name("wording.toml").read_text("utf-8"))
_VALUES: dict[str, str] = _WORDING["values"]
_VALUE = re.compile(
    rf"(?<!\w)(?:{'|'.join(map(re.escape, sorted(_VALUES, key=len, reverse=True)))})(?!\w)",
    re.IGNORECASE | re.ASCII,
)
_LABELLED = re.compile(r"(?P<label>[A-Za-z ]{3,25}): (?P<value>[^:;]{1,40})")
_APOSTROPHE = re.compile("['’]")
_PUNCTUATION = re.compile(r"[^\w\s]")
_LONG_WORD = re.compile(r"\b[A-Za-z]{5,}\b")
_TYPO_RATE = 0.15
_WORDS_REMEMBERED = 12


def unchanged(random: Random, line: Line) -> str:
    return template_voice(line)


def lower_case(random: Random, line: Line) -> str:
    return template_voice(line).lower()


def no_punctuation(random: Random, line: Line) -> str:
    return " ".join(_PUNCTUATION.sub(" ", _APOSTROPHE.sub("", template_voice(line))).split())


def new_frames(random: Random, line: Line) -> str:
    return _framed("frames", random, line, ENTRY_SEPARATOR)


def light_paraphrase(random: Random, line: Line) -> str:
    spoken = line._replace(shelf=line.shelf.lower())
    sentence = _framed("light", random, spoken, " and ")
    return (
        f"{sentence} {random.choice(_WORDING['closings'])}" if random.random() < 0.5 else sentence
    )


def heavy_paraphrase(random: Random, line: Line) -> str:
    """Filler on both sides, and entries that are shuffled, cut short and stripped of their form."""
    if line.act != "verbatim":
        entries = [_recalled(random, entry) for entry in line.entries]
        random.shuffle(entries)
        shelf = line.shelf.lower().replace("&", "and")
        line = line._replace(shelf=shelf, entries=tuple(entries))
    sentence = _framed("heavy", random, line, random.choice(_WORDING["joiners"]))
    return f"{random.choice(_WORDING['openings'])} {sentence} {random.choice(_WORDING['closings'])}"


def reworded_values(random: Random, line: Line) -> str:
    entries = [_VALUE.sub(lambda found: _VALUES[found[0].lower()], each) for each in line.entries]
    return template_voice(line._replace(entries=tuple(entries)))


def typos(random: Random, line: Line) -> str:
    def mistype(found: re.Match[str]) -> str:
        word = found[0]
        if random.random() >= _TYPO_RATE:
            return word
        at = random.randrange(1, len(word) - 1)
        letter, following = word[at], word[at + 1]
        dropped, doubled, swapped = following, letter * 2 + following, following + letter
        return word[:at] + random.choice([dropped, doubled, swapped]) + word[at + 2 :]

    return _LONG_WORD.sub(mistype, template_voice(line))


def _framed(table: str, random: Random, line: Line, joiner: str) -> str:
    if line.act not in _WORDING[table]:
        return template_voice(line)
    frame: str = random.choice(_WORDING[table][line.act])
    attribute = "anything else" if line.attribute == "other" else line.attribute.replace("_", " ")
    return frame.format(shelf=line.shelf, entries=joiner.join(line.entries), attribute=attribute)


def _recalled(random: Random, entry: str) -> str:
    entry = entry.lower()
    if labelled := _LABELLED.fullmatch(entry):
        frame: str = random.choice(_WORDING["colors" if labelled["label"] == "color" else "labels"])
        return frame.format(**labelled.groupdict())
    return " ".join(entry.split()[:_WORDS_REMEMBERED])
