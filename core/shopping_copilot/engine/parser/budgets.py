"""Budgets, in figures or words. A length, an age or a size is not a price."""

import re
from functools import cache
from typing import NamedTuple

from ..evidence import ABOUT, Evidence
from ..protocol.rules import OPEN_QUESTION
from ..text.numbers import SPELLED_NUMBER, spelled_value
from ..text.tables import alternatives, table
from ..wording import money

_LEEWAY = 1.25
_FIGURE = r"\d{1,3}(?:,\d{3})+(?:\.\d\d?)?|\d{1,9}(?:[.,]\d\d?)?"
_DECADES = {
    f"{word[:-1]}ies": 20 + 10 * step for step, word in enumerate(table("speech/words")["tens"])
}
_PARTS_OF_DECADE = {"low": (0, 5), "mid": (2, 8), "high": (5, 10), "upper": (5, 10), "the": (0, 10)}


class _Patterns(NamedTuple):
    amounts: re.Pattern[str]
    before: re.Pattern[str]
    after: re.Pattern[str]
    denial: re.Pattern[str]
    price_word: re.Pattern[str]
    other_measure: re.Pattern[str]
    sequel: re.Pattern[str]
    decade: re.Pattern[str]


@cache
def _patterns() -> _Patterns:
    def either(key: str) -> str:
        return alternatives("speech/money", key)

    def amount(name: str) -> str:
        number = rf"(?P<{name}>{_FIGURE}|{SPELLED_NUMBER.pattern})(?P<{name}_k>k\b)?"
        money = rf"(?P<{name}_money> ?{either('currency')}(?![a-z\d]))?"
        return rf"(?P<{name}_symbol>{either('symbol')} ?)?{number}{money}"

    def cues(side: str) -> str:
        return "|".join(f"(?P<{cue}>{either(f'{cue} {side}')})" for cue in ("most", "least", ABOUT))

    span = rf"(?:(?: ?- ?| to |(?(between) and |(?!))){amount('second')})?"
    return _Patterns(
        re.compile(rf"(?<![\w./-])(?P<between>between |from )?{amount('first')}{span}(?![\d/])"),
        re.compile(rf"(?<![a-z])(?:{cues('before')})(?: (?:about|around|like|say|maybe))? ?$"),
        re.compile(rf",? ?(?:{cues('after')})(?![a-z])"),
        re.compile(rf"\b{either('denial')}\b[^,.;]{{0,25}}$"),
        re.compile(rf"\b{either('price word')}\b"),
        re.compile(rf"\b{either('other measure')}(?: is| of| should be)? "),
        re.compile(rf" *(?:$|[,.;!?)](?!\d)|(?! in\.)(?<= ){either('sequel')}\b)"),
        re.compile(
            rf"\b(?:in )?(?:the )?(?P<part>low|mid|high|upper|(?<=in )the)[ -]"
            rf"(?P<decade>[1-9]0s|{'|'.join(_DECADES)})\b(?! (?:style|look|vibe|era|theme))"
        ),
    )


def take_budget(text: str, question: str, currency: str) -> tuple[Evidence | None, str]:
    """The budget in folded text, and the text without it. `question` is what has been asked."""
    patterns = _patterns()
    asked = question == "budget" or (question == OPEN_QUESTION and _is_only_amount(text))
    low = high = aim = None
    rest, done = [], 0
    for found in patterns.amounts.finditer(text):
        left = max(done, found.start() - 60)
        before = patterns.before.search(text, left, found.start())
        after = patterns.after.match(text, found.end())
        start, end = (before or found).start(), (after or found).end()
        cues = [cue.lastgroup for cue in (before, after) if cue]
        if found.start() < done or not _is_money(text, found, start, end, bool(cues), asked):
            continue
        first, second = _value(found, "first"), _value(found, "second")
        limit = next((cue for cue in cues if cue != ABOUT), None)
        denial = patterns.denial.search(text, left, start) if before and limit else None
        if denial and before and before["least"]:
            limit, start = "most", denial.start()
        elif denial and len(denial[0].split()) == 1:
            limit, start = "least", denial.start()
        if first is not None and second is not None:
            low, high = sorted((first, second))
        elif limit == "least" or (found["between"] == "from " and not limit):
            low = first
        elif limit == "most":
            high = first
        else:
            aim = first
        rest.append(text[done:start])
        done = end
    if not rest and (found_decade := patterns.decade.search(text)):
        base = _DECADES.get(found_decade["decade"]) or int(found_decade["decade"][:2])
        low, high = (base + offset for offset in _PARTS_OF_DECADE[found_decade["part"]])
        rest, done = [text[: found_decade.start()]], found_decade.end()
    if not rest:
        return None, text
    return budget(low, high, currency, aim), " , ".join([*rest, text[done:]])


def budget(
    low: float | None, high: float | None, currency: str, aim: float | None = None
) -> Evidence:
    if aim is not None and high is None:
        label = f"around {money(aim, currency)}"
        return Evidence("budget", label, keys=(ABOUT, str(aim)), low=low, high=aim * _LEEWAY)
    if low is not None and high is not None:
        label = f"{money(low, currency)} to {money(high, currency)}"
    else:
        label = (
            f"from {money(low, currency)}"
            if low is not None
            else f"up to {money(high or 0, currency)}"
        )
    return Evidence("budget", label, low=low, high=high)


def _is_only_amount(text: str) -> bool:
    return bool(_patterns().amounts.fullmatch(text.rstrip(".!? ").removesuffix(" each")))


def _is_money(
    text: str, found: re.Match[str], start: int, end: int, cued: bool, asked: bool
) -> bool:
    marks = ("first_symbol", "first_money", "second_symbol", "second_money")
    if any(found[mark] for mark in marks):
        return True
    patterns, left = _patterns(), max(0, start - 40)
    if found["first"] == "one" or found["first_k"] or not patterns.sequel.match(text, end):
        return False
    if any(each.end() == start for each in patterns.other_measure.finditer(text, left, end + 1)):
        return False
    bounded = cued or bool(found["between"] and found["second"])
    return bounded or asked or bool(patterns.price_word.search(text, left, end + 20))


def _value(found: re.Match[str], name: str) -> float | None:
    written = found[name]
    if written is None:
        return None
    if not re.fullmatch(_FIGURE, written):
        return min(spelled_value(written), 10**12)
    figure = re.sub(r",(?=\d{3})", "", written).replace(",", ".")
    return float(figure) * (1000 if found[f"{name}_k"] else 1)
