"""Sizes, compared across their spellings: `XL`, `X Large` and `extra-large` are one."""

import re

from ..text.words import UNITS, fold

_EXTRAS = r"(?:[2-6] ?-?x|x{1,5}|(?:(?:extra|x)[ -]?){1,3})[ -]?"
EXTRA_SIZE = rf"{_EXTRAS}(?:small|large|s|l)"
LETTER_SIZE = rf"(?:{EXTRA_SIZE}|small|medium|large|med|sm|lg|[sml])"
NUMBER_SIZE = r"\d+(?:[.,]\d+| 1/2)?"
SIZE_SYSTEMS = ("us", "uk", "eu", "eur", "fr", "european", "french", "german", "italian")

_SIZE = re.compile(
    rf"(?<![a-z\d'])(?:(?P<letter>{LETTER_SIZE})|(?P<single>one[ -]?size|o/?s|osfa|osfm))(?![a-z])"
    rf"|(?P<number>{NUMBER_SIZE})(?: ?(?P<suffix>[a-z]+|\"))?"
)
_RANGE = re.compile(r"(\d+) ?(?:-|to) ?(\d+)\b(?![./])")
_LETTER_ORDER = "sml"
_LONGEST_RANGE = 6


def size_keys(size: str) -> list[str]:
    """Every request that this size satisfies, the most exact first."""
    text = fold(size).replace("1/2", " 1/2").replace("  ", " ")
    keys: list[str] = []
    for found in _SIZE.finditer(text):
        if found["letter"]:
            keys.append(_letter_key(found["letter"]))
        elif found["single"]:
            keys.append("onesize")
        else:
            number = found["number"].replace(",", ".").replace(" 1/2", ".5")
            number = number.rstrip("0").rstrip(".") if "." in number else number
            suffix = found["suffix"] or ""
            if suffix and suffix not in (*SIZE_SYSTEMS, "it", "x", "to"):
                keys.append(number + UNITS.get(suffix if len(suffix) > 1 else "", suffix))
            keys.append(number)
    if span := _RANGE.fullmatch(text):
        low, high = int(span[1][:6]), int(span[2][:6])
        keys += map(str, range(low + 1, high)) if high - low <= _LONGEST_RANGE else ()
    return list(dict.fromkeys(key.replace('"', "inch") for key in keys))


def size_order(size: str) -> tuple[str, float]:
    """The size's scale, `letter`, `number` or neither, and its place on it."""
    key = next(iter(size_keys(size)), "")
    if number := re.match(r"[\d.]+", key):
        return "number", float(number[0])
    if key[-1:] and key[-1] in _LETTER_ORDER:
        return "letter", (_LETTER_ORDER.index(key[-1]) - 1) * len(key)
    return "", 0


def _letter_key(size: str) -> str:
    base = "m" if size.startswith("m") else "s" if "s" in size else "l"
    return "x" * (int(size[0]) if size[0].isdigit() else size.count("x")) + base
