"""Cells to clean text: keywords to compare, lines to show, and paragraphs out of HTML."""

import html
import re
import unicodedata
from functools import lru_cache

from selectolax.lexbor import LexborHTMLParser

from shopping_copilot.engine.text.words import fold

from .sources.sheet import LIST

MAX_HTML_LENGTH = 200_000

# WooCommerce guards its -1, for a draft, with an apostrophe.
_WHOLE_NUMBER = re.compile(r"'?(-?\d+)(?:[.,]0+)?")
_WORD = re.compile(r"[^\W_]+")
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1e\x7f\u200b\ufeff\ud800-\udfff]")
# A bare "&" is left alone, or "Salt&notes" would gain a negation sign.
_ENTITY = re.compile(r"&#?\w+;")
_MARKUP = re.compile(r"</\w+>|<(?:p|br|div|span|ul|li|img|meta|b|i|h\d|!--)[\s/>]", re.I)
_BLOCKS = "p,div,br,li,tr,dt,dd,ul,ol,table,h1,h2,h3,h4,h5,h6,blockquote,section"
_BULLET = re.compile(r"(?:[•·▪●✓✔]\s*|[-*–]\s+)+")


@lru_cache(1 << 14)
def keyword(text: str) -> str:
    """The same for spellings that differ only in case, accents, spacing or punctuation."""
    folded = fold(text).strip()
    if number := _WHOLE_NUMBER.fullmatch(folded):
        return number[1]
    return "".join(_WORD.findall(folded.replace("#", "no"))) or folded


def words(text: str) -> list[str]:
    """Lower-case words; `Women's` gives `womens`."""
    return _WORD.findall(fold(text).replace("'", ""))


def name_words(name: str) -> list[str]:
    """The words of a column's name, which may be written in camel case."""
    return words(_CAMEL_HUMP.sub(" ", name))


def slug(text: str) -> str:
    return "-".join(words(text))


@lru_cache(1 << 14)
def line(cell: str) -> str:
    """A cell as one line of plain text."""
    return " ".join(_plain(cell).split())


def capitalised(name: str) -> str:
    """Evens out `COLOR` and `color`, and leaves `iPods` alone."""
    if name.islower() or (name.isupper() and len(name) > 3):
        return name.capitalize()
    return name


@lru_cache(1 << 10)
def prose(cell: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """A description's paragraphs, and its bullet points."""
    paragraphs, bullets = [], []
    # WooCommerce writes line breaks as a backslash and an n.
    for part in _plain(cell.replace("\\n", "\n").replace(LIST, "\n")).splitlines():
        text = " ".join(part.split())
        if bullet := _BULLET.match(text):
            bullets.append(text[bullet.end() :])
        elif text:
            paragraphs.append(text)
    return tuple(dict.fromkeys(paragraphs)), tuple(dict.fromkeys(filter(None, bullets)))


def _plain(cell: str) -> str:
    text = _INVISIBLE.sub("", cell)
    if "&" in text and "<" not in text:
        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    if "<" in text and _MARKUP.search(text):
        text = _html_to_text(text)
    return unicodedata.normalize("NFC", text)


def _html_to_text(markup: str) -> str:
    tree = LexborHTMLParser(markup[:MAX_HTML_LENGTH])
    tree.strip_tags(["script", "style", "template"])
    for node in tree.css(f"{_BLOCKS},td,th"):
        gap = " " if node.tag in ("td", "th") else "\n"
        node.insert_before("\n• " if node.tag == "li" else gap)
        node.insert_after(gap)
    return tree.text()
