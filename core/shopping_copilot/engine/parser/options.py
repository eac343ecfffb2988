"""Sizes, colours, audiences and codes in a message."""

import re
from collections.abc import Sequence
from itertools import pairwise

from ..attributes.audiences import AMBIGUOUS, AUDIENCES, CHILDREN, GROUPS, audiences_in
from ..attributes.colors import FAMILIES, PLAIN_COLORS, color_key
from ..attributes.facets import facet_keys
from ..attributes.sizes import EXTRA_SIZE, LETTER_SIZE, NUMBER_SIZE, SIZE_SYSTEMS, size_keys
from ..evidence import Evidence
from ..index import Index
from ..index.keys import HAS_VARIANTS, code_key, facet_key
from ..text.numbers import NUMBER_WORDS, SPELLED_NUMBER, spelled_value
from ..text.tables import word_set
from ..text.words import pieces, split_measure, squeeze, words

UNMARKED = 0.6
"""The confidence of a size that was not called one, as in "a large bag"."""

_ONE_SIZE = rf"(?:{LETTER_SIZE}|{NUMBER_SIZE}(?:(?!x\d)[a-z]{{1,3}}| ?cm)?|one size)"
_MEASURED = r"[ -](?:inch|in\.|oz|ft|feet|mm|cm|count|pack|ounce)| ?(?:x|by) ?\d"
_SIZES = (
    rf"{_ONE_SIZE}(?:(?: or |/){_ONE_SIZE})*(?:w?(?: ?x ?| by )\d\dl?)?(?![\w']|\.\d|{_MEASURED})"
)
_SYSTEM = f"(?:{'|'.join(SIZE_SYSTEMS)})"
_CLAUSE_END = r"(?= *(?:$|[,;!?]|\.(?!\d)|please|instead))"
_MARKED_SIZE = re.compile(
    rf"\b(?:(?:size[ds]?|sz|waist)(?: is| of| to|:)? (?:an? )?(?:{_SYSTEM} ?)?"
    rf"|{_SYSTEM} ?(?=\d)|wears? an? )"
    rf"(?P<size>{_SIZES})"
    rf"|(?<![\w'-])(?P<extra>{EXTRA_SIZE}|one size(?! (?:up|down|bigger|smaller|larger)))(?![\w'])"
    rf"|(?<![\w'./-])(?P<named>{LETTER_SIZE}|\d\d?(?:\.5)?)(?= size)"
    rf"|\b(?:in|make (?:it|that)|an?) (?P<closing>{LETTER_SIZE}|\d\d?(?:\.5)?){_CLAUSE_END}"
)
_SPELLED_SIZE = re.compile(
    rf"(?<=size )(?P<whole>{SPELLED_NUMBER.pattern}|\d+)(?P<half> and a half)?"
)
_BARE_SIZE = re.compile(rf"(?<![\w'.-])(?P<size>{_SIZES})")
_WORD_SIZES = ("small", "medium", "large")
_TOKEN = re.compile(r"[^\s,;!?()\"]*[^\W_]")
_COMMON_WORD_COUNT = 5
_TODDLER, _TEENAGE = 3, 13
_OWNERS = frozenset(("my", "our", "for", "hes", "shes"))
_RECIPIENT_CUES = frozenset(("for", "give", "buy", "get", "getting", "buying", "giving"))


def option(attribute: str, values: Sequence[str], confidence: float = 1.0) -> Evidence:
    """Evidence that any of these values of a facet will do."""
    keys = tuple([_request_key(attribute, value) for value in values])
    label = " or ".join(values)
    named = (
        tuple(words(label.replace(" or ", " "))) if attribute not in ("audience", "size") else ()
    )
    if attribute == "size":
        label = f"size {label.upper() if len(label) < 5 else label}"
    return Evidence("option", label, named, attribute, keys, confidence=confidence)


def _request_key(attribute: str, value: str) -> str:
    if attribute == "color":
        return color_key(squeeze(value).decode())
    return facet_keys(attribute, value)[0]


def take_size(text: str, asked: bool) -> tuple[Evidence | None, str]:
    """The size that folded text names, and the text without it."""
    text = _SPELLED_SIZE.sub(_in_figures, text)
    found = [*_MARKED_SIZE.finditer(text)] or ([*_BARE_SIZE.finditer(text)] if asked else [])
    wanted = [each for each in found if not text.endswith(("not ", "not a "), 0, each.start())]
    if not wanted:
        return None, text
    last = wanted[-1]
    sizes = re.split(r" or |(?<! 1)/|w?(?: ?x ?| by )\d.*", last[last.lastgroup or 0])
    for each in reversed(found):
        text = f"{text[: each.start()]} , {text[each.end() :]}"
    return option("size", [size for size in sizes if size]), text


def _in_figures(size: re.Match[str]) -> str:
    whole = size["whole"]
    return (whole if whole.isdigit() else str(spelled_value(whole))) + ".5" * bool(size["half"])


