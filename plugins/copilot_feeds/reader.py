"""Reads store exports, merchant feeds and plain tables."""

import gc
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from shopping_copilot.engine.catalog import Catalog
from shopping_copilot.engine.errors import FileError
from shopping_copilot.engine.product import Product
from shopping_copilot.engine.shop import Shop
from shopping_copilot.hooks import hookimpl

from .entries import Entry, read_entries
from .families import group
from .products import Builder
from .reconcile import reconcile
from .report import Report
from .sources.files import is_supported, read_sheets
from .sources.sheet import Unreadable
from .tables import Table, find_tables, rate_header

MAX_VARIANTS = 1_000_000


@hookimpl
def copilot_read(path: Path, shop: Shop) -> Catalog | None:
    if not is_supported(path):
        return None
    report = Report()
    try:
        with _collector_paused():
            sheets = read_sheets(path, partial(rate_header, mapping=shop.columns))
            tables = find_tables(sheets, shop.columns, report)
            made = list(_products(tables, shop, report))
    except Unreadable as fault:
        raise FileError(path, str(fault)) from None
    if not made:
        counts = [f"left out {count} ({reason})" for reason, count in report.left_out.items()]
        raise FileError(path, "; ".join(["holds no products", *counts, *report.warnings()[:1]]))

    products = reconcile(made, report)
    warnings = report.warnings()
    for warning in warnings:
        print(f"{path}: {warning}", file=sys.stderr)
    layout = tables[0].layout
    notes = {
        "format": layout.format.name,
        "columns": layout.describe(),
        "left_out": dict(report.left_out),
        "ignored_columns": layout.ignored(),
        "warnings": warnings,
        **report.expiry(),
    }
    return Catalog.of(products, notes)


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Reading makes millions of objects and no cycles; looking for some takes a quarter longer."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _products(
    tables: Sequence[Table], shop: Shop, report: Report
) -> Iterator[tuple[Product, Entry]]:
    """Each with the row that describes it."""
    variants = 0
    for table in tables:
        builder = Builder(table, shop, report)
        section = table.sheet.name if len(tables) > 1 else ""
        for family in group(list(read_entries(table, section, report)), report):
            if product := builder.build(family):
                variants += len(product.variants)
                if variants > MAX_VARIANTS:
                    raise Unreadable(f"more than the limit of {MAX_VARIANTS:,} variants")
                yield product, family.head
