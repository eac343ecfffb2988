"""The formats of `data/formats.toml`."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from .vocabulary import keywords, read_data


class Packed(NamedTuple):
    """A column whose cells hold several named values."""

    column: Sequence[str]
    pattern: re.Pattern[str]
    """Finds each `name` and `value`."""
    numbered: str = ""
    """`option` or `attribute` if shoppers see them all; else each is judged as a column is."""


@dataclass(frozen=True)
class Format:
    name: str
    signs: Sequence[Sequence[str]]
    columns: Mapping[str, Sequence[str]]
    """Field to column names, in order of preference."""
    ignored: Sequence[str] = ()
    """Columns that do not mean here what they would in a plain table."""
    packed: Packed | None = None
    attribute_column: str = ""
    """Finds an attribute's `name` in a column's, and whether it is `public` by definition."""

    hand_made: bool = False
    """May have section headings and totals, and attributes of any name."""
    grouped_by_handle: bool = False
    grouped_by_title: bool = False
    """Rows of one title that differ in an attribute are variants."""
    containers: Sequence[str] = ()
    """Roles of rows that have no stock of their own."""
    variant_roles: Sequence[str] = ()
    extra_roles: Sequence[str] = ()
    """Roles of rows that only add to the product above, such as images."""

    decimal_point: bool = False
    """The platform writes 1.234 for a little more than one."""
    untracked: Sequence[str] = ()
    """What the `tracked` columns hold when stock is not counted."""
    hiding: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """By field, the platform's own codes, each with its reason to leave a product out, if any."""

    list_separator: str = r"[,;|\n]"
    option_separator: str = ""
    category_separator: str = r"[;|]|,(?![^,>]*&)"
    """Spares the comma of "Food, Beverages & Tobacco"."""
    path_separator: str = r">|»|\s/\s"

    ids: Sequence[str] = ("group", "id", "handle", "sku")
    """The fields that may give a product its id."""
    product_links: Sequence[str] = ()
    """Paths under the shop's address; the first whose fields are all known is used."""
    variant_link: str = ""
    image_link: str = "{path}"


def _format(table: dict[str, Any]) -> Format:
    for name in ("ignored", "containers", "variant_roles", "extra_roles"):
        if name in table:
            table[name] = keywords(table[name])
    if packed := table.get("packed"):
        pattern = re.compile(packed["pattern"], re.DOTALL)
        table["packed"] = Packed(keywords(packed["column"]), pattern, packed.get("numbered", ""))
    table["signs"] = [keywords(sign) for sign in table["signs"]]
    table["columns"] = {name: keywords(listed) for name, listed in table["columns"].items()}
    return Format(**table)


FORMATS = [_format(table) for table in read_data("formats")["format"]]
PLAIN = FORMATS[-1]


def recognise(column_keywords: Collection[str]) -> Format:
    return next(
        format
        for format in FORMATS
        if all(any(name in column_keywords for name in sign) for sign in format.signs)
    )
