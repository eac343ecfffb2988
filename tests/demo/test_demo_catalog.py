import hashlib
import json
import os
import subprocess
import sys
from collections import Counter

import pytest

from copilot_eval.demo import demo_catalog
from copilot_eval.demo.vocabulary import read_kinds, read_store
from shopping_copilot import Store
from shopping_copilot.engine.product import Product
from shopping_copilot.engine.protocol.cards import card_of, shelf_of

DIGEST = "4f73f04e7efc1d08"


@pytest.fixture(scope="module")
def rows():
    return [json.loads(line) for line in demo_catalog().read_text().splitlines()]


def test_the_bytes_are_the_same_everywhere():
    assert hashlib.sha256(demo_catalog().read_bytes()).hexdigest()[:16] == DIGEST


def test_processes_that_start_together_agree_and_leave_one_file(tmp_path):
    code = "from copilot_eval.demo import demo_catalog; print(demo_catalog().stat().st_size)"
    processes = [
        subprocess.Popen(
            [sys.executable, "-c", code],
            env={**os.environ, "COPILOT_CACHE_DIR": str(tmp_path), "PYTHONHASHSEED": seed},
            stdout=subprocess.PIPE,
        )
        for seed in "12"
    ]
    sizes = [int(process.communicate()[0]) for process in processes]
    (written,) = tmp_path.iterdir()
    assert written.read_bytes() == demo_catalog().read_bytes()
    assert sizes == [written.stat().st_size] * 2


def test_it_is_written_only_once():
    first = demo_catalog().stat()
    assert demo_catalog().stat().st_mtime_ns == first.st_mtime_ns


def test_an_unwritable_cache_gives_a_temporary_copy(tmp_path, monkeypatch):
    expected = demo_catalog().read_bytes()
    (tmp_path / "file").touch()
    monkeypatch.setenv("COPILOT_CACHE_DIR", str(tmp_path / "file" / "cache"))
    assert demo_catalog().read_bytes() == expected


def test_the_store_opens_with_every_department(rows):
    assert 4500 < len(Store(demo_catalog()).index) == len(rows) < 5500
    assert {row["categories"][-3] for row in rows} == {
        *("Clothing", "Shoes", "Jewelry", "Accessories", "Bags"),
        *("Home", "Kitchen", "Outdoors", "Electronics"),
    }


def test_each_listing_agrees_with_itself(rows):
    for row in rows:
        title, details = row["title"], row["details"]
        assert 1 <= row["average_rating"] <= 5
        if title:
            assert title.startswith(row["store"] or "")
            assert details["Color"] in title
            assert details.get("Theme", "") in title
            assert details.get("Department", "").rstrip("s") in title


def test_clashes_name_real_parts_and_never_meet(rows):
    parts = {
        part.removeprefix("with ").partition(": ")[0]
        for kind in read_kinds()
        for part in (*kind.styles, *kind.materials, *kind.features)
    }
    clashes = read_store()["clashes"]
    assert {*clashes, *(part for others in clashes.values() for part in others)} <= parts
    dive_watches = [row["details"]["Material"] for row in rows if "Dive Watch" in row["title"]]
    assert dive_watches
    assert "Leather" not in dive_watches


def test_it_has_the_long_tail_and_the_twins_of_a_real_catalog(rows):
    counts = sorted(row["rating_number"] for row in rows)
    assert counts[len(counts) * 99 // 100] > 100 * counts[len(counts) // 2]
    products = map(Product.from_row, rows)
    cards = Counter((shelf_of(product.categories), card_of(product)) for product in products)
    assert 0.1 < sum(count for count in cards.values() if count > 1) / len(rows) < 0.5


def test_some_products_have_sizes_of_which_a_few_are_sold_out(rows):
    variants = [variant for row in rows for variant in Product.from_row(row).variants]
    assert len({variant.sku for variant in variants}) == len(variants) > 5000
    assert 0.8 < sum(variant.in_stock for variant in variants) / len(variants) < 0.95


def test_a_few_rows_have_the_official_catalogs_odd_values(rows):
    prices = [row["price"] for row in rows if not isinstance(row["price"], float)]
    assert {str(price).split()[0] for price in prices} == {"None", "—", "from"}
    assert len(prices) < len(rows) / 50
    assert sum(not row["title"] for row in rows) == 2
    assert any(row["store"] is None for row in rows)
    assert any(isinstance(value, dict) for row in rows for value in row["details"].values())
