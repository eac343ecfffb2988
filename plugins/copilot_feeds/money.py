"""Amounts and currencies as people write them."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from price_parser import Price

from . import vocabulary as known
from .text import keyword

_LONGEST = 60
_NUMBER = re.compile(r"(?:(?<![\w.,])[.,])?\d+(?:(?:[.,'’]| (?=\d{3}\b))\d+)*")
_WELL_GROUPED = re.compile(r"\d*|\d{1,3}(?:\D\d{2,3})*\D\d{3}")
_EITHER_WAY = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_EXPONENT = re.compile(r"\d(?:[.,]\d+)?e[-+]?\d{1,2}", re.I)
_EURO_AS_POINT = re.compile(r"(?<=\d)€(?=\d\d$)")
_RANGE_END = re.compile(r"(?<=[\d€£$]) ?(?:[-–]|to) ?\D{0,3}\d.*")
_PER = re.compile(r"(?:/| per ) ?(\d* ?[^\W\d].*)")
# A spreadsheet's error or formula, a minus, a percentage, or a scale, as in 50p and 2k.
_NOT_AN_AMOUNT = re.compile(r"^[#=]|^\D*[-−]\D?\d|^\(.*\)$|%|\d ?[pck¢](?!\w)", re.I)
_SIGNS = "|".join(map(re.escape, sorted(known.CURRENCY_SIGNS, key=len, reverse=True)))
_CURRENCY = re.compile(
    rf"(?<![^\W\d_])(?:{'|'.join(sorted(known.CURRENCY_CODES))})(?![^\W\d_])", re.I
)
_CURRENCY_SIGN = re.compile(rf"(?<![^\W\d_])(?:{_SIGNS})(?![^\W\d_])")


class Amount(NamedTuple):
    value: float
    point: str = ""
    """The decimal separator that the writing shows, if it shows one."""
    if_grouped: float | None = None
    """For 1.234 or 1,234: the value if the separator marks thousands."""


@lru_cache(1 << 14)
def read_amount(cell: str) -> Amount | None:
    """The one amount in a cell, or the lower end of a range. None if there is no such thing."""
    text = unicodedata.normalize("NFKC", cell)
    if _EXPONENT.fullmatch(text):
        return Amount(float(text.replace(",", ".")))
    text = _RANGE_END.sub("", _PER.sub("", _EURO_AS_POINT.sub(",", text[:_LONGEST])))
    numbers = _NUMBER.findall(text)
    if len(numbers) != 1 or len(cell) > _LONGEST or _NOT_AN_AMOUNT.search(text):
        return Amount(0.0) if keyword(text) in known.FREE else None
    number = numbers[0]
    separators = [character for character in number if character in ".,"]
    point = separators[-1] if separators and separators.count(separators[-1]) == 1 else ""
    other = "," if separators[:1] == ["."] else "."
    if not _WELL_GROUPED.fullmatch(number.partition(point)[0] if point else number):
        return None
    value = _value(number, point or other)
    if _EITHER_WAY.fullmatch(number):
        return Amount(value, point, _value(number, other))
    return Amount(value, point or (other if separators else ""))


def _value(number: str, point: str) -> float:
    padded = "0" + number.replace("’", "'")
    return Price.fromstring(padded, decimal_separator=point).amount_float or 0.0


@lru_cache(1 << 14)
def read_currency(text: str, usual: str) -> str:
    """The ISO code that a text names, by code or by sign. `usual` settles a sign such as $."""
    if code := _CURRENCY.search(text):
        return code[0].upper()
    if sign := _CURRENCY_SIGN.search(text):
        codes = known.CURRENCY_SIGNS[sign[0]].split()
        return usual if usual in codes else codes[0]
    return ""


@lru_cache(1 << 14)
def priced_per(price: str, unit: str) -> str:
    """The `kg` of a price of `4.20/kg`, or of a unit of `€/kg` or `kg`."""
    if (found := _PER.search(price[:_LONGEST])) and read_amount(price):
        return found[1]
    if keyword(unit) in known.BLANK:
        return ""
    if found := _PER.search(unit):
        return found[1]
    return unit if any(map(str.isalpha, unit)) and not read_currency(unit, "") else ""
