import pytest

ITEMS = [
    {"id": "1", "title": "Tee - Red - S", "size": "S", "availability": "out_of_stock"},
    {"id": "2", "title": "Tee - Red - M", "size": "M", "sale_price": "15.00 GBP"},
    {
        "id": "3",
        "title": "Tee - Red - L",
        "size": "L",
        "availability": "preorder",
        "sale_price": "5.00 GBP",
        "sale_price_effective_date": "2001-01-01T00:00Z/2002-01-01T00:00Z",
    },
]
SHARED = {
    "item_group_id": "tee",
    "price": "20.00 GBP",
    "color": "Red",
    "gender": "male",
    "age_group": "kids",
    "availability": "in stock",
    "product_type": "Home > Tops > Tees",
    "link": "https://shop.example/tee",
    "cost_of_goods_sold": "3.21 GBP",
    "custom_label_0": "lowmargin",
    "sale_price": "",
    "sale_price_effective_date": "",
}
ROWS = [SHARED | item for item in ITEMS]


def as_tsv(prefix=""):
    lines = [[prefix + name for name in ROWS[0]], *([row[key] for key in ROWS[0]] for row in ROWS)]
    return "\n".join(map("\t".join, lines))


def as_xml(root, item):
    shipping = "<g:shipping><g:country>GB</g:country><g:price>1.00 GBP</g:price></g:shipping>"
    cells = ("".join(f"<g:{key}>{text}</g:{key}>" for key, text in row.items()) for row in ROWS)
    items = "".join(f"<{item}>{shipping}{each}</{item}>" for each in cells)
    return f'<{root} xmlns:g="http://base.google.com/ns/1.0"><title>Shop</title>{items}</{root}>'


@pytest.mark.parametrize(
    ("content", "name"),
    [
        (as_tsv(), "feed.tsv"),
        (as_tsv("g:"), "feed.txt"),
        (as_xml("rss", "item"), "feed.xml"),
        (as_xml("feed", "entry"), "feed.xml"),
    ],
    ids=["tsv", "prefixed tsv", "rss", "atom"],
)
def test_items_of_a_group_are_one_product(read, content, name):
    found = read(content, name)
    assert found.notes["format"] == "Google Merchant feed"
    assert found.offers("Tee") == {"Red S": (20, False), "Red M": (15, True), "Red L": (20, True)}
    tee = found["Tee"]
    assert (tee.id, tee.currency, tee.url) == ("tee", "GBP", "https://shop.example/tee")
    assert (list(tee.categories), tee.details) == (["Tops", "Tees"], {"Gender": "Boys"})
    assert "3.21" not in found.everything
    assert "lowmargin" not in found.everything


def test_a_feed_with_tabs_need_not_quote(read):
    found = read('id\ttitle\tprice\n1\t"Best" 12" pan\t5 USD\n', "feed.tsv")
    assert found.titles == ['"Best" 12" pan']
