import pytest

EXPORT = """\
ID,Type,SKU,Name,Published,Visibility in catalog,Date sale price ends,In stock?,Stock,\
Backorders allowed?,Sale price,Regular price,Categories,Parent,Purchase note,Weight (kg),\
Attribute 1 name,Attribute 1 value(s),Attribute 1 visible,Attribute 2 name,Attribute 2 value(s),\
Attribute 2 visible
11,variation,tee-red,Tee - Red,1,visible,,1,,0,15,20,,tee,,,Color,Red,,Size,,
10,variable,tee,Tee,1,visible,,1,,0,,,"Sale, Clothing > Tees",,,2,Color,"Red, Blue",1,Size,"S, M",1
12,variation,,Tee - Blue,1,visible,,0,0,0,,22,,id:10,,,Color,Blue,,Size,M,
13,variation,,Tee - Blue,0,visible,,1,,0,,1,,tee,,,Color,Blue,,Size,S,
20,simple,mug,Mug,1,visible,2001-01-01 0:00:00,backorder,0,1,4,8,Home,,Thanks,,Material,\
"Clay, Glass",1,Aisle,B7,0
30,simple,cap,Cap,1,hidden,,1,,0,,9,,,,,,,,,,
40,variable,bag,Bag,'-1,visible,,1,,0,,,,,,,Color,Red,1,,,
41,variation,,Bag - Red,1,visible,,1,,0,,30,,bag,,,Color,Red,,,,
51,variation,,Lost - Red,1,visible,,1,,0,,30,,id:50,,,Color,Red,,,,
"""


@pytest.fixture
def shop(read):
    return read(EXPORT, url="https://shop.example")


def test_variations_join_their_parent_wherever_they_stand(shop):
    assert shop.titles == ["Tee", "Mug"]
    assert list(shop["Tee"].categories) == ["Clothing", "Tees"]
    assert shop["Tee"].url == "https://shop.example/?p=10"


def test_a_blank_option_means_any_that_the_product_lists(shop):
    assert shop.offers("Tee") == {"Red S": (15, True), "Red M": (15, True), "Blue M": (22, False)}


def test_an_ended_sale_does_not_count_and_a_backorder_can_be_bought(shop):
    assert shop.offers("Mug") == {"": (8, True)}


def test_only_visible_attributes_are_details(shop):
    assert shop["Mug"].details == {"Material": ["Clay", "Glass"]}
    assert shop["Tee"].details == {}
    assert "Thanks" not in shop.everything


def test_every_row_that_is_left_out_is_counted(shop):
    assert shop.notes["left_out"] == {
        "hidden": 1,
        "draft": 1,
        "variant: not published": 1,
        "a variant whose product is not in the file": 1,
    }
    assert 'row 10, column "Parent"' in shop.warnings


def test_an_export_in_german(read):
    found = read(
        "ID,Typ,Name,Veröffentlicht,Vorrätig?,Angebotspreis,Regulärer Preis,"
        "Übergeordnetes Produkt,Attribut 1 Name,Attribut 1 Wert(e)\n"
        '1,variable,Hemd,1,1,,,,Größe,"S, M"\n'
        '2,variation,Hemd - S,1,1,"9,90","19,90",id:1,Größe,S\n'
    )
    assert found["Hemd"].variants[0].options == {"Size": "S"}
    assert found.prices == [9.9]
