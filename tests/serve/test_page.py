"""The chat page and the widget, in Chromium."""

import re
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect, sync_playwright

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}
PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"/>'

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser(chromium_path):
    with sync_playwright() as playwright:
        flags = ["--disable-gpu", "--disable-quic"]
        yield playwright.chromium.launch(executable_path=chromium_path, args=flags)


@pytest.fixture
def visit(browser):
    """Opens an address in a fresh profile. A script error fails the test."""
    contexts, errors = [], []

    def open_page(url, device=DESKTOP):
        contexts.append(browser.new_context(locale="en-US", **device))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def site(tmp_path):
    """A shop's own site, on another origin. Gives its address and its folder."""
    folder = tmp_path / "site"
    folder.mkdir()
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as files:
        threading.Thread(target=files.serve_forever, args=(0.05,)).start()
        yield f"http://127.0.0.1:{files.server_port}", folder
        files.shutdown()


@pytest.fixture
def shop(site, serve, rows, write_catalog):
    """Puts the widget on the site's home and product pages, and gives the home page."""
    url, folder = site

    def embed(*options):
        links = {"url": f"{url}/product.html", "image": f"{url}/picture.svg"}
        server = serve(*options, catalog=write_catalog([{**row, **links} for row in rows]))
        page = f"""<!doctype html><meta name="viewport" content="width=device-width">
            <style>button, p {{ display: none !important }}</style>
            <script src="{server.url}/widget.js" data-title="Ask us"></script>"""
        for name in ("index.html", "product.html"):
            (folder / name).write_text(page)
        (folder / "picture.svg").write_text(PICTURE)
        return url

    return embed


def say(page, text):
    box = page.get_by_label("Your message")
    box.fill(text)
    box.press("Enter")
    expect(page.locator(".bubble.shopper").last).to_have_text(f"You: {text}")
    expect(page.locator(".busy")).to_have_count(0)


def tab_to(page, target):
    for _ in range(40):
        if target.evaluate("element => element.matches(':focus')"):
            return
        page.keyboard.press("Tab")
    pytest.fail("it cannot be reached by keyboard")


def test_a_whole_conversation_by_keyboard(visit, serve):
    page = visit(serve(catalog=None).url)
    expect(page.get_by_label("Your message")).to_be_focused()
    page.keyboard.type("a jacket under $90\n")
    expect(page.get_by_role("article")).to_have_count(10)
    expect(page.get_by_role("article").first).to_contain_text("$")

    answer = page.get_by_label("Suggested answers").get_by_role("button").first
    words = answer.inner_text()
    tab_to(page, answer)
    page.keyboard.press("Enter")
    expect(page.locator(".bubble.shopper").last).to_contain_text(words)
    expect(page.locator(".bubble.store")).to_have_count(2)
    expect(page.get_by_label("Your message")).to_be_focused()

    chip = page.get_by_role("button", name=re.compile("Remove .*90"))
    tab_to(page, chip)
    page.keyboard.press("Space")
    expect(chip).to_have_count(0)

    best = page.get_by_role("article").first.inner_text()
    tab_to(page, page.get_by_role("button", name="Show more"))
    page.keyboard.press("Enter")
    expect(page.locator(".bubble.store")).to_have_count(4)
    assert page.get_by_role("article").first.inner_text() != best


def test_on_a_phone_everything_is_in_sight(visit, server):
    page = visit(server.url, PHONE)
    page.get_by_role("button", name="T-Shirts").tap()
    for part in (".bubble.store", ".card", ".chips button", ".composer"):
        expect(page.locator(part).first).to_be_in_viewport(ratio=0.99)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]


def test_nothing_comes_from_another_host(visit, server):
    page = visit(server.url)
    say(page, "jacket")
    loaded = page.evaluate("performance.getEntriesByType('resource').map(each => each.name)")
    assert loaded
    assert all(url.startswith(f"{server.url}/") for url in loaded)


