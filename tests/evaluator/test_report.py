from collections import Counter
from html.parser import HTMLParser

import pytest

MARKUP = '</script><img src=x onerror="alert(1)"> & <b>'


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = Counter(), set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags[tag] += 1
        self.attributes |= dict(attributes).keys()

    def handle_data(self, data):
        self.text += data


@pytest.mark.parametrize("mode", ["benchmark", "storefront"])
def test_the_page_stands_alone_and_keeps_text_as_text(
    write_catalog, write_sessions, copilot, tmp_path, mode
):
    catalog = write_catalog([{"title": f"Hat {MARKUP}", "features": [MARKUP]}, {"title": "Cap"}])
    script = {"sample_id": MARKUP, "script": {"opener": f"A hat \ud83d {MARKUP}"}}
    dataset = write_sessions(("p0", "buying", script), ("p1", "browsing"))
    copilot(
        "eval", "--catalog", catalog, "--dataset", dataset, "--mode", mode, "--report", "r.html"
    )
    page = Page((tmp_path / "r.html").read_text("utf-8"))
    assert [page.tags[tag] for tag in ("svg", "details", "script", "img")] == [4, 2, 1, 0]
    assert not page.attributes & {"src", "href", "onerror"}
    assert f"Hat {MARKUP}" in page.text
    assert "overall" in page.text
