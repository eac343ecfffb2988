"""A conversational product-search agent that asks before it guesses."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .agent import Agent
    from .engine.errors import CopilotError
    from .engine.product import Product, Variant
    from .engine.reply import Constraint, Explanation, Match, Question, Reply
    from .engine.settings import Settings
    from .engine.shop import Shop
    from .store import Conversation, Store

__all__ = [
    "Agent",
    "Constraint",
    "Conversation",
    "CopilotError",
    "Explanation",
    "Match",
    "Product",
    "Question",
    "Reply",
    "Settings",
    "Shop",
    "Store",
    "Variant",
]

# Resolved on first use, so that `copilot --help` does not import the engine.
_HOMES = {
    "Agent": ".agent",
    "CopilotError": ".engine.errors",
    "Settings": ".engine.settings",
    "Shop": ".engine.shop",
    **dict.fromkeys(("Product", "Variant"), ".engine.product"),
    **dict.fromkeys(("Constraint", "Explanation", "Match", "Question", "Reply"), ".engine.reply"),
    **dict.fromkeys(("Conversation", "Store"), ".store"),
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_HOMES[name], __name__), name)
