"""The mode for shops: a full page, firm limits as filters, and a question only when it helps."""

from .turn import Storefront

__all__ = ["Storefront"]
