"""The names under which products are filed, besides the terms of their text."""

from ..text.words import squeeze

SOLD_OUT = "~sold out"
HAS_VARIANTS = "~variants"


def kind_key(term: str) -> str:
    return f"^{term}"


def code_key(code: str) -> str:
    return f"#{squeeze(code).decode()}"


def facet_key(attribute: str, key: str | None = None) -> str:
    """With no `key`, the products that have any value for the attribute."""
    return f"@{attribute}" if key is None else f"@{attribute}={key}"
