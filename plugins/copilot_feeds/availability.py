"""Whether an entry may be shown, and whether it can be bought."""

import re

from . import vocabulary as known
from .entries import Entry
from .families import Family
from .report import Report
from .text import keyword

_COUNT = re.compile(r"'?(-?\d+(?:[.,]\d+)*)")
_STATUS_FIELDS = frozenset(("status", "hidden", "visibility"))
_STOCK_FIELDS = frozenset(("stock", "availability", "sold_out", "sold"))
_DESCRIPTIVE = {"title", "description", "brand", "category", "type", "url", "image"}
_SCHEMA = re.compile("^https?schemaorg")
_HARMLESS = known.SHOWN | known.IN_STOCK | known.SOLD_OUT | known.TO_ORDER | known.BLANK


def shown_part(family: Family, report: Report) -> Family | None:
    """The family without the rows that shoppers may not see; the report counts those."""
    head = family.head
    if head.fault or not (family.peers and head.has_title):
        report.leave_out(head.place("" if head.fault else "title"), head.fault or "no title")
        return None
    of_all = _why_hidden(head, report)
    reasons = {
        row: row.fault
        or ("" if _speaks_for_itself(row, family) else of_all)
        or _why_hidden(row, report, is_child=bool(family.children))
        for row in family.members
    }
    if not any(reasons.values()):
        return family
    if all(reasons.values()):
        report.left_out[of_all or next(iter(reasons.values()))] += 1
        return None
    report.left_out.update(f"variant: {reason}" for reason in reasons.values() if reason)
    peers = [row for row in family.peers if not reasons.get(row)]
    if not any("title" in row.cells for row in peers):
        # The hidden row was the only one that described the product.
        peers[0].cells = {
            name: head.cells[name] for name in _DESCRIPTIVE & head.cells.keys()
        } | peers[0].cells
    return Family(peers, [row for row in family.children if not reasons[row]])


def _speaks_for_itself(row: Entry, family: Family) -> bool:
    """In a feed or a plain table, the status of a product's first row is only that row's."""
    has_status = not _STATUS_FIELDS.isdisjoint(row.cells)
    return has_status and row.format.grouped_by_title and not family.children


def _why_hidden(entry: Entry, report: Report, *, is_child: bool = False) -> str:
    """The reason to leave it out, if any. A variant need not be visible on its own."""
    for name in ("status",) if is_child else ("status", "visibility"):
        for word in entry.keywords(name):
            codes = entry.format.hiding.get(name, {})
            if reason := codes.get(word) or known.HIDDEN_BECAUSE.get(word):
                return reason
            if word in known.NO:
                return "not published"
            if word not in codes and word not in (_HARMLESS if name == "status" else known.SHOWN):
                cause = "not taken to mean hidden, so the product is shown"
                report.warn(entry.place(name), cause, entry.text(name))
    if any(word not in known.NO and word not in known.BLANK for word in entry.keywords("hidden")):
        return "hidden"
    if "discontinued" in (*entry.keywords("availability"), *entry.keywords("stock")):
        return "archived"
    if "published_on" in entry.table.layout.fields and not is_child:
        return "" if "published_on" in entry.cells else "not published"
    return ""


def in_stock(entry: Entry, parent: Entry | None, report: Report) -> bool:
    """True unless the file says that it is sold out."""
    if parent and _STOCK_FIELDS.isdisjoint(entry.cells):
        entry = parent
    if _is_untracked(entry if "tracked" in entry.cells else parent or entry):
        return True
    said = [_SCHEMA.sub("", word) for word in entry.keywords("availability")]
    said += [word for word in entry.keywords("status") if word in known.SOLD_OUT]
    if not known.TO_ORDER.isdisjoint(said):
        return True
    if not known.SOLD_OUT.isdisjoint(said) or _is_marked_sold(entry):
        return False
    if entry.has_role(entry.format.containers) or _is_backordered(entry):
        return True
    return _has_some(entry, "availability", report) and _has_some(entry, "stock", report)


def _is_marked_sold(entry: Entry) -> bool:
    # A number under "Sold" is a count of sales.
    marks = [*entry.keywords("sold_out"), *(w for w in entry.keywords("sold") if not w.isdigit())]
    return any(mark in known.YES or mark.startswith("sold") for mark in marks)


def _is_untracked(entry: Entry) -> bool:
    if "tracked" not in entry.table.layout.fields:
        return False
    return all(word in entry.format.untracked for word in entry.keywords("tracked") or [""])


def _is_backordered(entry: Entry) -> bool:
    # Magento's 2 allows backorders and tells the customer.
    words = entry.keywords("backorder")
    return any(word in known.YES or word in known.TO_ORDER or word == "2" for word in words)


def _has_some(entry: Entry, name: str, report: Report) -> bool:
    """Reads a count or a word alike, as an "In stock" column may hold either."""
    text = entry.text(name)
    if not text:
        return True
    if count := _COUNT.match(text):
        return not count[1].startswith("-") and bool(count[1].strip("0.,"))
    word = _SCHEMA.sub("", keyword(text))
    if word.startswith(("outofstock", "soldout")):
        return False
    if word not in _HARMLESS:
        report.warn(entry.place(name), "not a count or a known word, so taken as in stock", text)
    return word not in known.SOLD_OUT
