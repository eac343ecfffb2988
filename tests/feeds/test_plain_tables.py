import json

import pytest

from shopping_copilot.engine.errors import FileError


def test_a_list_of_names_is_enough(read):
    found = read("Products\nMug\nPlate\n")
    assert (found.titles, found.prices) == (["Mug", "Plate"], [None, None])
    assert all(product.variants[0].in_stock for product in found.products)


@pytest.mark.parametrize(
    "header",
    [
        "product_name,product_price,product_qty",
        "Libellé produit,Prix de vente TTC,Qté",
        "Artikelbezeichnung,VK brutto,Bestand",
        "Wine name,Price per bottle,Current Quantity Main St",
        "Item Description,Unit Price (USD),On hand",
    ],
)
def test_headers_as_shops_write_them(read, header):
    assert read(f"{header}\nRed,4,0\n").offers("Red") == {"": (4, False)}


def test_rows_of_one_name_are_variants_if_they_differ_in_an_attribute(read):
    found = read(
        "SKU,Name,Pack size,Price,Stock,Active\n"
        "O0,Oil,500 ml,3,9,no\nO1,Oil,1 L,5,Out of stock,yes\n"
        "R,Rice,1 kg,2,4,yes\nO2,Oil,2 L,9,4,yes\n"
    )
    assert found.titles == ["Oil", "Rice"]
    assert found.offers("Oil") == {"1 L": (5, False), "2 L": (9, True)}
    assert found.notes["left_out"] == {"variant: not published": 1}


def test_rows_of_one_name_that_differ_in_no_attribute_stay_apart(read):
    found = read("Name,Price\nMug,4\nMug,6\nMug,6\n")
    assert found.prices == [4, 6]
    assert len({product.id for product in found.products}) == 2
    assert "row 4: left out: a repeat of an earlier row" in found.warnings


@pytest.mark.parametrize(
    ("cell", "sizes"),
    [
        ('"S, M"', ["S", "M"]),
        ("S/M/L", ["S", "M", "L"]),
        ('"38,39"', ["38", "39"]),
        ('"7,5"', ["7.5"]),
        ("38.0", ["38"]),
        ("S/M", ["S/M"]),
    ],
)
def test_a_cell_may_list_sizes(read, cell, sizes):
    assert list(read(f"Name,Sizes\nShoe,{cell}\n").offers("Shoe")) == sizes


def test_rows_under_a_merged_name_are_its_variants(read):
    found = read("Name,Size,Price\nShirt,S,10\n,M,12\n")
    assert found.offers("Shirt") == {"S": (10, True), "M": (12, True)}
    assert 'row 3, column "Name"' in found.warnings


def test_a_hidden_first_row_still_names_the_variants_below_it(read):
    found = read("Name,Brand,Size,Active\nShirt,Acme,S,no\n,,M,yes\n")
    assert (found["Shirt"].brand, list(found.offers("Shirt"))) == ("Acme", ["M"])


def test_a_row_with_no_name_is_reported(read):
    found = read("Name,Price\nMug,4\n,5\n")
    assert found.notes["left_out"] == {"no title": 1}
    assert 'row 3, column "Name"' in found.warnings


@pytest.mark.parametrize(
    "headings", [("CHEESE", "BREAD"), ("Cheese", "Bread"), ("Cheese:", "Bread:")]
)
def test_section_headings_become_categories(read, headings):
    found = read("Item,Price\n{},\nBrie,4\n\n{},\nRye,2\nTotal,6\n".format(*headings))
    assert {each.title: list(each.categories) for each in found.products} == {
        "Brie": ["Cheese"],
        "Rye": ["Bread"],
    }


def test_a_product_with_only_a_name_is_not_a_heading(read):
    assert read("Item,Price\nBrie,\nRye,2\n").titles == ["Brie", "Rye"]


