"""Builds elements. Text is only ever a node of the tree, so the serialiser escapes all of it."""

from xml.etree.ElementTree import Element

from ..terminal import printable


def element(tag: str, /, *children: Element | str, **attributes: object) -> Element:
    """An underscore in an attribute's name is a hyphen, and one at its end is dropped."""
    names = {name.rstrip("_").replace("_", "-"): str(value) for name, value in attributes.items()}
    node = Element(tag, names)
    for child in children:
        if isinstance(child, Element):
            node.append(child)
        elif len(node):
            node[-1].tail = (node[-1].tail or "") + printable(child)
        else:
            node.text = (node.text or "") + printable(child)
    return node
