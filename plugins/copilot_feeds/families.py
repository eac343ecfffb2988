"""Groups entries into families: the rows that make up one product."""

import re
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import NamedTuple

from .attributes import declared_name, split
from .entries import Entry
from .report import Report
from .text import keyword

# Magento lists a product's variants as "sku=A,size=S|sku=B,size=M".
_PAIR = re.compile(r"(?:^|,)(\w+)=(.*?)(?=,\w+=|$)")
_NOT_OPTIONS = ("sku", "price", "default", "display", "image")


@dataclass(slots=True)
class Family:
    peers: list[Entry] = field(default_factory=list)
    """Rows that describe the product. They are also its variants, unless there are children."""
    children: list[Entry] = field(default_factory=list)
    extras: list[Entry] = field(default_factory=list)
    """Rows that add only an image."""

    @property
    def head(self) -> Entry:
        titled = (entry for entry in self.peers if entry.has_title)
        return next(titled, None) or (self.peers or self.children or self.extras)[0]

    @property
    def parent(self) -> Entry | None:
        """The head, if it only holds the variants together."""
        return self.head if self.children else None

    @property
    def members(self) -> list[Entry]:
        """The rows that stand for variants: not those that only add an image or a description."""
        return self.children or list(filter(_is_buyable, self.peers)) or [self.head]


def _is_buyable(entry: Entry) -> bool:
    return bool(entry.has_price or entry.options or entry.attributes or "sku" in entry.cells)


class _Title(NamedTuple):
    """The key of rows that have nothing but their wording to hold them together."""

    wording: tuple[object, ...]


def group(entries: Sequence[Entry], report: Report) -> list[Family]:
    """The entries of one table, in the order in which their products first appear."""
    entries = list(_without_store_views(entries, report))
    children, adopted = _follow_links(entries)
    families: dict[Hashable, Family] = {}
    family, number = Family(), 0
    # A record's nested variants follow it, under its number.
    nesting = {entry.number for entry, below in pairwise(entries) if entry.number == below.number}
    for entry in entries:
        format = entry.format
        is_nested, number = entry.number == number, entry.number
        is_variant = entry.has_role(format.variant_roles)
        is_extra = entry.has_role(format.extra_roles)
        if is_nested:
            family.children.append(entry)
        elif entry in children or number in nesting:
            family = families[entry] = Family([entry], children.get(entry, []))
        elif entry in adopted:
            continue
        elif is_variant and "parent" in entry.table.layout.fields:
            # For all that the file says, its product is a draft.
            report.leave_out(entry.place("parent"), "a variant whose product is not in the file")
        else:
            if key := _shared_key(entry):
                family = families.setdefault(key, Family())
            elif not (family.peers and (is_variant or is_extra or _follows(entry, family, report))):
                family = families.setdefault(_own_key(entry), Family())
            if is_extra and entry.has_price:
                report.warn(entry.place("price"), "price rules are not read", entry.text("price"))
            kin = family.children if is_variant else family.extras if is_extra else family.peers
            kin.append(entry)
    return [each for key, found in families.items() for each in _settle(key, found, report)]


def _without_store_views(entries: Sequence[Entry], report: Report) -> Iterator[Entry]:
    """Magento repeats a SKU for each language; the row with no store view is the whole product."""
    seen = {entry.cells.get("sku") for entry in entries if "store_view" not in entry.cells}
    for entry in entries:
        if "store_view" in entry.cells and entry.cells.get("sku") in seen:
            report.left_out["row for another store view"] += 1
        else:
            seen.add(entry.cells.get("sku"))
            yield entry


def _follow_links(entries: Sequence[Entry]) -> tuple[dict[Entry, list[Entry]], set[Entry]]:
    """The children of each parent that names them or is named by them, and all such children."""
    children: dict[Entry, list[Entry]] = {}
    adopted: set[Entry] = set()
    linking = [entry for entry in entries if "parent" in entry.cells or "children" in entry.cells]
    if not linking:
        return children, adopted
    # Backwards, so that a parent wins over the variants after it that repeat its SKU.
    named = {entry.code(name): entry for name in ("id", "sku") for entry in reversed(entries)}
    named |= {f"id:{entry.code('id')}": entry for entry in reversed(entries)}
    named.pop("", None)
    for entry in linking:
        parent = named.get(_parent(entry), entry)
        if parent is not entry:
            children.setdefault(parent, []).append(entry)
            adopted.add(entry)
        if listed := [dict(_PAIR.findall(item)) for item in _listed_children(entry)]:
            present = [
                (named[sku], pairs) for pairs in listed if (sku := pairs.get("sku")) in named
            ]
            adopted.update(child for child, _ in present)
            # An export of the parents alone still says which variants there are.
            found = present or [(Entry(entry.table, entry.number, {}), pairs) for pairs in listed]
            children[entry] = [_with_options(child, pairs) for child, pairs in found]
    return children, adopted


def _parent(entry: Entry) -> str:
    name = entry.code("parent").replace("id: ", "id:")
    return "" if name == "0" else name


def _listed_children(entry: Entry) -> list[str]:
    return entry.cells["children"].split("|") if "children" in entry.cells else []


def _with_options(child: Entry, pairs: dict[str, str]) -> Entry:
    options = [
        (declared_name(name), split(value, ""))
        for name, value in pairs.items()
        if name not in _NOT_OPTIONS
    ]
    cells = {"sku": pairs.get("sku", ""), **child.cells}
    return replace(child, cells=cells, options=dict(enumerate(options, 1)))


def _shared_key(entry: Entry) -> str:
    handle = entry.text("handle") if entry.format.grouped_by_handle else ""
    return entry.code("group") or _parent(entry) or handle


def _own_key(entry: Entry) -> Hashable:
    if not (entry.format.grouped_by_title and "title" in entry.cells):
        return entry
    # Rows with ids of their own have to agree in more, to count as one product.
    has_id = "id" in entry.cells or not entry.format.hand_made
    same = ("brand", "category", "type", *(("description",) if has_id else ()))
    wording = entry.text("title").casefold(), entry.section, entry.attributes.get("Gender")
    return _Title((*wording, *(keyword(entry.cells.get(name, "")) for name in same)))


def _follows(entry: Entry, above: Family, report: Report) -> bool:
    """Whether a row with no title goes on with the product above, as under merged cells."""
    if "title" in entry.cells or "description" in entry.cells:
        return False
    if entry.options or entry.cells.keys() == {"image"}:
        return True
    head = above.head
    if not (entry.attributes and entry.section == head.section and _differ([head, entry])):
        return False
    if any(entry.text(name) not in ("", head.text(name)) for name in ("id", "brand", "category")):
        return False
    report.warn(entry.place("title"), "empty, so read as a variant of the product above")
    return True


def _settle(key: Hashable, family: Family, report: Report) -> Iterator[Family]:
    """Rows that share a title but differ in no attribute are not variants of each other."""
    is_guess = isinstance(key, _Title) and len(family.peers) > 1 and not family.children
    if not is_guess or _differ(family.peers):
        yield family
        return
    apart: dict[Hashable, Family] = {}
    head = family.head
    for entry in family.peers:
        head = entry if "title" in entry.cells else head
        found = apart.setdefault(tuple(head.cells.items()), Family())
        if entry is head and found.peers:
            report.leave_out(entry.place(), "a repeat of an earlier row")
        else:
            found.peers.append(entry)
    yield from apart.values()


def _differ(entries: Sequence[Entry]) -> bool:
    first = entries[0]
    return any((e.attributes, e.options) != (first.attributes, first.options) for e in entries)
