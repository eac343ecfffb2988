"""The catalog as one immutable, memory-mapped file."""

from .cache import cache_folder, cached_index
from .reader import Index

__all__ = ["Index", "cache_folder", "cached_index"]