def unmarked_size(phrases: Sequence[Sequence[str]], index: Index) -> Evidence | None:
    """A word that may be a size or a description: a size if the shop's variants come in it."""
    for word, alone in ((word, len(phrase) == 1) for phrase in phrases for word in phrase):
        if word in _WORD_SIZES or split_measure(word)[1] or (alone and size_keys(word)):
            size = option("size", [word], UNMARKED)
            if index.holders(facet_key("size", size.keys[0])) & index.holders(HAS_VARIANTS):
                return size._replace(words=(word,))
    return None


def is_color(said: Sequence[str], at: int, asked: bool, index: Index) -> bool:
    """Whether the word at `at` names a colour there: "in olive" does, "olive oil" does not."""
    word = said[at]
    if word not in FAMILIES:
        return False
    for start, end in ((at, at + 2), (at - 1, at + 1), (at, at + 3)):
        name = said[max(start, 0) : end]
        # "Red Wing" may be a brand; "in blue" is a colour, even in a shop that sells Inblue.
        nameable = len(name) > 1 and word_set("speech/words", "filler").isdisjoint(name)
        if nameable and index.count(facet_key("brand", "".join(name))):
            return False
    before, after = said[at - 1] if at else "", said[at + 1] if said[at + 1 :] else ""
    if word in FAMILIES.get(before, ()) and before in PLAIN_COLORS:
        return False  # "Navy blue" is one colour.
    marked = after.startswith(("color", "colour")) or before.startswith(("color", "colour"))
    if word in PLAIN_COLORS or asked or marked or (before == "in" and not after):
        return True
    # A shop whose variants come in "Olive" is being asked for the colour, unless it sells olives.
    shades = index.holders(facet_key("color", word)) & index.holders(HAS_VARIANTS)
    return after not in PLAIN_COLORS and shades.bit_count() > index.count(word) / 2


def audience(said: Sequence[str]) -> tuple[Evidence | None, set[str]]:
    """Who a message says the product is for, and the words that say nothing else."""
    said = [word for word, following in pairwise([*said, ""]) if following != "shower"]
    if {"male", "female"}.issubset(said):
        said = [word for word in said if word not in ("male", "female")]  # The ends of a cable.
    direct = [
        word
        for at, word in enumerate(said)
        if word in GROUPS and (word not in AMBIGUOUS or _is_recipient(said, at))
    ]
    groups = set(audiences_in(direct))
    relatives = [at for at, word in enumerate(said) if _groups_of(word)]
    receiving = [at for at in relatives if _is_recipient(said, at) or said[at] == "guys"]
    relative = [said[at] for at in (receiving or relatives)[-1:]]
    if relative:
        groups = (groups & _groups_of(relative[0])) or groups or _groups_of(relative[0])
    if (age := _age(said)) is not None and age < _TEENAGE:
        groups = (groups & CHILDREN) or set(CHILDREN)
        direct += ["toddler" if age <= _TODDLER else "kids"]
    if not groups:
        return None, set()
    keys = tuple([group for group in AUDIENCES if group in groups])
    # "Toddler" and "grandpa" say more than whose department it is, if only on a mug.
    telling = [word for word in direct if len(GROUPS[word]) > 1] + relative
    sure = 1.0 if direct or receiving else UNMARKED
    label = f"for {' or '.join(keys)}"
    found = Evidence("option", label, tuple(telling), "audience", keys, confidence=sure)
    return found, {*direct, *relative}


def _age(said: Sequence[str]) -> int | None:
    """As in "my six year old", but not "a 12 year old whisky"."""
    for at, (word, unit, old) in enumerate(zip(said, said[1:], said[2:], strict=False)):
        owned = not _OWNERS.isdisjoint(said[max(0, at - 2) : at])
        if owned and unit in ("year", "years", "yr") and old in ("old", "olds"):
            return int(word[:3]) if word.isdecimal() else NUMBER_WORDS.get(word)
    return None


def _groups_of(relative: str) -> set[str]:
    return {group for group in AUDIENCES if relative in word_set("speech/words", f"for {group}")}


def _is_recipient(said: Sequence[str], at: int) -> bool:
    return not _RECIPIENT_CUES.isdisjoint(said[max(0, at - 5) : at])


def find_code(text: str, index: Index, answering: bool) -> tuple[Evidence | None, str]:
    """A product's id, SKU or model number, and the text without it."""
    tokens = _TOKEN.findall(text)
    whole = [text.strip()] if 1 < len(tokens) <= 4 and not answering else []
    for token in whole + tokens:
        plain = squeeze(token).decode()
        alone = len(tokens) == 1 and not answering
        if plain.isalpha():
            fits = token not in whole and not token.isalpha() and "'" not in token
        elif plain.isdigit():
            fits = alone or len(plain) >= 6 or f"sku {token}" in text
        else:
            fits = (alone or len(plain) >= 4) and not split_measure(pieces(plain.encode())[0])[1]
        if fits and index.count(code_key(token)):
            # Handles and short model numbers can be everyday words too, such as t-shirt or mp3.
            if index.count(plain) > _COMMON_WORD_COUNT and not plain.isdigit():
                continue
            code = Evidence("code", token, keys=(plain,), confidence=0.6 if plain.isalpha() else 1)
            return code, text if plain.isalpha() else text.replace(token, " , ")
    return None, text
