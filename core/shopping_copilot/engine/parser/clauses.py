"""Splits a message into clauses, and each clause into what it wants and what it refuses."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache

from ..attributes.facets import ATTRIBUTE_BY_NAME
from ..evidence import CLOSING_CUES
from ..text.negation import MARK, NOT, mark_freedoms
from ..text.tables import alternatives, pattern, word_set
from ..text.words import stem, words
from ..vocabulary import Vocabulary

_BREAK = re.compile(
    r"[;!?\n()]|[:.](?!\d)|,(?!\d{3})| [-–] "
    r"| (?=(?:so|because|cuz|bc|since|though|although|however|otherwise) )"
    r"|(?<!anything)(?<!everything) (?=but )| (?=and (?:it|they|i|she|he|no|not|nothing)\b)"
)
_SPOKEN_CUES = (
    *("idiom", "restart", "override", "change"),
    *("cheapest", "dearest", "best rated", "most popular", "cheaper", "greeting", "thanks"),
)
_EXCLUDE, _RETRACT = "<exclude>", "<retract>"
_LONGEST_LEAD = 5
_LONGEST_ITEM = 5


def _words(key: str) -> frozenset[str]:
    return word_set("speech/words", key)


@cache
def _any_cue() -> re.Pattern[str]:
    keys = (*CLOSING_CUES, *_SPOKEN_CUES, "retract", "exclude")
    return re.compile(rf"\b(?:{'|'.join(alternatives('speech/phrases', key) for key in keys)})\b")


@dataclass(slots=True)
class Clause:
    words: list[str] = field(default_factory=list)
    """All that is not refused, small words included."""
    refusals: list[list[str]] = field(default_factory=list)
    retractions: list[str] = field(default_factory=list)
    cues: set[str] = field(default_factory=set)
    spoken: Sequence[str] = ()
    """Every word, as it was said."""
    names: Collection[str] = ()
    """Small words that are here part of a name."""

    @property
    def content(self) -> list[str]:
        filler = _words("filler")
        return [word for word in self.words if word not in filler or word in self.names]

    @property
    def closes(self) -> bool:
        return not self.cues.isdisjoint(CLOSING_CUES)

    @property
    def asks(self) -> bool:
        return not _words("asking").isdisjoint(self.words)

    @property
    def requests(self) -> bool:
        """Whether the shopper asks for something in so many words, as in "I also need a hat"."""
        return self.asks and self.words[0] in _words("requester")


def read_clauses(
    text: str,
    vocabulary: Vocabulary,
    earlier: Collection[str],
    is_head: Callable[[str], bool],
) -> Iterator[Clause]:
    """`earlier` holds the terms asked for so far; `is_head` says which words end a refusal."""
    listing = False
    parts = _BREAK.split(mark_freedoms(text))
    for number, part in enumerate(parts):
        spoken = [
            word for each in words(part.replace(MARK, "non ")) for word in vocabulary.mended(each)
        ]
        if not spoken:
            continue
        clause = Clause(spoken=spoken, names=_parts_of_names(spoken, vocabulary))
        rest = _take_cues(clause, earlier)
        if listing and _continues_refusals(spoken, parts[number : number + 3]):
            bare = _words("linker").isdisjoint(rest) and _words("asking").isdisjoint(rest)
            if bare and "but" not in rest:
                rest = ["no", *(rest[1:] if rest[:1] == ["and"] else rest)]
        _Scopes(clause, rest, is_head).read()
        listing = bool(clause.refusals) and clause.refusals[-1][-1] in spoken[-2:]
        yield clause


def _continues_refusals(spoken: Sequence[str], following: Sequence[str]) -> bool:
    """As in "no checks, stripes or prints", and in "free from soy, gluten and dairy"."""
    if all(word == "and" or _is_avoided(word) for word in spoken):
        return True
    return len(spoken) <= _LONGEST_ITEM and any(" or " in f" {part}" for part in following)


def _is_avoided(word: str) -> bool:
    return bool(pattern("catalog/listing", "avoided").fullmatch(stem(word)))


def _parts_of_names(spoken: Sequence[str], vocabulary: Vocabulary) -> list[str]:
    """The small words that the catalog's titles join to their neighbour."""
    said = ["", *[word for word in spoken if word != "you"], ""]
    names = []
    for before, word, after in zip(said, said[1:], said[2:], strict=False):
        noun = word in _words("also a noun")
        if not noun and word not in _words("name part"):
            continue
        neighbours = [each for each in (after, before * noun) if each not in _words("filler")]
        neighbours += ["size"] * (after == "size")
        bound = any(each and vocabulary.is_bound(word, each) for each in neighbours)
        ends_name = noun and not after and before not in _words("filler")
        if bound or (ends_name and vocabulary.is_kind_of(before, word)):
            names.append(word)
    return names


