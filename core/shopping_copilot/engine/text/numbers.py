"""Numbers in words, and measures in other units."""

import re

from .tables import table
from .words import split_measure

_WORDS = table("speech/words")
NUMBER_WORDS = {
    **{word: value for value, word in enumerate(_WORDS["number"])},
    **{word: 20 + 10 * step for step, word in enumerate(_WORDS["tens"])},
    "dozen": 12,
}
_MULTIPLIERS = {"hundred": 100, "thousand": 1000, "grand": 1000}
_SMALL, _LARGE = "|".join(NUMBER_WORDS), "|".join(_MULTIPLIERS)
SPELLED_NUMBER = re.compile(
    rf"\b(?:(?:a|\d+) (?:{_LARGE})|{_SMALL}|hundred)\b"
    rf"(?:(?:[ -]|(?<=[d]) and )(?:{_SMALL}|{_LARGE})\b)*"
)

_EQUIVALENTS = {
    "inch": (("cm", 2.54), ("mm", 25.4), ("foot", 1 / 12)),
    "cm": (("inch", 1 / 2.54), ("mm", 10)),
    "mm": (("cm", 0.1), ("inch", 1 / 25.4)),
    "foot": (("inch", 12),),
    "meter": (("foot", 3.28), ("cm", 100)),
    "lb": (("oz", 16),),
    "oz": (("lb", 1 / 16), ("ml", 29.57)),
    "kg": (("lb", 2.2), ("gram", 1000)),
    "liter": (("ml", 1000), ("oz", 33.8)),
    "quart": (("oz", 32),),
    "gallon": (("oz", 128),),
}


def spelled_value(text: str) -> int:
    """The value of a match of `SPELLED_NUMBER`."""
    total = part = 0
    for word in re.findall(r"\w+", text):
        if word in _MULTIPLIERS:
            part = (part or 1) * _MULTIPLIERS[word]
            total, part = (total + part, 0) if part >= 1000 else (total, part)
        elif word not in ("a", "and"):
            value = int(word[:9]) if word.isdigit() else NUMBER_WORDS[word]
            # "One fifty" is how people say 150.
            part = part * 100 + value if 0 < part < 10 <= value else part + value
    return total + part


def equivalents(measure: str) -> list[str]:
    """The same measure, such as `18inch`, as listings would round it in other units."""
    number, unit = split_measure(measure)
    above, _, below = number.partition("/")
    if not unit or len(number) > 8 or not float(below or 1):
        return []
    value = float(above) / float(below or 1)
    found = [f"{value:g}{unit}"] if below else []
    for other, factor in _EQUIVALENTS.get(unit, ()):
        converted = value * factor
        found.append(f"{round(converted, 1):g}{other}")
        if abs(round(converted) - converted) < 0.04 * converted:
            found.append(f"{round(converted)}{other}")
    return list(dict.fromkeys(found))
