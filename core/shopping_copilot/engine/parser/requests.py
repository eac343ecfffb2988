"""Messages that point at shown products, or ask about the shop."""

import re
from collections.abc import Collection, Sequence
from functools import cache
from typing import Literal, NamedTuple

from ..text.tables import alternatives, pattern, table, word_set
from ..text.words import stem, terms, words

_ORDINALS = (*table("speech/words")["ordinal"],)
_LONGEST_TOPIC = 3


class Request(NamedTuple):
    act: Literal["choose", "ask", "compare", "similar", "vary"]
    places: tuple[int, ...]
    """On the page, from 0. Empty means the product in focus."""
    rest: str
    """The message without its references."""


@cache
def _reference() -> re.Pattern[str]:
    ordinal = rf"(?:{'|'.join((*_ORDINALS, 'last', 'top'))}|\d\d? (?:st|nd|rd|th))"
    pointer = alternatives("speech/requests", "pointer")
    return re.compile(
        rf"(?P<the>\bthe |^|(?<=and )|(?<=vs )|(?<=compare ))(?P<ordinal>{ordinal})\b"
        rf"(?: (?:ones?|item|product|option|result|pair)\b|(?P<sure>(?= {pointer}\b|$))|)"
        r"|\b(?:number|item|option|result) (?P<number>\d\d?)\b"
        r"|\bthe (?P<named>\w+(?: \w+)?) ones?\b"
    )


def find_request(message: str, titles: Sequence[str], answering: bool) -> Request | None:
    """`titles` are those of the page."""
    line = " ".join(words(message.replace("#", " number ")))
    if not titles:
        return None

    def has(key: str, text: str = line) -> bool:
        return bool(pattern("speech/requests", key).search(text))

    if has("compare") or (line.isdigit() and len(line) < 3 and not answering):
        line = re.sub(r"(?<!number )\b(\d\d?)\b(?! (?:st|nd|rd|th)\b)", r"number \1", line)
        line = line.replace("first two", "first and second")
    asks = has("question") and not re.match(
        r"(?:do|can|would) (?:you|u|i|be|like|love|prefer)\b|(?:how|what) about", line
    )
    places: list[int] = []

    def take(found: re.Match[str]) -> str:
        place = _place(found, titles, asks, asks or has("choose") or has("compare"))
        places.extend([] if place is None else [place])
        return found[0] if place is None else "<it>"

    marked = _reference().sub(take, line)
    rest = " ".join(marked.replace("<it>", " ").split())
    if has("compare") and (len(places) > 1 or not _content(rest, ("compare",)) or has("pronoun")):
        return Request("compare", tuple(places) if len(places) > 1 else (*places, 0, 1)[:2], rest)
    like = alternatives("speech/requests", "similar")
    if re.search(rf"(?<!\bi )(?<!\bid ){like} (?:<it>|(?:this|that)(?: one)?$)", marked):
        return Request(
            "similar", tuple(places[:1]), pattern("speech/requests", "similar").sub("", rest)
        )
    pointing = re.match(
        r"(?:\w+ ){0,4}(?:it|its|they|them|these|those|(?<!has )(?:this|that))\b", line
    )
    if asks and (places or pointing) and not re.search(r"\b(?:there|else|thats)\b", line):
        return Request("ask", tuple(places[:1]), rest)
    if not places:
        chosen = re.fullmatch(
            r"(?:\w+ ){0,4}(?:take|buy|order|add) (?:it|this|that|them)\b.*", line
        )
        return Request("choose", (), rest) if chosen and not _content(rest, ("choose",)) else None
    if re.search(r"\b(?:not|dont|no|hate)\b[\w ]*<it>", marked):
        return None
    if re.search(r"\bbut\b", rest) or (_content(rest, ("choose",)) and not has("choose")):
        return Request(
            "vary", tuple(places[:1]), pattern("speech/requests", "choose").sub("", rest)
        )
    return Request("choose", tuple(places[:1]), rest)


def _place(found: re.Match[str], titles: Sequence[str], asks: bool, by_name: bool) -> int | None:
    if found["number"]:
        return max(0, int(found["number"]) - 1)
    if found["named"] and found["named"].split()[-1] not in (*_ORDINALS, "last", "top"):
        named = set(terms(found["named"]))
        fitting = [place for place, title in enumerate(titles) if named.issubset(terms(title))]
        return fitting[0] if by_name and len(fitting) == 1 else None
    word = (found["ordinal"] or found["named"]).split()[0]
    # "The first aid kit" points at nothing, but "is the first waterproof?" does.
    bare = found[0].endswith(word) and found["sure"] is None
    if bare and not (asks and found["the"] and word != "top"):
        return None
    if word in ("last", "top"):
        return len(titles) - 1 if word == "last" else 0 if found[0].startswith("the") else None
    return _ORDINALS.index(word) if word in _ORDINALS else int(word) - 1 if word.isdigit() else None


def _content(line: str, keys: Sequence[str]) -> list[str]:
    for key in (*keys, "topic orders"):
        line = pattern("speech/requests", key).sub(" ", line)
    return [
        word
        for word in line.split()
        if word not in word_set("speech/words", "filler") | {"between"}
    ]


def yes_or_no(message: str) -> bool | None:
    """None unless the message is a bare yes or no."""
    line = " ".join(words(message)).removesuffix(" please").removesuffix(" thanks")
    for answer in ("yes", "no"):
        if pattern("speech/phrases", answer).fullmatch(line):
            return answer == "yes"
    return None


def find_topic(message: str, own_topics: Collection[str]) -> str | None:
    """The part of the shop's service that a message asks about, such as `shipping`."""
    said = words(message)
    line = " ".join(said)
    asks = "?" in message or pattern("speech/requests", "question").search(line)
    for key in table("speech/requests"):
        if key.startswith("topic ") and pattern("speech/requests", key).search(line):
            # "Shipping boxes" are a product.
            left = _content(line, (key,))
            if not left or (
                asks
                and len(left) <= _LONGEST_TOPIC
                and not re.search("you (?:have|sell) (?!free)", line)
            ):
                return key.removeprefix("topic ")
    stems = set(map(stem, said))
    named = [topic for topic in own_topics if terms(topic) and stems.issuperset(terms(topic))]
    return named[0] if named and (asks or len(said) <= _LONGEST_TOPIC) else None
