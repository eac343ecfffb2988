"""Marks what a text says is absent, so that "nickel-free" is no evidence of nickel."""

import re

from .tables import alternatives

NOT = "!"
"""Starts a term that stands for the absence of another."""
MARK = "non-"
"""Starts a chunk whose word is absent."""

_GUARDS = ("resist", "proof", "repel")


def _any(key: str) -> str:
    return alternatives("catalog/listing", key)


# Both patterns start with a literal, which the regular expression engine finds quickly.
_BEFORE = re.compile(
    rf" (?:{_any('denies')}|(?P<mimic>{_any('mimics')}))[ -](?:{_any('between')} )*"
    rf"(?!{_any('not denied')}\b)(?P<words>[a-z]{{3,}}(?:(?:, [a-z]+)*,? n?or [a-z]+)?)"
)
_AFTER = re.compile(
    rf"[ -](?:free\b(?![ -]{_any('free as gift')}\b)|(?P<guard>{'|'.join(_GUARDS)}))"
)
_LISTED = re.compile(rf"\b(?<!non-)(?:{_any('avoided')}-?(?:,? and |, ?| ?[&/] ?))*[a-z]{{3,}}$")
_IDIOM = re.compile(_any("not an ingredient"))
_WORD = re.compile(r"\b(?!(?:and|n?or)\b)[a-z]+")


def mark_absences(text: str) -> str:
    """Rewrites lower-case text so that each absent word starts with `MARK`."""
    return mark_freedoms(_BEFORE.sub(_mark_following, " " + text), guards=True)


def mark_freedoms(text: str, guards: bool = False) -> str:
    """Only the forms that follow their word: "X-free", and with `guards` "X-resistant"."""
    if not any(map(text.__contains__, ("free", *_GUARDS))):
        return text
    parts, done = [], 0
    for found in _AFTER.finditer(text):
        listed = _LISTED.search(text, max(done, found.start() - 40), found.start())
        if not listed or (found["guard"] and not guards) or _IDIOM.fullmatch(listed[0]):
            continue
        marked = _marked(listed[0])
        if found["guard"]:
            parts += [text[done : listed.start()], marked, listed[0]]
            done = listed.end()
        else:
            parts += [text[done : listed.start()], marked]
            done = found.end()
    return "".join([*parts, text[done:]])


def _mark_following(found: re.Match[str]) -> str:
    return (found[0] if found["mimic"] else "") + _marked(found["words"])


def _marked(listed: str) -> str:
    return "".join([f" {MARK}{word} " for word in _WORD.findall(listed)])
