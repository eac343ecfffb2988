from concurrent.futures import ThreadPoolExecutor

import pytest

UMBRELLA = {"parent_asin": "umbrella", "title": "Folding Umbrella", "categories": ["Umbrellas"]}


def ids(reply):
    return [product["id"] for product in reply["products"]]


def product_count(server):
    return server.health()["catalog"]["products"]


def test_every_worker_follows_a_change_with_no_failed_request(
    serve, rows, write_catalog, eventually
):
    server = serve("--workers", 2, catalog=write_catalog(rows))
    conversation = server.start()
    write_catalog([*rows, UMBRELLA])

    def all_find_it():
        with ThreadPoolExecutor(4) as pool:
            return all(
                "umbrella" in ids(reply) for reply in pool.map(server.search, 20 * ["umbrella"])
            )

    eventually(all_find_it)
    assert server.said(conversation) == []
    assert server.output.count("catalog changed: 21 products") == 1


def test_an_open_conversation_never_shows_a_removed_product(serve, rows, write_catalog, eventually):
    server = serve(catalog=write_catalog(rows))
    conversation = server.start()
    before = server.say(conversation, "a t-shirt under $17", key="first")
    removed = ids(before)[0]

    write_catalog([row for row in reversed(rows) if row["parent_asin"] != removed])
    eventually(lambda: product_count(server) == 19)
    for reply in (
        server.http.get(conversation).json(),
        server.say(conversation, "a t-shirt under $17", key="first"),
        server.say(conversation, "cotton"),
    ):
        assert ids(reply)
        assert removed not in ids(reply)
        assert all(product["price"] <= 17 for product in reply["products"])


DAMAGE = {
    "broken JSON": lambda file: file.write_text(file.read_text()[:-40]),
    "shrank from 20 products to 10": lambda file: file.write_text(
        "".join(file.read_text().splitlines(keepends=True)[:10])
    ),
    "holds no products": lambda file: file.write_text(""),
    "No such file": lambda file: file.unlink(),
}


def test_a_bad_file_is_reported_while_the_old_one_serves(serve, rows, write_catalog, eventually):
    file = write_catalog(rows)
    server = serve(catalog=file)
    answer = server.search("jacket")
    for cause, damage in DAMAGE.items():
        damage(file)
        eventually(lambda cause=cause: cause in (server.health()["catalog"]["problem"] or ""))
        assert server.health()["status"] == "stale"
        assert cause in server.output
        assert "copilot_catalog_stale 1.0" in server.http.get("/metrics").text
        assert server.search("jacket") == answer

    write_catalog([*rows, UMBRELLA])
    eventually(lambda: product_count(server) == 21)
    assert server.health()["status"] == "ok"


def test_the_old_index_is_let_go(serve, rows, write_catalog, eventually):
    server = serve(catalog=write_catalog(rows))
    server.search("jacket")
    write_catalog([*rows, UMBRELLA])
    eventually(lambda: product_count(server) == 21)
    maps = server.process.memory_maps
    assert eventually(lambda: sum(".index" in each.path for each in maps()) == 1)


def test_the_owner_can_allow_a_much_smaller_catalog(serve, rows, write_catalog, eventually):
    server = serve("--max-shrink", 100, catalog=write_catalog(rows))
    assert product_count(server) == 20
    write_catalog(rows[:1])
    assert eventually(lambda: product_count(server) == 1)


# It finds products by a position worked out beforehand, as a plugin with artefacts does.
FAVORITE_PLUGIN = """
from shopping_copilot import CopilotError

class Toy:
    @hookimpl
    def copilot_prepare(self, catalog):
        self.favorite = catalog.position("tee-red")
        if self.favorite is None:
            raise CopilotError("the favorite is gone")

    @hookimpl
    def copilot_score(self, turn):
        return {self.favorite: 50.0}
"""


@pytest.fixture
def server_with_plugin(serve, toy_plugin, rows, write_catalog):
    server = serve(catalog=write_catalog(rows), **toy_plugin(FAVORITE_PLUGIN))
    assert ids(server.search("t-shirt"))[0] == "tee-red"
    return server


def test_plugins_follow_the_change(server_with_plugin, rows, write_catalog, eventually):
    write_catalog([UMBRELLA, *rows])
    eventually(lambda: product_count(server_with_plugin) == 21)
    assert ids(server_with_plugin.search("t-shirt"))[0] == "tee-red"


def test_a_change_that_a_plugin_cannot_follow_is_refused(
    server_with_plugin, rows, write_catalog, eventually
):
    write_catalog([row for row in rows if row["parent_asin"] != "tee-red"])
    problem = eventually(lambda: server_with_plugin.health()["catalog"]["problem"])
    assert problem == "the favorite is gone"
    assert product_count(server_with_plugin) == 20


# Each reading runs out within a second, until the test says that the sale is over.
SALE_READER = """
import time
from shopping_copilot import Product
from shopping_copilot.engine.catalog import Catalog

class Toy:
    @hookimpl
    def copilot_read(self, path):
        if path.with_suffix(".over").exists():
            return Catalog.of([Product("mug", "Mug", price=9)], {})
        return Catalog.of([Product("mug", "Mug", price=5)], {"expires": time.time() + 1})
"""


def test_the_end_of_a_sale_is_a_change(serve, toy_plugin, tmp_path, eventually):
    file = tmp_path / "catalog.toy"
    file.write_text("mug")
    server = serve(catalog=file, **toy_plugin(SALE_READER, "readers"))
    assert server.search("mug")["products"][0]["price"] == 5
    file.with_suffix(".over").touch()
    assert eventually(lambda: server.search("mug")["products"][0]["price"] == 9)