def test_a_reload_keeps_the_conversation_and_new_chat_deletes_it(visit, server):
    page = visit(server.url)
    say(page, "a red t-shirt")
    [conversation] = page.evaluate("Object.values(localStorage)")
    page.reload()
    expect(page.get_by_role("log")).to_contain_text("a red t-shirt")
    expect(page.get_by_role("article").first).to_contain_text("Red")

    page.get_by_role("button", name="New chat").click()
    expect(page.get_by_role("log")).to_contain_text("What are you looking for?")
    assert server.http.get(f"/v1/conversations/{conversation}").status_code == 404


def test_an_expired_conversation_gives_way_to_a_new_one(visit, server):
    page = visit(server.url)
    say(page, "jacket")
    [conversation] = page.evaluate("Object.values(localStorage)")
    server.http.delete(f"/v1/conversations/{conversation}")
    say(page, "a red t-shirt")
    expect(page.get_by_role("log")).to_contain_text("has expired")
    expect(page.get_by_role("article").first).to_contain_text("Red")


def test_a_lost_reply_can_be_retried_and_counts_once(visit, server):
    def lose_the_reply(route):
        route.fetch()
        route.abort()

    page = visit(server.url)
    page.route("**/messages", lose_the_reply, times=1)
    say(page, "jacket")
    expect(page.get_by_role("alert")).to_contain_text("could not be reached")
    page.get_by_role("button", name="Try again").click()
    expect(page.get_by_role("article").first).to_contain_text("Jacket")
    expect(page.locator(".bubble.shopper")).to_have_count(1)
    [conversation] = page.evaluate("Object.values(localStorage)")
    assert server.said(f"/v1/conversations/{conversation}") == ["jacket"]


def test_catalog_and_shopper_text_stay_text(visit, serve, write_catalog):
    markup = '<img src=x onerror="document.title=1">'
    row = {
        "title": f"Mug {markup}",
        "store": markup,
        "categories": [markup],
        "price": 5,
        "currency": markup,
        "url": "javascript:document.title=1",
        "image": "javascript:document.title=1",
        "variants": [{"options": {markup: markup}}],
    }
    page = visit(serve(catalog=write_catalog([row])).url)
    expect(page.get_by_role("button", name=markup)).to_be_visible()
    say(page, f"mug {markup}")
    expect(page.get_by_role("heading", name=f"Mug {markup}")).to_be_visible()
    expect(page.locator("img, a")).to_have_count(0)
    assert page.title() == "Shopping Copilot"


def test_the_widget_keeps_the_conversation_through_a_click(visit, shop, site):
    page = visit(shop("--allow-origin", site[0]))
    launcher = page.get_by_role("button", name="Ask us")
    launcher.click()
    say(page, "a red t-shirt")
    expect(page.locator(".card img").first).to_have_js_property("naturalWidth", 8)

    page.get_by_role("link", name="Men's Crew T-Shirt, Red").click()
    page.wait_for_url("**/product.html")
    expect(page.get_by_role("dialog").get_by_text("a red t-shirt").first).to_be_visible()
    say(page, "under $20")
    expect(page.get_by_role("article").first).to_contain_text("Red")

    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_be_hidden()
    expect(launcher).to_be_focused()


def test_on_a_phone_the_widget_leaves_the_product_in_view(visit, shop, site):
    page = visit(shop("--allow-origin", site[0]), PHONE)
    page.get_by_role("button", name="Ask us").tap()
    say(page, "a red t-shirt")
    page.get_by_role("link").first.tap()
    page.wait_for_url("**/product.html")
    page.get_by_role("button", name="Ask us").tap()
    expect(page.get_by_role("log")).to_contain_text("a red t-shirt")


def test_on_an_unnamed_site_the_widget_says_what_to_do(visit, shop):
    page = visit(shop())
    with page.expect_console_message(lambda message: "--allow-origin" in message.text):
        page.reload()
    expect(page.locator("shopping-copilot")).to_have_count(0)
