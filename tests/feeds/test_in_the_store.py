"""An export works as a catalog, with no conversion."""

import pytest

from shopping_copilot import Store
from shopping_copilot.engine.shop import Shop

EXPORT = """\
Handle,Title,Type,Option1 Name,Option1 Value,Variant SKU,Variant Inventory Tracker,\
Variant Inventory Qty,Variant Price,Cost per item,Status
gone,Harbour Boot,Boots,Size,38,'HB38,shopify,0,40,9,active
gone,,,,39,'HB39,shopify,5,40,9,
dear,Ridge Boot,Boots,Size,37,'RB37,shopify,5,40,9,active
dear,,,,38,'RB38,shopify,5,70,9,
right,Field Boot,Boots,Size,37,'FB37,shopify,5,30,9,active
right,,,,38,'FB38,,0,45,9,
plan,Next Boot,Boots,Size,38,'NB38,shopify,5,20,9,draft
"""


@pytest.fixture
def store(tmp_path):
    path = tmp_path / "products_export.csv"
    path.write_text(EXPORT)
    return Store(path, shop=Shop(url="https://shop.example", currency="EUR"))


def test_size_price_and_stock_hold_on_one_variant(store):
    (match,) = store.search("boots in size 38 under €50").products
    assert (match.product.title, match.variant.sku) == ("Field Boot", "FB38")
    assert (match.price, match.currency) == (45, "EUR")
    assert match.url == "https://shop.example/products/right"


def test_a_sku_finds_its_product(store):
    assert store.search("RB38").products[0].product.title == "Ridge Boot"


def test_the_index_keeps_the_readers_notes(store):
    assert (len(store.index), store.index.notes["left_out"]) == (3, {"draft": 1})
