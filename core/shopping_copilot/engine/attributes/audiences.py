"""Who a product is for."""

from collections.abc import Iterable

from ..text.tables import table

_TABLE = table("catalog/audiences")
AUDIENCES = tuple(_TABLE)
GROUPS = {
    word: frozenset(group for group in _TABLE if word in _TABLE[group])
    for words in _TABLE.values()
    for word in words
}
AMBIGUOUS = frozenset(("baby", "man", "woman", "lady", "male", "female"))
"""As often part of something else: baby blue, man made, Wonder Woman, a male connector."""
CHILDREN = frozenset(("boys", "girls"))


def audiences_in(words: Iterable[str]) -> list[str]:
    """The groups named. A narrower word wins over a wider one: "baby boy" is not for girls."""
    found = [word for word in words if word in GROUPS]
    named = {GROUPS[word] for word in found}
    if "unisex" in found and any(groups <= CHILDREN for groups in named):
        named = {GROUPS[word] for word in found if word != "unisex"}
    if CHILDREN in named and any(groups < CHILDREN for groups in named):
        named.remove(CHILDREN)
    return [group for group in AUDIENCES if any(group in groups for groups in named)]
