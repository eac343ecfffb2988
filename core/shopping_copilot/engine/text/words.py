"""Text to terms. Listings and messages go through the same two steps: chunks, then terms."""

import re
import unicodedata
from functools import lru_cache

from .tables import names_by_item, table

UNITS = names_by_item("catalog/units")
NUMBER = r"\d+(?:[./]\d+)?"

# Bytes, because their `translate` and `split` are several times faster than those of `str`.
_KEPT = b"abcdefghijklmnopqrstuvwxyz0123456789./-'\"%&" + bytes(range(128, 256))
_TO_CHUNKS = bytes(byte if byte in _KEPT else 32 for byte in bytes(range(256)).lower())
_NOT_ALPHANUMERIC = bytes(byte for byte in range(128) if not chr(byte).isalnum())
_PLAIN_FORMS = str.maketrans(
    {"’": "'", "‘": "'", "´": "'", "`": "'", "”": '"', "“": '"', "″": '"', "×": "x", "⁄": "/"}
    | {"–": "-", "—": " - ", "ø": "o", "æ": "ae", "œ": "oe", "ł": "l", "™": " ", "®": " "}
)
_ACCENTS = re.compile("[\u0300-\u036f]")

_SPELLINGS = sorted(UNITS, key=len, reverse=True)
# A letter on its own after a space is more often a size or a word than a unit.
_SPACED = "|".join(re.escape(unit) for unit in _SPELLINGS if len(unit) > 1)
_SPACED_UNIT = re.compile(rf"([0-9]) ({_SPACED})(?![a-z]|[ -][0-9] (?![a-z]{{2}}\b|x))".encode())
_PACK_OF = re.compile(
    rb" of (?:(?<=pack of )|(?<=[sb][eo][tx] of ))([0-9]{1,3})(?![0-9a-z]|\.[0-9])"
)
_JOINED = "|".join(re.escape(unit.replace(" ", "")) for unit in _SPELLINGS)
_UNIT_BY_JOINED = {spelling.replace(" ", ""): unit for spelling, unit in UNITS.items()}
_PIECE = re.compile(
    rf"({NUMBER}|(?<![^\W_])\.\d+)(?:-?({_JOINED})(?![a-wyz]|x[a-z]))?"
    r"|([\u3040-\u9fff]|[^\W\d_\u3040-\u9fff]+)"
)
_MEASURE = re.compile(rf"({NUMBER})({'|'.join(table('catalog/units'))})", re.ASCII)
_IRREGULAR = names_by_item("catalog/stems")
_VOWEL = re.compile("[aeiouy]")
_SHORT_SYLLABLE = re.compile("(?:[^aeiou]|qu)*[aeiouy][^aeiouwxy]")


def fold(text: str) -> str:
    """Lower case, without accents or typographic variants."""
    if text.isascii():
        return text.lower()
    plain = text.casefold().translate(_PLAIN_FORMS)
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", plain)).lower()


def squeeze(text: str) -> bytes:
    """Only the letters and digits, so that case, spacing and punctuation make no difference."""
    if text.isascii():
        return text.encode().lower().translate(None, _NOT_ALPHANUMERIC)
    return "".join(filter(str.isalnum, fold(text))).encode()


def flatten(text: str) -> bytes:
    """Lower-case chunks between spaces, with each unit joined to its number."""
    spaced = text.encode(errors="replace").translate(_TO_CHUNKS)
    if b" of " in spaced:
        spaced = _PACK_OF.sub(rb" \1pack", spaced)
    return _SPACED_UNIT.sub(lambda found: found[0].replace(b" ", b""), spaced)


def pieces(chunk: bytes) -> list[str]:
    """The words, numbers and measures (such as `18inch`) in a chunk, not yet stemmed."""
    if chunk.isalpha():
        return [chunk.decode()]
    text = fold(chunk.decode()).replace("''", '"').replace("'", "")
    return [
        word or _plain_number(number) + _UNIT_BY_JOINED.get(unit, "")
        for number, unit, word in _PIECE.findall(text)
    ]


def words(text: str) -> list[str]:
    return [word for chunk in flatten(text).split() for word in _remembered_pieces(chunk)]


def terms(text: str) -> list[str]:
    return [stem(word) for word in words(text)]


def index_terms(chunk: bytes) -> list[str]:
    """The terms under which a chunk is found: `t-shirt` also as `tshirt`, `18in` also as `18`."""
    if chunk.isalpha():
        return [stem(chunk.decode())]
    parts = pieces(chunk)
    found = [stem(part) for part in parts]
    if 2 <= len(parts) <= 4 and chunk.replace(b"-", b"").strip(b".").removesuffix(b"'s").isalnum():
        found.append(stem("".join(parts)))
    return found + [number for number, unit in map(split_measure, parts) if unit]


def split_measure(term: str) -> tuple[str, str]:
    """The number and unit of a term such as `18inch`; the unit is empty for any other term."""
    found = _MEASURE.fullmatch(term)
    return (found[1], found[2]) if found else (term, "")


@lru_cache(1 << 15)
def stem(word: str) -> str:
    """Strips plurals, -ed and -ing, and keeps `stripe` apart from `strip`."""
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if len(word) < 4 or not word.isalpha():
        return word
    if word.endswith(("ies", "ied")):
        return word[:-3] + "y"
    if word[-1] == "s" and word[-2] not in "su":
        word = word[:-1]
    root = word[:-3] if word.endswith("ing") else word[:-2] if word.endswith("ed") else word
    if root != word and _VOWEL.search(root) and not word.endswith("eed"):
        if len(root) > 3 and root[-1] == root[-2] and root[-1] not in "lszfe":
            return root[:-1]
        return root + "e" if _SHORT_SYLLABLE.fullmatch(root) or len(root) < 3 else root
    if word.endswith("ie"):
        return word[:-2] + "y"
    if len(word) > 3 and word[-1] == "e" != word[-2] and not _SHORT_SYLLABLE.fullmatch(word[:-1]):
        return word[:-1]
    return word


_remembered_pieces = lru_cache(1 << 14)(pieces)


def _plain_number(number: str) -> str:
    if "." not in number:
        return number
    whole, _, fraction = number.partition(".")
    return f"{whole or 0}.{fraction.rstrip('0')}".rstrip(".")
