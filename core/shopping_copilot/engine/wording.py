"""Small pieces of what the agent says, in either mode."""

from collections.abc import Sequence

from .attributes.facets import attribute_named
from .shop import Shop
from .text.tables import table

_SYMBOLS = {"USD": "$", "EUR": "€", "GBP": "£", "JPY": "¥", "INR": "₹", "": ""}
_SHORT_TITLE = 70


def question_text(attribute: str, shop: Shop) -> str:
    usual = table("speech/questions").get(attribute, (f"Which {attribute} would you like?",))[0]
    own = [text for name, text in shop.questions.items() if attribute_named(name) == attribute]
    return own[0] if own else usual


def short_title(title: str) -> str:
    return clipped(title, _SHORT_TITLE) or "an untitled product"


def clipped(text: str, length: int) -> str:
    text = " ".join(text.split())
    return text if len(text) <= length else text[:length].rsplit(" ", 1)[0].rstrip(",;-| ") + "…"


def listed(items: Sequence[str], conjunction: str = "and") -> str:
    return f" {conjunction} ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))


def money(amount: float, currency: str) -> str:
    figure = f"{amount:,.2f}".removesuffix(".00")
    return _SYMBOLS[currency] + figure if currency in _SYMBOLS else f"{figure} {currency}"
