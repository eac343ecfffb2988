from urllib.parse import quote

import pytest
from prometheus_client.parser import text_string_to_metric_families

from copilot_serve import schema
from shopping_copilot import Store


def ids(reply):
    return [product["id"] for product in reply["products"]]


def test_replies_are_the_engines_own(server, small_catalog):
    direct = Store(small_catalog, settings={"page_size": 3}).start()
    conversation = server.start()
    for text in ("a t-shirt", "for men, under $16", "not black"):
        assert server.say(conversation, text) == direct.send(text).to_dict()


def test_replies_have_the_documented_shapes(server):
    conversation = server.start()
    replies = [
        (schema.Reply, server.say(conversation, "a cotton t-shirt under $20")),
        (schema.Conversation, server.http.get(conversation).json()),
        (schema.Shop, server.http.get("/v1/shop").json()),
        (schema.Health, server.health()),
        (schema.Error, server.http.get("/v1/conversations/unknown").json()),
    ]
    for shape, reply in replies:
        assert shape.model_validate(reply).model_dump() == reply


def test_reading_gives_the_history_and_the_current_page(server):
    conversation = server.start()
    first = server.say(conversation, "a t-shirt")
    second = server.say(conversation, "under $16")
    read = server.http.get(conversation).json()
    assert read.pop("turns") == [
        {"action": "message", "text": "a t-shirt", "message": first["message"]},
        {"action": "message", "text": "under $16", "message": second["message"]},
    ]
    assert conversation.endswith(read.pop("id"))
    assert read == second


def test_next_page_shows_other_products(server):
    conversation = server.start()
    first = server.say(conversation, "t-shirt")
    assert first["has_more"]
    second = server.http.post(f"{conversation}/more").json()
    assert ids(second)
    assert not set(ids(first)) & set(ids(second))
    assert ids(server.http.get(conversation).json()) == ids(second)


def test_removing_a_constraint_widens_the_choice(server):
    conversation = server.start()
    narrow = server.say(conversation, "a jacket under $50")
    [budget] = [each for each in narrow["constraints"] if "50" in each["label"]]
    path = f"{conversation}/constraints/{quote(budget['id'], safe='')}"
    wide = server.http.delete(path).json()
    assert "jacket-dear" in set(ids(wide)) - set(ids(narrow))
    assert budget not in wide["constraints"]
    assert server.http.delete(path).json()["error"] == "unknown_constraint"


def test_search_needs_no_conversation(server):
    assert ids(server.search("red t-shirt"))[0] == "tee-red"


@pytest.mark.parametrize(
    ("method", "tail"),
    [
        ("GET", ""),
        ("DELETE", ""),
        ("POST", "/messages"),
        ("POST", "/more"),
        ("DELETE", "/constraints/any"),
    ],
)
def test_a_deleted_conversation_is_unknown(server, method, tail):
    conversation = server.start()
    assert server.http.delete(conversation).status_code == 204
    response = server.http.request(method, conversation + tail, json={"text": "watch"})
    assert (response.status_code, response.json()["error"]) == (404, "unknown_conversation")


def test_the_docs_describe_the_api_and_load_nothing_from_elsewhere(server):
    paths = server.http.get("/openapi.json").json()["paths"]
    assert {"/v1/conversations/{id}/messages", "/v1/search", "/healthz"} <= paths.keys()
    page = server.http.get("/docs").text
    assert "swagger-ui" in page
    assert "://" not in page


def test_the_demo_store_is_the_default(serve):
    demo = serve(catalog=None)
    assert demo.health()["catalog"]["products"] > 1000
    assert demo.search("hiking boots")["products"][0]["kind"] == "Hiking Boots"


def test_metrics_add_up_over_the_workers(serve):
    server = serve("--workers", 2)
    conversation = server.start()
    for _ in range(12):
        server.say(conversation, "watch")
    text = server.http.get("/metrics").text
    samples = {
        (sample.name, *sample.labels.values()): sample.value
        for family in text_string_to_metric_families(text)
        for sample in family.samples
    }
    assert samples["copilot_requests_total", "send_message", "200"] == 12
    assert samples["copilot_request_seconds_count", "send_message"] == 12
    assert samples[("copilot_catalog_products",)] == 20
    assert conversation.rpartition("/")[2] not in text


def test_a_path_prefix_reaches_the_docs_and_spares_no_guard(serve):
    server = serve("--root-path", "/copilot/", "--rate-limit", 1)
    assert "/copilot/openapi.json" in server.http.get("/docs").text
    assert server.http.get("/static/chat.js").status_code == 200
    assert [server.http.get("/v1/shop").status_code for _ in range(2)] == [200, 429]
