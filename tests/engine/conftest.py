import pytest

from shopping_copilot import Store


def product(product_id, title, kind, *features, **fields):
    return {
        "parent_asin": product_id,
        "title": title,
        "categories": kind.split(" > ") if kind else [],
        "features": list(features),
        **fields,
    }


def variant(size, color, price, in_stock=True, sku=""):
    options = {"Size": size, "Colour": color}
    return {"options": options, "price": price, "in_stock": in_stock, "sku": sku}


BOUTIQUE = [
    product(
        "trail",
        "Trail Boot",
        "Shoes > Boots",
        "Waterproof suede",
        "Sold in packs of one pair",
        price=40,
        url="https://shop.example/trail",
        variants=[
            variant("38", "Navy", 70, sku="TB-38-NV"),
            variant("39", "Navy", 40),
            variant("38", "Red", 45, in_stock=False),
        ],
    ),
    product(
        "city",
        "City Boot",
        "Shoes > Boots",
        "Smooth leather",
        price=45,
        variants=[variant("EU 38", "Black", 45), variant("EU 40", "Red", 45)],
    ),
    product(
        "gone", "Desert Boot", "Shoes > Boots", price=20, variants=[variant("38", "Tan", 20, False)]
    ),
    product(
        "tee",
        "Pocket Tee",
        "Tops > T-Shirts",
        "Organic cotton. Also available in black",
        price=15,
        variants=[variant("X Large", "White", 15), variant("S", "Olive", 12)],
    ),
    product("watch", "Field Watch", "Watches > Wrist Watches", "Canvas band", price=90),
    product("band", "Leather Watch Band", "Watches > Watch Bands", "Fits 20 mm lugs", price=12),
    product("hoops", "Hoop Earrings", "Jewelry > Earrings", "Lead and nickel free"),
    product("studs", "Stud Earrings", "Jewelry > Earrings", "Nickel alloy", rating_number=900),
    product("pjs", "Flannel Pajamas", "Sleepwear > Pajamas", price=30),
    product("cap-boy", "Boys' Baseball Cap", "Hats > Caps", price=9, average_rating=4.9),
    product("cap-woman", "Women's Baseball Cap", "Hats > Caps", price=19, average_rating=3.1),
    product("cap-any", "Plain Cap", "Hats > Caps", price=14, rating_number=50),
]


@pytest.fixture
def boutique_rows():
    return list(BOUTIQUE)


@pytest.fixture
def boutique(write_catalog):
    return Store(write_catalog(BOUTIQUE))


@pytest.fixture(scope="session")
def small_store(small_catalog):
    return Store(small_catalog)


@pytest.fixture(scope="session")
def talk():
    """Sends messages in one conversation, and gives the last reply."""

    def send(store, *messages):
        conversation = store.start()
        return [conversation.send(message) for message in messages][-1]

    return send


@pytest.fixture(scope="session")
def shown(talk):
    """The ids on the page after some messages."""
    return lambda store, *messages: [each.product.id for each in talk(store, *messages).products]
