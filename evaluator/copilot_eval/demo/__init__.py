"""A generated department store and scripted shoppers for it, for use with no data at hand."""

from pathlib import Path


def demo_catalog() -> Path:
    """The store's catalog as JSON Lines, generated on first use."""
    from .files import generated_file
    from .products import catalog_rows

    return generated_file("catalog", catalog_rows)


def demo_talk() -> Path:
    """Sessions of scripted shoppers whose targets are in `demo_catalog`."""
    from .files import generated_file
    from .talk import talk_rows

    return generated_file("talk", talk_rows)
