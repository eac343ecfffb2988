"""Free language to typed evidence."""

from .message import Parser

__all__ = ["Parser"]
