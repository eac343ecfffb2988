import pytest

EXPORT = """\
sku,store_view_code,product_type,categories,name,product_online,visibility,price,special_price,\
url_key,base_image,additional_attributes,qty,is_in_stock,manage_stock,use_config_manage_stock,\
configurable_variations
H-S,,simple,,Hoodie-S,1,Not Visible Individually,52.000000,40,h-s,/h/s.jpg,size=S,5,1,0,1,
H-M,,simple,,Hoodie-M,1,Not Visible Individually,54.000000,,h-m,/h/m.jpg,size=M,0,1,0,1,
H-L,,simple,,Hoodie-L,2,Not Visible Individually,54.000000,,h-l,,size=L,5,1,0,1,
H,,configurable,"Default Category/Promotions/Men Sale/Tops/Warm,Default Category/Men/Hoodies",\
Chaz Hoodie™,1,"Catalog, Search",52,,,/h/h.jpg,\
"required_options=1,material=Wool|Lycra&reg;,cost=13.37,eco_collection=Yes,bin_ref=Z9",0,1,0,1,\
"sku=H-S,size=S|sku=H-M,size=M|sku=H-L,size=L"
H,fr,configurable,,Sweat Chaz,,,,,,,,,,,,
B,,simple,Default Category/Gear,Bottle,1,"Catalog, Search",7,,flask,,,0,1,0,0,
P,,simple,,Part,1,Not Visible Individually,7,,part,,,9,1,0,1,
"""


@pytest.fixture
def shop(read):
    return read(EXPORT, url="https://shop.example")


def test_variants_that_are_not_visible_alone_make_up_their_parent(shop):
    assert shop.titles == ["Chaz Hoodie™", "Bottle"]
    assert shop.offers("Chaz Hoodie™") == {"S": (40, True), "M": (54, False)}
    assert shop.notes["left_out"] == {
        "row for another store view": 1,
        "variant: not published": 1,
        "hidden": 1,
    }


def test_unmanaged_stock_is_not_sold_out(shop):
    assert shop.offers("Bottle") == {"": (7, True)}


def test_the_lasting_category_wins_over_a_campaign(shop):
    assert list(shop["Chaz Hoodie™"].categories) == ["Men", "Hoodies"]


def test_packed_attributes_are_judged_as_columns_are(shop, read):
    hoodie = shop["Chaz Hoodie™"]
    assert hoodie.details == {"Material": ["Wool", "Lycra®"], "Gender": "Men"}
    assert list(hoodie.features) == ["Eco collection"]
    assert "13.37" not in shop.everything
    assert {"cost", "bin_ref"} <= set(shop.notes["ignored_columns"])
    mapped = read(EXPORT, columns={"details.Aisle": "bin_ref"})
    assert mapped["Chaz Hoodie™"].details["Aisle"] == "Z9"


def test_links_follow_the_platform(shop):
    hoodie = shop["Chaz Hoodie™"]
    assert hoodie.url == "https://shop.example/chaz-hoodie.html"
    assert hoodie.variants[0].image == "https://shop.example/media/catalog/product/h/s.jpg"
    assert shop["Bottle"].url == "https://shop.example/flask.html"


def test_a_parent_exported_alone_keeps_its_options_and_is_not_sold_out(read):
    lines = EXPORT.splitlines()
    assert read(f"{lines[0]}\n{lines[4]}").offers("Chaz Hoodie™")["M"] == (52, True)
