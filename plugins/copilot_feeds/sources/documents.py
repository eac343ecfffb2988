"""JSON, JSON Lines and XML: finds the records that stand for products."""

import json
import re
from collections.abc import Iterator
from io import StringIO
from typing import Any
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from .records import TOO_DEEP, Record, sheet_of, unwrap
from .sheet import MAX_DEPTH, Sheet, Unreadable

_PRODUCT_KEYS = ("products", "product", "items", "data", "results", "catalog")
_NAME_KEYS = {"title", "name"}
_PRODUCT_TAGS = {"item", "entry", "product", "offer", "shopitem"}
_NOT_SPACE = re.compile(r"\S")


def read_json(text: str) -> list[Sheet]:
    try:
        values = list(_json_values(text))
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise Unreadable(f"{place}: broken JSON: {error.msg}") from None
    except RecursionError:
        raise Unreadable(TOO_DEEP) from None
    except ValueError:
        raise Unreadable("broken JSON: a number is too long") from None
    lists = _record_lists(values[0] if len(values) == 1 else values, 0)
    return [sheet_of(records, name) for name, records in lists.items()]


def _json_values(text: str) -> Iterator[Any]:
    """One value for a JSON document, and one a line for JSON Lines."""
    decoder, end = json.JSONDecoder(strict=False), 0
    while start := _NOT_SPACE.search(text, end):
        value, end = decoder.raw_decode(text, start.start())
        yield value


def _record_lists(value: Any, depth: int) -> dict[str, list[Any]]:
    """The lists of products, by the key that each is under if there are several."""
    if depth > MAX_DEPTH:
        raise Unreadable(TOO_DEEP)
    value = unwrap(value)
    if isinstance(value, list):
        return {"": value}
    if not isinstance(value, dict):
        raise Unreadable("the JSON holds no list of products")
    for key in _PRODUCT_KEYS:
        if isinstance(value.get(key), list | dict):
            return _record_lists(value[key], depth + 1)
    if all(isinstance(item, dict) for item in value.values()):
        return {"": [{"id": key, **item} for key, item in value.items()]}
    lists = {
        key: item
        for key, item in value.items()
        if isinstance(item, list) and item and isinstance(item[0], dict)
    }
    return lists if lists and not _NAME_KEYS & value.keys() else {"": [value]}


def read_xml(text: str) -> Sheet:
    try:
        return sheet_of(list(_xml_records(text.lstrip())))
    except ParseError as error:
        raise Unreadable(f"broken XML: {error}") from None
    except DefusedXmlException:
        raise Unreadable("XML that declares entities is refused, as unsafe") from None


def _xml_records(text: str) -> Iterator[Record]:
    depth = 0
    product: Element | None = None
    for event, element in iterparse(StringIO(text), ("start", "end")):
        depth += 1 if event == "start" else -1
        if depth > MAX_DEPTH:
            raise Unreadable(TOO_DEEP)
        if event == "end" and product is not None and element is product:
            yield {**element.attrib, **_children(element)}
            element.clear()
            product = None
        elif event == "start" and product is None and _name(element).lower() in _PRODUCT_TAGS:
            product = element


def _children(element: Element) -> Record:
    found: dict[str, list[Any]] = {}
    for child in element:
        found.setdefault(_name(child), []).append(_value(child))
    return {name: values[0] if len(values) == 1 else values for name, values in found.items()}


def _value(element: Element) -> Any:
    """What JSON would hold in this element's place."""
    if len(element) == 0:
        return element.text or element.get("href", "")
    if "description" in _name(element) or (element.text or "").strip():
        return " ".join(element.itertext())
    children = _children(element)
    is_list = len(children) == 1 and _name(element).endswith("s")
    return [_value(child) for child in element] if is_list else children


def _name(element: Element) -> str:
    return element.tag.rpartition("}")[2]
