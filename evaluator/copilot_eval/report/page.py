"""Lays out the report: tables, plots and transcripts."""

import hashlib
from base64 import b64encode
from collections.abc import Sequence
from pathlib import Path
from xml.etree.ElementTree import Element, tostring

from ..catalog import CatalogFile
from ..runner import Outcome, Turn
from ..summary import Evaluation
from ..terminal import Table
from .markup import element
from .plots import plots

# A browser slows down beyond this.
_MAX_TRANSCRIPTS = 1000


def report_page(label: str, evaluations: Sequence[Evaluation]) -> bytes:
    style, script = _asset("style", "report.css"), _asset("script", "report.js")
    policy = f"default-src 'none'; style-src {_digest(style)}; script-src {_digest(script)}"
    title = f"Shopping Copilot evaluation: {label}"
    head = element(
        "head",
        element("meta", charset="utf-8"),
        element("meta", name="viewport", content="width=device-width, initial-scale=1"),
        element("meta", http_equiv="Content-Security-Policy", content=policy),
        element("title", title),
        style,
    )
    body = element("body", element("h1", title), *map(_section, evaluations), script)
    page = tostring(element("html", head, body, lang="en"), "unicode", method="html")
    return f"<!doctype html>\n{page}\n".encode()


def _asset(tag: str, name: str) -> Element:
    node = Element(tag)
    node.text = Path(__file__).with_name(name).read_text("utf-8")
    return node


def _digest(asset: Element) -> str:
    return f"'sha256-{b64encode(hashlib.sha256((asset.text or '').encode()).digest()).decode()}'"


def _section(evaluation: Evaluation) -> Element:
    workload, outcomes, tables = evaluation
    catalog, sessions = workload.describe()
    worst = sorted(outcomes, key=lambda outcome: outcome.value)[:_MAX_TRANSCRIPTS]
    return element(
        "section",
        element("h2", sessions),
        element("p", catalog),
        *map(_table, tables),
        element("div", *plots(outcomes), class_="plots"),
        element("h3", f"Transcripts, worst first ({len(worst):,} of {len(outcomes):,})"),
        element("input", type="search", aria_label="Filter", placeholder="Filter by any text"),
        element(
            "div", *[_transcript(outcome, workload.catalog) for outcome in worst], class_="sessions"
        ),
    )


def _table(table: Table) -> Element:
    def row(tag: str, cells: Sequence[str]) -> Element:
        return element("tr", *[element(tag, cell) for cell in cells])

    grid = element(
        "table",
        element("caption", table.title),
        element("thead", row("th", table.headers)),
        element("tbody", *[row("td", cells) for cells in table.rows]),
    )
    notes = [element("p", note, class_="note") for note in table.notes]
    return element("div", grid, *notes, class_="table")


def _transcript(outcome: Outcome, catalog: CatalogFile) -> Element:
    ending = f"turn {outcome.hit_turn}, rank {outcome.rank}" if outcome.rank else "miss"
    summary = element(
        "summary",
        element("b", outcome.id),
        " ",
        element("span", ending, class_="hit" if outcome.rank else "flaw"),
        f" {outcome.scenario} · {catalog.title(outcome.target)}",
    )
    turns = [_turn(turn, outcome.target, catalog) for turn in outcome.turns]
    return element("details", summary, *turns)


def _turn(turn: Turn, target: str, catalog: CatalogFile) -> Element:
    response = turn.response
    asked = [f"asks: {response.asked}"] if response.asked else []
    flaws = [*response.faults, *(f"{kind}: {detail}" for kind, detail in turn.complaints)]
    products = [
        element("li", f"{catalog.title(each)} ({each})", class_="hit" if each == target else "")
        for each in turn.shown
    ]
    return element(
        "div",
        element("p", element("b", f"{turn.number}. Shopper: "), turn.said),
        element("p", element("b", "Agent: "), response.message),
        *[element("p", " | ".join([each, *response.answers]), class_="note") for each in asked],
        element("ol", *products),
        *[element("p", flaw, class_="flaw") for flaw in flaws],
        class_="turn",
    )
