"""Nested records to a sheet: a column for each key, and a row for each product and variant."""

from collections.abc import Iterator
from typing import Any

from .sheet import LIST, MAX_DEPTH, Row, Sheet, Unreadable, cell_text, check_size

Record = dict[str, Any]

TOO_DEEP = f"nested more deeply than the limit of {MAX_DEPTH} levels"

_VARIANT_KEYS = ("variants", "variations", "Variants", "skus")
_OPTION_KEYS = {"options", "selectedOptions", "selected_options"}
_ATTRIBUTE_KEYS = {"attributes", "details", "specs", "specifications", "properties"}
_ATTRIBUTE_KEYS |= {"product_detail"}
_PAIR_NAMES = ("name", "key", "label", "attribute_name")
_PAIR_VALUES = ("value", "values", "option", "options", "attribute_value")
_MAIN_KEYS = ("src", "amount", "value", "name", "title", "url", "href", "rendered", "en")


def sheet_of(records: list[Any], name: str = "") -> Sheet:
    """The header is row 0, and a variant has the number of its product's record."""
    positions: dict[str, int] = {}
    sheet = Sheet([], name, row_noun="record")
    for number, record in enumerate(map(unwrap, records), 1):
        if not isinstance(record, dict):
            raise Unreadable(f"{sheet.place(number)}: expected an object that describes a product")
        for part in _with_variants(record):
            cells = {}
            for column, text in _cells(part, "", 0):
                at = positions.setdefault(column, len(positions))
                if text:
                    cells[at] = text
            sheet.rows.append(Row(number, cells))
        check_size(len(sheet.rows), len(positions))
    sheet.rows.insert(0, Row(0, dict(enumerate(positions))))
    return sheet


def unwrap(value: Any) -> Any:
    """What GraphQL's `edges`, `nodes` and `node` hold."""
    if isinstance(value, dict):
        for key in ("edges", "nodes", "node"):
            if key in value:
                return value[key]
    return value


def _with_variants(record: Record) -> Iterator[Record]:
    for key in _VARIANT_KEYS:
        listed = unwrap(record.get(key))
        if isinstance(listed, list) and listed and all(isinstance(unwrap(v), dict) for v in listed):
            yield {name: value for name, value in record.items() if name != key}
            yield from map(_as_variant, listed)
            return
    yield record


def _as_variant(record: Any) -> Record:
    return {
        "variant name" if key in ("title", "name") else key: value
        for key, value in unwrap(record).items()
    }


def _cells(record: Record, prefix: str, depth: int) -> Iterator[tuple[str, str]]:
    for key, value in record.items():
        if not isinstance(value, dict | list):
            yield prefix + key, cell_text(value)
        elif key in _OPTION_KEYS and not prefix:
            for number, (name, choices) in enumerate(_pairs(value), 1):
                yield f"option{number} name", name
                yield f"option{number}", _text(choices, depth)
        elif key in _ATTRIBUTE_KEYS and not prefix and (pairs := _pairs(value)):
            yield from ((f"{key}.{name}", _text(item, depth)) for name, item in pairs)
        else:
            if text := _text(value, depth):
                yield prefix + key, text
            if isinstance(value, dict):
                yield from _cells(value, f"{prefix}{key}.", depth + 1)


def _pairs(value: Record | list[Any]) -> list[tuple[str, Any]]:
    """Names and values, whether written as one object or as a list of small ones."""
    if isinstance(value, dict):
        is_one_pair = _first(value, _PAIR_NAMES) and _first(value, _PAIR_VALUES)
        return _pairs([value]) if is_one_pair else list(value.items())
    return [
        (cell_text(_first(item, _PAIR_NAMES)), _first(item, _PAIR_VALUES))
        for item in value
        if isinstance(item, dict)
    ]


def _text(value: Any, depth: int) -> str:
    if depth > MAX_DEPTH:
        raise Unreadable(TOO_DEEP)
    value = unwrap(value)
    if isinstance(value, list):
        return LIST.join(filter(None, (_text(item, depth + 1) for item in value)))
    if isinstance(value, dict):
        return _text(_first(value, _MAIN_KEYS), depth + 1)
    return cell_text(value)


def _first(record: Record, keys: tuple[str, ...]) -> Any:
    return next((record[key] for key in keys if record.get(key) is not None), None)
