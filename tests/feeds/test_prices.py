from datetime import date, datetime, timedelta

import pytest

from shopping_copilot.engine.errors import FileError


def table(*prices, header="Price"):
    return "\n".join([f"Name;{header}", *(f"Item {n};{price}" for n, price in enumerate(prices))])


@pytest.mark.parametrize(
    ("cell", "price", "currency"),
    [
        ("4,20", 4.2, ""),
        ("4,2 €", 4.2, "EUR"),
        ("4€20", 4.2, "EUR"),
        ("1.234,50", 1234.5, ""),
        ("1\u202f234,50 zł", 1234.5, "PLN"),
        ("CHF 1'234.50", 1234.5, "CHF"),
        ("$1,299", 1299, "USD"),
        ("Rs. 1,23,456", 123456, "INR"),
        ("12.500 KWD", 12.5, "KWD"),
        ("0.125", 0.125, ""),
        ("12,-", 12, ""),
        ("from £5", 5, "GBP"),
        ("5 - 10", 5, ""),
        ("1.2E+03", 1200, ""),
        ("free", 0, ""),
        ("n/a", None, ""),
    ],
)
def test_prices_as_people_write_them(read, cell, price, currency):
    found = read(table(cell))
    assert (found.prices, found.products[0].currency) == ([price], currency)
    assert (found.warnings, found.products[0].details) == ("", {})


@pytest.mark.parametrize("cell", ["-5", "2 for 5", "1.2.3", "#DIV/0!", "50p", "20%", "ask us"])
def test_what_is_not_a_price_is_reported_and_never_guessed(read, capsys, cell):
    assert read(table(cell)).prices == [None]
    assert f"row 2, column \"Price\" ('{cell}'): not a price" in capsys.readouterr().err


def test_other_prices_settle_an_ambiguous_one(read):
    assert read(table("1.250", "4,20")).prices == [1250, 4.2]
    assert read(table("1.250", "4.20")).prices == [1.25, 4.2]
    assert read(table("1,250", "4.20")).prices == [1250, 4.2]


def test_an_ambiguous_price_stops_the_reading_until_a_currency_settles_it(read):
    with pytest.raises(FileError, match=r'row 3, column "Price": .* could be 1.25 or 1250'):
        read(table("4", "1.250"))
    assert read(table("4", "1.250"), currency="EUR").prices == [4, 1250]


@pytest.mark.parametrize("text", ["Name,Price\nMug,4,20\n", "Name,Price,Notes\nMug,4,20,\n"])
def test_an_unquoted_decimal_comma_is_not_read_as_a_whole_number(read, text):
    found = read(text + "Cup,3\n")
    assert found.titles == ["Cup"]
    assert "row 2: has more cells than the header" in found.warnings


def test_the_currency_comes_from_the_file_before_the_shop(read):
    assert read(table("4", header="Price (€)"), currency="USD").products[0].currency == "EUR"
    assert read(table("$4"), currency="AUD").products[0].currency == "AUD"


def test_a_price_by_weight_says_so(read):
    assert read("Nom;Prix;Unité\nTomme;15,15;€/kg\n")["Tomme"].details == {"Price per": "kg"}
    assert read("Name;Price per kg\nTomme;15\n")["Tomme"].details == {"Price per": "kg"}


def test_a_sale_counts_between_its_dates(read):
    rows = [
        "9;5;;",
        "9;0;;",
        "9;5;2999-01-01;",
        "9;5;;31/12/2001",
        "9;5;1/2/2001;1/2/2999",
        "9;5;;soon",
    ]
    found = read(table(*rows, header="Price;Sale price;Sale start;Sale end"))
    assert found.prices == [5, 9, 9, 9, 5, 9]
    assert "row 7" in found.warnings


def test_the_reading_expires_when_a_sale_is_over(read):
    last_day = date.today() + timedelta(days=10)
    found = read(table(f"9;5;{last_day}", "9;5;9999-12-31", header="Price;Sale price;Sale end"))
    assert datetime.fromtimestamp(found.notes["expires"]).date() == last_day + timedelta(days=1)
    assert "expires" not in read(table("9")).notes
