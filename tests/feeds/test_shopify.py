import json

import pytest

OLD_HEADER = (
    "Handle,Title,Body (HTML),Vendor,Type,Tags,Published,Option1 Name,Option1 Value,Option2 Name,"
    "Option2 Value,Variant SKU,Variant Inventory Tracker,Variant Inventory Qty,"
    "Variant Inventory Policy,Variant Price,Variant Compare At Price,Image Src,Cost per item,Status"
)
NEW_HEADER = (
    "URL handle,Title,Description,Vendor,Type,Tags,Published on online store,Option1 name,"
    "Option1 value,Option2 name,Option2 value,SKU,Inventory tracker,Inventory quantity,"
    "Continue selling when out of stock,Price,Compare-at price,Product image URL,"
    "Cost per item,Status"
)
ROWS = """
coat,Field Coat,<p>Waxed &amp; warm.</p><ul><li>Two pockets</li></ul>,Acme,women's coats,\
"Material_Wool, fit:slim, rain, visible, ss15, reshoot, supplier:Zorbco",true,SIZE,38,COLOR,Olive,\
'0038,shopify,0,deny,45.00,90.00,https://cdn.example/coat.jpg,17.31,active
coat,,,,,,,,40,,Olive,'0040,shopify,2,deny,55.00,,,17.31,
coat,,,,,,,,42,,Olive,'0042,shopify,-1,continue,60.00,,,17.31,
coat,,,,,,,,,,,,,,,,,https://cdn.example/back.jpg,,
acme-cara-mens-beanie-2016,Cara,,Acme,,,true,Title,Default Title,,,B1,,0,deny,12.00,,,,active
acme-dune-beanie,Dune,,Acme,,,true,Title,156cm,,,B2,,0,deny,14.00,,,,active
plan,Plan,,Acme,,,true,Size,S,,,,,,,1.00,,,,draft
plan,,,,,,,,M,,,,,,,1.00,,,,
past,Past,,Acme,,,true,Title,Default Title,,,,,,,1.00,,,,archived
quiet,Quiet,,Acme,,,false,Title,Default Title,,,,,,,1.00,,,,active
"""


@pytest.fixture(params=[OLD_HEADER, NEW_HEADER], ids=["old header", "new header"])
def shop(request, read):
    return read(request.param + ROWS, url="https://shop.example/", currency="EUR")


def test_only_published_products_are_kept_and_the_rest_are_counted(shop):
    assert shop.titles == ["Field Coat", "Cara", "Dune"]
    assert shop.notes["format"] == "Shopify CSV"
    assert shop.notes["left_out"] == {"draft": 1, "archived": 1, "not published": 1}
    assert shop.warnings == ""


def test_price_and_stock_belong_to_each_variant(shop):
    assert shop.offers("Field Coat") == {
        "Olive 38": (45, False),
        "Olive 40": (55, True),
        "Olive 42": (60, True),
    }
    assert shop["Field Coat"].price == 55
    assert shop["Field Coat"].variants[0].options == {"Size": "38", "Color": "Olive"}


def test_untracked_stock_is_not_sold_out(shop):
    assert shop.offers("Cara") == {"": (12, True)}


def test_a_reduced_product_is_found_by_the_word_sale(shop):
    assert ["sale" in product.tags for product in shop.products] == [True, False, False]


def test_skus_lose_their_apostrophe(shop):
    assert [variant.sku for variant in shop["Field Coat"].variants] == ["0038", "0040", "0042"]


def test_link_image_currency_and_text(shop):
    coat = shop["Field Coat"]
    assert coat.url == "https://shop.example/products/coat"
    assert (coat.image, coat.currency) == ("https://cdn.example/coat.jpg", "EUR")
    assert (list(coat.description), list(coat.features)) == (["Waxed & warm."], ["Two pockets"])


def test_tags_become_details_and_the_back_office_is_left_out(shop):
    coat = shop["Field Coat"]
    assert coat.details == {"Material": "Wool", "Fit": "Slim", "Gender": "Women"}
    assert "rain" in coat.tags
    for secret in ("visible", "ss15", "reshoot", "Zorbco", "17.31"):
        assert secret not in shop.everything
    assert "Cost per item" in shop.notes["ignored_columns"]


def test_kind_and_audience_come_from_the_type_or_the_handle(shop):
    assert list(shop["Field Coat"].categories) == ["Coats"]
    assert (list(shop["Cara"].categories), shop["Cara"].details) == (["Beanie"], {"Gender": "Men"})


def test_an_option_called_title_is_named_by_its_values(shop):
    assert shop["Dune"].variants[0].options == {"Size": "156cm"}


def test_only_metafields_that_are_attributes_are_read(read):
    found = read(
        "Handle,Title,Variant Price,Stoff (product.metafields.shopify.fabric),"
        "Origin (product.metafields.custom.origin),Who (product.metafields.custom.factory)\n"
        "top,Top,9,lycra; samt,Italy,Zorbco\n"
    )
    assert found["Top"].details == {"Material": ["lycra", "samt"], "Origin": "Italy"}
    assert "Zorbco" not in found.everything


def test_a_paragraph_in_every_listing_is_dropped(read):
    rows = [f"h{n},Hat {n},<p>From the Ski Hut.</p><p>Pattern {n}.</p>" for n in range(30)]
    found = read("\n".join(["Handle,Title,Body (HTML)", *rows]))
    assert list(found["Hat 3"].description) == ["Pattern 3."]


def test_products_json(read):
    tracked = {"inventory_management": "shopify", "inventory_policy": "deny"}
    tee = {
        "id": 1,
        "title": "Tee",
        "handle": "tee",
        "published_at": "2020-01-01T00:00:00Z",
        "tags": ["color:red"],
        "options": [{"name": "Size", "values": ["S", "M", "L"]}],
        "images": [{"src": "//cdn.example/tee.jpg"}],
        "variants": [
            {"id": 7, "title": "S", "option1": "S", "price": "10.00", "inventory_quantity": 0}
            | tracked,
            {"id": 8, "title": "M", "option1": "M", "price": "12.00", "inventory_quantity": 0},
        ],
    }
    unpublished = tee | {"handle": "next", "title": "Next", "published_at": None}
    text = json.dumps({"products": [tee, unpublished]})
    found = read(text, "products.json", url="https://shop.example")
    assert (found.notes["format"], found.titles) == ("Shopify JSON", ["Tee"])
    assert found.offers("Tee") == {"S": (10, False), "M": (12, True)}
    assert found["Tee"].variants[1].url == "https://shop.example/products/tee?variant=8"
    assert (found["Tee"].image, found["Tee"].details) == (
        "https://cdn.example/tee.jpg",
        {"Color": "Red"},
    )


def test_the_storefront_json_says_what_is_available(read):
    variants = [{"option1": "S", "price": "5.00", "available": False}]
    product = {"title": "Tee", "handle": "tee", "options": [{"name": "Size"}], "variants": variants}
    assert read(json.dumps({"product": product}), "tee.json").offers("Tee") == {"S": (5, False)}
