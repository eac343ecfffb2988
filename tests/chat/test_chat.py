import io
import json
import os
import pty
import re
import subprocess
import sys

import pytest

from shopping_copilot import Store
from shopping_copilot.cli import main

COMMAND = [sys.executable, "-m", "shopping_copilot", "chat"]
REPLY_KEYS = {"message", "question", "constraints", "products", "has_more"}


@pytest.fixture
def chat(small_catalog, monkeypatch, capsys):
    """Pipes lines, or raw bytes, through `copilot chat` and returns what it printed."""

    def run(lines, *options, catalog=small_catalog):
        typed = lines if isinstance(lines, bytes) else "\n".join(lines).encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed)))
        monkeypatch.setenv("COLUMNS", "100")
        assert main(["chat", *(["--catalog", str(catalog)] if catalog else []), *options]) == 0
        printed = capsys.readouterr().out
        if "--json" in options:
            return [json.loads(line) for line in printed.splitlines()]
        return printed

    return run


def ids(reply):
    return [product["id"] for product in reply["products"]]


def test_json_gives_the_same_replies_as_the_python_api(chat, small_catalog):
    lines = ["a t-shirt", "in red"]
    conversation = Store(small_catalog).start()
    expected = [json.loads(json.dumps(conversation.send(line).to_dict())) for line in lines]
    assert chat(lines, "--json") == expected


def test_json_answers_every_line_up_to_quit(chat):
    lines = ["/why", "/more", "/drop", "", "jacket", "/help", "/nonsense", "x" * 100_000, "/QUIT"]
    replies = chat([*lines, "never read"], "--json")
    assert len(replies) == len(lines)
    assert all(reply.keys() >= REPLY_KEYS and reply["message"] for reply in replies)


def test_undo_restores_the_page_and_forgets_the_message(chat):
    first, narrowed, _, undone, after = chat(
        ["t-shirt", "under $15", "/help", "/undo", "cotton"], "--json"
    )
    assert ids(first) == ids(undone) != ids(narrowed)
    assert after == chat(["t-shirt", "cotton"], "--json")[-1]


def test_undo_at_the_start_says_so(chat):
    assert chat(["/undo"], "--json")[0]["message"] == "There is nothing to undo."


def test_reset_starts_afresh_and_can_be_undone(chat):
    _, reset, after = chat(["t-shirt under $15", "/reset", "jacket"], "--json")
    assert (reset["products"], reset["constraints"]) == ([], [])
    assert after == chat(["jacket"], "--json")[0]
    first, _, undone = chat(["t-shirt under $15", "/reset", "/undo"], "--json")
    assert (ids(undone), undone["constraints"]) == (ids(first), first["constraints"])


def test_more_turns_the_page(chat):
    first, second = chat(["t-shirt", "/more"], "--json", "--set", "page_size=2")
    assert first["has_more"]
    assert len({*ids(first), *ids(second)}) == 4


def test_drop_removes_the_wish_that_it_names(chat):
    wide, narrow, unclear, dropped = chat(
        ["t-shirt", "under $15", "/drop zebra", "/drop 15"], "--json"
    )
    assert unclear["constraints"] == narrow["constraints"]
    assert set(ids(dropped)) == set(ids(wide)) != set(ids(narrow))


def test_why_shows_evidence_and_leaders_and_changes_nothing(chat):
    first, why, after = chat(["red t-shirt", "/why", "cotton"], "--json")
    assert any("red" in each["label"].lower() for each in why["why"]["evidence"])
    assert why["why"]["leaders"][0]["id"] == ids(first)[0] == "tee-red"
    assert after == chat(["red t-shirt", "cotton"], "--json")[-1]
    assert re.search(r"\d% +━+ +Men's Crew T-Shirt, Red", chat(["red t-shirt", "/why"]))


def test_a_product_is_shown_with_its_number_price_variant_and_link(chat, write_catalog):
    variants = [
        {"options": {"Size": size}, "price": price, "url": f"https://shop.example/parka?{size}"}
        for size, price in (("S", 80), ("XL", 1090.5))
    ]
    catalog = write_catalog([{"title": "Down Parka", "price": 80, "variants": variants}])
    printed = chat(["parka in size XL"], "--currency", "EUR", catalog=catalog)
    assert re.search(r"1 +Down Parka +€1,090.50", printed)
    assert "Size: XL" in printed
    assert "https://shop.example/parka?XL" in printed


def test_a_chosen_product_keeps_its_number_and_the_page_is_printed_once(chat):
    printed = chat(["t-shirt", "I'll take the second one", "compare the first and the third"])
    assert re.findall(r"^ (\d)  ", printed, re.MULTILINE) == ["1", "2", "3", "4", "2"]


def test_the_demo_store_is_the_default_and_its_question_comes_with_answers(chat):
    (reply,) = chat(["running shoes under $90"], "--json", catalog=None)
    printed = chat(["running shoes under $90"], catalog=None)
    assert "demo store" in printed
    assert reply["question"]["text"] in printed
    assert " · ".join(reply["question"]["answers"]) in printed
    assert " · ".join(wish["label"] for wish in reply["constraints"]) in printed


def test_text_is_never_markup_or_a_terminal_code(chat, write_catalog):
    title = "[bold]Mug[/nope] :smile: \x1b]0;title\x07 \x9b2J \u202e \ud800"
    row = {"title": title, "categories": ["[/x]\x1b[2J"], "url": "https://shop.example/\x1b[1m"}
    printed = chat(["[/red] mug \x1b[31m", "/why"], catalog=write_catalog([row]))
    assert "[bold]Mug[/nope] :smile:" in printed
    assert not set(printed) & set("\x1b\x07\x9b\u202e")


def test_piped_input_may_have_a_byte_order_mark_crlf_and_broken_bytes(chat):
    replies = chat(b"\xef\xbb\xbf/undo\r\nred t-shirt\r\n\xff\xfe\r\n", "--json")
    assert replies[:2] == chat(["/undo", "red t-shirt"], "--json")
    assert len(replies) == 3


def test_a_missing_catalog_is_a_clear_error(capsys):
    assert main(["chat", "--catalog", "nowhere.jsonl"]) == 1
    assert "nowhere.jsonl" in capsys.readouterr().err


def test_a_program_gets_each_answer_before_it_sends_the_next_line(small_catalog):
    command = [*COMMAND, "--json", "--catalog", small_catalog]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as chat:
        print("red t-shirt", file=chat.stdin, flush=True)
        assert ids(json.loads(chat.stdout.readline()))[0] == "tee-red"
    assert chat.returncode == 0


def test_a_terminal_gets_a_prompt_and_ends_on_control_d(small_catalog):
    keyboard, terminal = pty.openpty()
    os.write(keyboard, b"\nred t-shirt\n\x04")
    command = [*COMMAND, "--catalog", small_catalog]
    finished = subprocess.run(command, stdin=terminal, capture_output=True, text=True, timeout=60)
    os.close(keyboard)
    os.close(terminal)
    assert (finished.returncode, finished.stderr) == (0, "")
    assert finished.stdout.count("> ") == 3
    assert "Men's Crew T-Shirt, Red" in finished.stdout