def _take_cues(clause: Clause, earlier: Collection[str]) -> list[str]:
    """Notes the set phrases, and returns the other words."""
    # No pattern matches capitals, so "thank you cards" is not thanks.
    line = " ".join([word.upper() if word in clause.names else word for word in clause.spoken])
    if not _any_cue().search(line):
        return list(clause.spoken)
    for key in (*CLOSING_CUES, *_SPOKEN_CUES):
        line, found = pattern("speech/phrases", key).subn(" ", line)
        if found:
            clause.cues.add(key)

    def retraction(found: re.Match[str]) -> str:
        """ "Drop the hood" takes the hood back, but "drop earrings" are earrings."""
        if not ATTRIBUTE_BY_NAME.keys().isdisjoint(line[found.end() :].split()[:2]):
            clause.cues.add("no preference")
        following = [word for word in line[found.end() :].split() if word not in _words("filler")]
        return _RETRACT if any(stem(word) in earlier for word in following[:3]) else found[0]

    line = pattern("speech/phrases", "retract").sub(retraction, line)
    if "change" in clause.cues and clause.spoken[0] in ("nvm", "never", "nevermind"):
        line = f"{_RETRACT} {line}" if line.split()[:1] == ["the"] else line
    return pattern("speech/phrases", "exclude").sub(_EXCLUDE, line).lower().split()


class _Scopes:
    """Finds how far each negation reaches: over the next noun phrase, and any joined by "or"."""

    def __init__(self, clause: Clause, said: list[str], is_head: Callable[[str], bool]) -> None:
        self._clause, self._said, self._is_head = clause, said, is_head
        self._at = 0

    def read(self) -> None:
        clause = self._clause
        while word := self._next():
            if word == _RETRACT:
                clause.cues.add("change")
                clause.retractions += [each for phrase in self._phrases() for each in phrase]
            elif word == "non":
                clause.refusals += [[each] for each in [self._next()] if self._is_content(each)]
            elif word in _words("negated auxiliary") or self._is_negated_auxiliary(word):
                self._after_auxiliary()
            elif self._negates(word):
                self._refuse()
            else:
                clause.words.append(word)

    def _is_negated_auxiliary(self, word: str) -> bool:
        auxiliary = word in ("do", "does", "will", "would", "should", "must", "can")
        return auxiliary and self._peek() == "not" and bool(self._next())

    def _after_auxiliary(self) -> None:
        """ "Don't want wool" refuses wool; "won't slip" wishes for a listing that denies it."""
        while self._peek() in _words("filler") - _words("wanting verb"):
            self._next()
        if self._peek() in _words("wanting verb"):
            self._next()
            self._refuse()
        elif self._is_content(self._peek()):
            self._clause.words.append(NOT + self._next())
            self._clause.words += [NOT + self._next()] if self._skip("or") else []

    def _phrases(self) -> list[list[str]]:
        phrases = [self._phrase(_LONGEST_LEAD)]
        while self._skip("or") or self._skip("nor") or (self._lists_on() and self._skip("and")):
            phrases.append(self._phrase(1))
        return [phrase for phrase in phrases if phrase]

    def _refuse(self) -> None:
        phrases = self._phrases()
        # In "not black jacket" the jacket is still wanted.
        if (
            phrases
            and phrases[-1][1:]
            and self._is_head(phrases[-1][-1])
            and not self._clause.content
        ):
            self._clause.words.append(phrases[-1].pop())
        self._clause.refusals += phrases

    def _lists_on(self) -> bool:
        """ "No lead and nickel" refuses both, where "no hood and waterproof" does not."""
        return any(map(_is_avoided, self._said[self._at + 1 : self._at + 2]))

    def _phrase(self, lead: int) -> list[str]:
        while lead and (self._peek() in _words("filler") or self._peek() == _EXCLUDE):
            lead -= bool(self._next())
        phrase = []
        while self._is_content(self._peek()) and self._peek() not in _words("linker"):
            phrase.append(self._next())
        return phrase

    def _is_content(self, word: str) -> bool:
        small = word in _words("filler") or word in _words("negated auxiliary")
        return bool(word) and not small and word != _RETRACT and not self._negates(word)

    def _negates(self, word: str) -> bool:
        return word == _EXCLUDE or word in _words("negator") or word in _words("negated being")

    def _skip(self, word: str) -> bool:
        """Steps over `word`, if it is next and is followed by something."""
        return self._peek() == word and len(self._said) > self._at + 1 and bool(self._next())

    def _peek(self) -> str:
        return self._said[self._at] if self._at < len(self._said) else ""

    def _next(self) -> str:
        word = self._peek()
        self._at += 1
        return word
