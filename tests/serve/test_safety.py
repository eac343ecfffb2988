"""What the service refuses, and what it keeps to itself."""

import json

import pytest

SHOP = "https://shop.example"
JSON = {"Content-Type": "application/json"}


def test_it_listens_on_loopback_only(server):
    sockets = [each for each in server.process.net_connections() if each.status == "LISTEN"]
    assert [each.laddr.ip for each in sockets] == ["127.0.0.1"]


def test_ids_are_long_and_unrelated(server):
    ids = [server.start().rpartition("/")[2] for _ in range(20)]
    assert all(len(each) >= 22 for each in ids)
    assert len({each[:8] for each in ids}) == 20


def test_other_sites_are_refused_by_default(server):
    response = server.http.post("/v1/conversations", headers={"Origin": SHOP})
    assert (response.status_code, response.json()["error"]) == (403, "origin_not_allowed")
    assert "access-control-allow-origin" not in response.headers


def test_its_own_page_is_not_another_site(server):
    direct = {"Origin": server.url}
    proxied = {"Origin": SHOP, "Sec-Fetch-Site": "same-origin"}
    for headers in (direct, proxied):
        assert server.http.post("/v1/conversations", headers=headers).status_code == 201


def test_a_named_site_can_read_replies_and_refusals(serve):
    server = serve("--allow-origin", "HTTPS://Shop.Example:443/", "--rate-limit", 1)
    for status in (201, 429):
        response = server.http.post("/v1/conversations", headers={"Origin": SHOP})
        assert response.status_code == status
        assert response.headers["access-control-allow-origin"] == SHOP
    lookalike = {"Origin": f"{SHOP}.example"}
    assert server.http.post("/v1/conversations", headers=lookalike).status_code == 403


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"{",
        b"[]",
        b"{}",
        b'{"text": 7}',
        b'{"text": NaN}',
        b'{"text": "  "}',
        b'{"text": "\\ud83d"}',
        json.dumps({"text": "x" * 4001}).encode(),
    ],
    ids=lambda body: repr(body[:20]),
)
def test_a_malformed_message_is_422_and_is_not_stored(server, body):
    conversation = server.start()
    response = server.http.post(f"{conversation}/messages", content=body, headers=JSON)
    assert (response.status_code, response.json()["error"]) == (422, "invalid_request")
    assert len(response.content) < 200
    assert server.said(conversation) == []


def test_the_longest_message_fits_however_it_is_spelled(server):
    body = json.dumps({"text": "\N{SOCKS}" * 4000})
    assert server.http.post("/v1/search", content=body, headers=JSON).status_code == 200


def test_a_large_body_is_413_with_or_without_a_length(server):
    body = json.dumps({"text": "watch", "padding": "x" * 70_000}).encode()
    for content in (body, iter([body])):
        assert server.http.post("/v1/search", content=content, headers=JSON).status_code == 413
    assert server.health()
    assert "ERROR" not in server.output


def test_a_body_that_is_not_marked_as_json_gets_advice(server):
    response = server.http.post("/v1/search", content='{"text": "watch"}')
    assert response.status_code == 422
    assert "Content-Type" in response.json()["detail"]


def statuses(server, *addresses):
    claims = [{"X-Forwarded-For": address} for address in addresses]
    return [server.http.get("/v1/shop", headers=claim).status_code for claim in claims]


def test_too_many_requests_are_429_whoever_the_client_claims_to_be(serve):
    server = serve("--rate-limit", 2)
    assert statuses(server, "192.0.2.1", "192.0.2.2", "192.0.2.3") == [200, 200, 429]
    assert 0 < int(server.http.get("/v1/shop").headers["Retry-After"]) <= 60
    assert server.health()["status"] == "ok"


def test_behind_a_trusted_proxy_each_shopper_has_a_limit(serve):
    server = serve("--rate-limit", 1, "--trust-proxy", "127.0.0.1")
    assert statuses(server, "192.0.2.1", "192.0.2.2", "192.0.2.1") == [200, 200, 429]
    assert statuses(server, "2001:db8::1", "2001:db8::2", "2001:db8:1::1") == [200, 429, 200]


def test_only_web_links_get_through(serve, write_catalog):
    variant = {"options": {"Size": "M"}, "url": " javascript:go()", "image": "file:///a.png"}
    rows = [
        {"title": "Plain Mug", "url": f"{SHOP}/mug", "image": "HTTP://shop.example/mug.png"},
        {"title": "Odd Mug \ud83d", "url": "javascript:go()", "image": "data:text/html,x"},
        {"title": "Sized Mug", "variants": [variant]},
    ]
    reply = serve(catalog=write_catalog(rows)).search("mug")
    assert {each["title"]: (each["url"], each["image"]) for each in reply["products"]} == {
        "Plain Mug": (rows[0]["url"], rows[0]["image"]),
        "Odd Mug ?": ("", ""),
        "Sized Mug": ("", ""),
    }
    assert "javascript" not in json.dumps(reply)


# It quotes the shopper in a failure of its own, and in one that it plants in the engine.
FAILING_PLUGIN = """
from shopping_copilot import Conversation

def fail(conversation):
    raise RuntimeError(conversation.save())

class Toy:
    @hookimpl
    def copilot_prepare(self):
        Conversation.more = fail

    @hookimpl
    def copilot_score(self, turn):
        raise ValueError(turn.message)
"""


def test_failures_show_no_traceback_and_log_no_shopper_text(serve, toy_plugin):
    server = serve(**toy_plugin(FAILING_PLUGIN))
    conversation = server.start()
    assert server.say(conversation, "watch for zebedee")["products"]
    assert server.post(conversation, "zebedee " * 600).status_code == 422
    response = server.http.post(f"{conversation}/more")

    assert response.status_code == 500
    assert response.json() == {
        "error": "internal_error",
        "detail": "Something went wrong on our side.",
    }
    assert 'copilot_faults_total{part="toy"} 1.0' in server.http.get("/metrics").text
    assert "ValueError" in server.output
    assert "RuntimeError" in server.output
    assert "zebedee" not in server.output
    assert conversation.rpartition("/")[2] not in server.output