def test_unknown_and_internal_columns_reach_nothing(read):
    found = read(
        "Name,Unit cost,Price (wholesale),Supplier colour,Notes,Vendor,Batch size,Zone,"
        "Frame material,Weight (kg),Organic,Vegan\n"
        "Bike,xa1,xb1,xc1,xd1,xe1,xf1,xg1,Steel,9,yes,no\n"
    )
    bike = found["Bike"]
    assert bike.details == {"Frame material": "Steel", "Weight": "9 kg"}
    assert (list(bike.features), bike.price) == (["Organic"], None)
    assert not any(f"x{letter}1" in found.everything for letter in "abcdefg")
    assert len(found.notes["ignored_columns"]) == 7


@pytest.mark.parametrize(
    ("column", "value"),
    [
        ("Status", "Draft"),
        ("Status", "discontinued"),
        ("Visible", "FALSE"),
        ("Active", "0"),
        ("Hidden", "x"),
        ("Archived", "yes"),
        ("Statut", "brouillon"),
    ],
)
def test_hidden_rows_are_left_out(read, column, value):
    found = read(f"Name,Published,{column}\nMug,yes,\nCup,yes,{value}\n")
    assert found.titles == ["Mug"]
    assert sum(found.notes["left_out"].values()) == 1


def test_sold_is_a_mark_or_a_count_of_sales(read):
    found = read("Name,Sold\nPrint,1\nPainting,x\n")
    assert [product.variants[0].in_stock for product in found.products] == [True, False]


def test_an_unknown_status_is_reported(read):
    assert "row 2, column \"Status\" ('ask Jo')" in read("Name,Status\nMug,ask Jo\n").warnings


def test_the_owner_can_map_and_unmap_columns(read):
    columns = {"title": "wat", "price": "Hoeveel", "details.Glaze": "X", "size": "Y", "brand": ""}
    found = read("Lijst\nWat;Hoeveel;X;Y;Brand\nMok;4,20;Matt;L;Zorbco\n", columns=columns)
    assert found.offers("Mok") == {"L": (4.2, True)}
    assert (found["Mok"].details, found["Mok"].brand) == ({"Glaze": "Matt"}, "")
    assert found.notes["columns"]["title"] == "Wat"


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ({}, "--map title=COLUMN; the columns are: Wat, Hoeveel"),
        ({"title": "What"}, 'no column "What"'),
        ({"titel": "Wat"}, 'cannot map "titel"'),
    ],
)
def test_a_missing_or_wrong_mapping_says_what_to_do(read, columns, message):
    with pytest.raises(FileError, match=message):
        read("Wat,Hoeveel\nMok,4\n", columns=columns)


def test_links_are_web_addresses_or_nothing(read):
    found = read(
        "Name,Link,Image\nA,/p/a,img/a b.jpg\nB,javascript:alert(1)//x.y,data:x.png\n"
        'C,"https://x.example/c""><b",yes\n',
        url="https://shop.example",
    )
    assert [(each.url, each.image) for each in found.products] == [
        ("https://shop.example/p/a", "https://shop.example/img/a%20b.jpg"),
        ("", ""),
        ("https://x.example/c%22%3E%3Cb", ""),
    ]


def test_nested_json(read):
    tee = {
        "title": "Tee",
        "price": {"amount": 12.125, "currency": "KWD"},
        "rating": {"rate": 3.9, "count": 120},
        "attributes": {"material": "Cotton", "margin": "xa1"},
        "supplier": {"name": "xb1", "color": "xc1"},
        "variants": [{"size": "S", "stock": 0}, {"size": "M", "price": 14}],
    }
    tea = {"title": "Tea", "variants": [{"name": "Tin", "price": 3}, {"name": "Bag", "price": 2}]}
    found = read(json.dumps({"data": {"items": [tee, tea]}}), "shop.json")
    assert found.offers("Tee") == {"S": (12.125, False), "M": (14, True)}
    assert found.offers("Tea") == {"Tin": (3, True), "Bag": (2, True)}
    assert (found["Tee"].rating, found["Tee"].rating_count) == (3.9, 120)
    assert found["Tee"].details == {"Material": "Cotton"}
    assert not any(secret in found.everything for secret in ("xa1", "xb1", "xc1"))


def test_json_lines(read):
    found = read('{"name": "Mug", "price": 1.234}\n\n{"name": "Cup"}\n', "shop.jsonl")
    assert (found.titles, found.prices) == (["Mug", "Cup"], [1.234, None])
