"""Conversations are kept, shared and counted rightly, in SQLite and in Redis."""

import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psutil


def test_a_conversation_survives_a_killed_server(serve, store):
    first = serve("--store", store)
    conversation = first.start()
    first.say(conversation, "a jacket")
    first.say(conversation, "under $50", key="second")
    first.kill()

    second = serve("--store", store)
    second.say(conversation, "under $50", key="second")
    reply = second.say(conversation, "waterproof")
    assert second.said(conversation) == ["a jacket", "under $50", "waterproof"]
    assert reply["products"][0]["id"] == "jacket-cheap"
    assert all(product["price"] <= 50 for product in reply["products"])


def test_two_servers_share_a_conversation_and_lose_no_message(serve, store):
    servers = [serve("--store", store) for _ in range(2)]
    assert all(server.health() for server in servers)
    conversation = servers[0].start()
    texts = [f"watch under ${limit}" for limit in range(20, 44)]
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda n: servers[n % 2].say(conversation, texts[n]), range(len(texts))))
        # The same message, retried on both servers at once.
        list(pool.map(lambda n: servers[n % 2].say(conversation, "wool", "once"), range(8)))
    assert sorted(servers[1].said(conversation)) == [*texts, "wool"]


def test_a_conversation_expires(serve, store, eventually):
    server = serve("--store", store, "--expire", "0.2s")
    conversation = server.start()
    assert eventually(lambda: server.http.get(conversation).status_code == 404)
    assert server.post(conversation, "watch").status_code == 404


def test_expired_conversations_leave_the_file(serve, tmp_path, eventually):
    file = tmp_path / "conversations.db"
    server = serve("--store", f"sqlite:{file}", "--expire", "0.2s")
    conversation = server.start()
    eventually(lambda: server.http.get(conversation).status_code == 404)
    server.start()
    with closing(sqlite3.connect(file)) as database:
        assert database.execute("SELECT count(*) FROM conversations").fetchone() == (1,)


def test_a_retry_gets_the_same_reply_and_counts_once(server):
    conversation = server.start()
    reply = server.say(conversation, "t-shirt", key="a")
    assert server.say(conversation, "t-shirt", key="a") == reply
    pages = [
        server.http.post(f"{conversation}/more", headers={"Idempotency-Key": "b"}).json()
        for _ in range(2)
    ]
    assert pages[0] == pages[1]
    assert server.said(conversation) == ["t-shirt", None]


def test_a_key_cannot_stand_for_two_messages(server):
    conversation = server.start()
    server.say(conversation, "watch", key="a")
    response = server.post(conversation, "jacket", key="a")
    assert (response.status_code, response.json()["error"]) == (422, "key_reused")


def test_a_full_conversation_takes_no_more_but_can_be_read(serve):
    server = serve("--max-turns", 2)
    conversation = server.start()
    server.say(conversation, "watch")
    server.say(conversation, "wool", key="last")
    response = server.post(conversation, "gray")
    assert (response.status_code, response.json()["error"]) == (409, "conversation_full")
    assert server.post(conversation, "wool", key="last").status_code == 200
    assert server.said(conversation) == ["watch", "wool"]


def test_the_default_store_is_private_and_apart_from_the_cache(serve, tmp_path):
    serve().start()
    files = list((tmp_path / "state" / "shopping-copilot").iterdir())
    assert "conversations.sqlite3" in [file.name for file in files]
    assert {file.stat().st_mode & 0o777 for file in files} == {0o600}


def test_another_format_is_refused_and_left_alone(serve, redis_server):
    server = serve("--store", redis_server.url)
    conversation = server.start()
    with redis_server.client() as client:
        [key] = client.keys()
        newer = json.dumps({**json.loads(client.get(key)), "format": 2})
        client.set(key, newer)
        response = server.post(conversation, "watch")
        assert (response.status_code, response.json()["error"]) == (409, "unreadable_conversation")
        assert client.get(key) == newer


def test_while_redis_is_down_the_answer_is_503(serve, redis_server):
    server = serve("--store", redis_server.url)
    conversation = server.start()
    server.say(conversation, "watch")

    redis_server.stop()
    for response in (
        server.post(conversation, "wool"),
        server.http.post("/v1/conversations"),
        server.http.get("/healthz"),
    ):
        assert (response.status_code, response.json()["error"]) == (503, "store_down")
        assert response.headers["Retry-After"]
    assert server.search("watch")["products"]

    redis_server.start()
    server.say(conversation, "wool")
    assert server.said(conversation) == ["watch", "wool"]


def test_while_sqlite_is_locked_the_answer_is_503(serve, tmp_path):
    file = tmp_path / "conversations.db"
    server = serve("--store", f"sqlite:{file}")
    conversation = server.start()
    with closing(sqlite3.connect(file)) as database:
        database.execute("BEGIN EXCLUSIVE")
        assert server.post(conversation, "watch").status_code == 503
    server.say(conversation, "jacket")
    assert server.said(conversation) == ["jacket"]


def test_workers_map_one_index_and_end_with_a_killed_parent(serve, eventually):
    server = serve("--workers", 2)

    def mapped_indexes():
        maps = [each for child in server.process.children() for each in child.memory_maps()]
        return [each.path for each in maps if each.path.endswith(".index")]

    eventually(lambda: len(mapped_indexes()) == 2)
    assert len(set(mapped_indexes())) == 1

    children = server.process.children()
    server.process.kill()
    server.process.wait()
    assert eventually(lambda: all(map(has_ended, children)))


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
