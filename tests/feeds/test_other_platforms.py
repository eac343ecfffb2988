import json


def test_wix(read):
    found = read(
        "handleId,fieldType,name,productImageUrl,price,surcharge,visible,discountMode,"
        "discountValue,inventory,productOptionName1,productOptionDescription1\n"
        "p1,Product,Wool Jumper,a.jpg;b.jpg,70,,true,PERCENT,10,,Color,#fff:White;#000:Ink\n"
        "p1,Variant,,,,-10,true,,,4,,#fff:White\n"
        "p1,Variant,,,,10,true,,,OutOfStock,,Ink\n"
        "p2,Product,Scarf,,5,,true,,,InStock,Size,S;M\n"
        "p3,Product,Hat,,5,,false,,,,,\n",
        url="https://shop.example",
    )
    assert found.titles == ["Wool Jumper", "Scarf"]
    assert found.offers("Wool Jumper") == {"White": (54, True), "Ink": (72, False)}
    assert found.offers("Scarf") == {"S": (5, True), "M": (5, True)}
    assert found["Wool Jumper"].url == "https://shop.example/product-page/wool-jumper"
    assert found["Wool Jumper"].image == "https://static.wixstatic.com/media/a.jpg"


def test_squarespace(read):
    found = read(
        "Product ID [Non Editable],Product Page,Product URL,Title,Option Name 1,Option Value 1,"
        "Price,Sale Price,On Sale,Stock,Categories,Visible\n"
        "a,shop,pickles,Pickles,Flavour,Beet,9.00,5.00,No,0,/pantry/pickled-veg,Yes\n"
        ",,,,Flavour,Carrot,9.00,7.00,Yes,Unlimited,,\n",
        url="https://shop.example",
    )
    assert found.offers("Pickles") == {"Beet": (9, False), "Carrot": (7, True)}
    assert list(found["Pickles"].categories) == ["Pantry", "Pickled veg"]
    assert found["Pickles"].url == "https://shop.example/shop/p/pickles"


def test_bigcommerce(read):
    found = read(
        "Item,Name,SKU,Options,Inventory Tracking,Current Stock,Price,Sale Price,Categories,"
        "Image URL (Import)\n"
        "Product,Tee,T,,variant,0,30,0,18;24,\n"
        "Variant,,TS,Type=Radio|Name=Size|Value=SType=Swatch|Name=Color|Value=Red[#c00],,4,,,,\n"
        "Variant,,TM,Type=Radio|Name=Size|Value=MType=Swatch|Name=Color|Value=Red[#c00],,0,32,,,\n"
        "Image,,,,,,,,,https://cdn.example/tee.jpg\n"
        "Product,Zine,Z,,none,0,8,,,\n"
    )
    assert found.offers("Tee") == {"Red S": (30, True), "Red M": (32, False)}
    assert found.offers("Zine") == {"": (8, True)}
    assert (found["Tee"].image, list(found["Tee"].categories)) == (
        "https://cdn.example/tee.jpg",
        [],
    )


def test_bigcommerce_bulk_edit_says_that_price_rules_are_not_read(read):
    found = read(
        "Item Type,Product Name,Product Code/SKU,Price,Track Inventory,Current Stock Level\n"
        "Product,Tee,T,30,by option,0\n"
        'SKU,"[RB]Size=S,[CS]Color=Red:#f00",TS,,,3\n'
        "Rule,,TS,[ADD]5,,\n"
    )
    assert found.offers("Tee") == {"Red S": (30, True)}
    assert "row 4" in found.warnings


def test_etsy(read):
    found = read(
        "TITLE,PRICE,CURRENCY_CODE,QUANTITY,MATERIALS,IMAGE1,VARIATION 1 NAME,VARIATION 1 VALUES\n"
        'Mug,24,CAD,7,"clay,glaze",https://cdn.example/1.jpg,Primary color,"Blue,Green"\n'
    )
    assert found.offers("Mug") == {"Blue": (24, True), "Green": (24, True)}
    assert (found["Mug"].currency, found["Mug"].details) == ("CAD", {"Material": ["clay", "glaze"]})


def test_prestashop(read):
    found = read(
        "Product ID;Active (0/1);Name *;Price tax included;Wholesale price;Discount percent;"
        "Discount to (yyyy-mm-dd);Supplier;Quantity;Feature(Name:Value:Position)\n"
        "1;1;Lamp;100;61.5;20;2999-01-01;Zorbco;3;Bulb:E27:1,Cord:2 m:2\n"
        "2;1;Vase;50;20;20;2001-01-01;Zorbco;0;\n"
        "3;0;Rug;10;5;;;Zorbco;3;\n"
    )
    assert (found.titles, found.prices) == (["Lamp", "Vase"], [80, 50])
    assert found["Lamp"].details == {"Bulb": "E27", "Cord": "2 m"}
    assert "Zorbco" not in found.everything
    assert "61.5" not in found.everything


def test_woocommerce_json(read):
    product = {"name": "Tee", "permalink": "https://shop.example/tee", "type": "variable"}
    product |= {"price": "18", "regular_price": "", "parent_id": 0, "stock_status": "instock"}
    product |= {"attributes": [{"name": "Size", "options": ["S", "M"]}]}
    found = read(json.dumps([product, product | {"name": "Top"}]), "products.json")
    assert found.offers("Top") == {"S": (18, True), "M": (18, True)}
