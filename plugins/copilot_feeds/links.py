"""Addresses of pages and images. Only http and https ones get through."""

import re
from collections.abc import Mapping, Sequence
from urllib.parse import quote

from .entries import Entry
from .text import slug

_FIELD = re.compile(r"\{(\w+)\}")
_ABSOLUTE = re.compile(r"https?://[^/\s]", re.I)
_PATH = re.compile(r"^/|\w[/.?-]\w{2}|://")
_SCHEME = re.compile(r"[a-z][a-z\d+.-]*:|\\", re.I)
_IMAGE_FILE = re.compile(r"\.(?:jpe?g|png|gif|webp|avif|svg)\b", re.I)
_NEXT_IMAGE = re.compile(r"[,;|\s]+(?=https?://)|(?<=\.\w{3})[,;|]|(?<=\.\w{4})[,;|]")
_UNSAFE = re.compile(r"[^!#-&(-;=?-\[\]_a-z~]+")


class Links:
    def __init__(self, shop_url: str) -> None:
        self._shop = shop_url.rstrip("/")

    def page(self, entry: Entry) -> str:
        """The link that the file gives, else one by the platform's pattern."""
        if written := self._written(entry):
            return written
        if not self._shop:
            return ""
        fields = {name: entry.code(name) for name in ("handle", "id", "page")}
        fields["slug"] = slug(entry.text("title"))
        escaped = {name: quote(value.strip("/")) for name, value in fields.items()}
        return self._absolute(_fill(entry.format.product_links, escaped))

    def variant_page(self, entry: Entry, product_url: str) -> str:
        """Empty unless it differs from the product's."""
        link = self._written(entry)
        if not link and entry.format.variant_link:
            fields = {"url": product_url, "id": quote(entry.code("id"))}
            link = _fill([entry.format.variant_link], fields)
        return "" if link == product_url else link

    def first_image(self, entries: Sequence[Entry]) -> str:
        images = (self._image(e, name) for name in ("image", "variant_image") for e in entries)
        return next(filter(None, images), "")

    def variant_image(self, entry: Entry) -> str:
        # Where variants have a column of their own, the other one is the product's gallery.
        has_own_column = "variant_image" in entry.table.layout.fields
        return self._image(entry, "variant_image" if has_own_column else "image")

    def _written(self, entry: Entry) -> str:
        text = entry.text("url")
        # Some sheets fill the column with a word such as "link".
        return self._absolute(text) if _PATH.search(text) else ""

    def _image(self, entry: Entry, name: str) -> str:
        """The first of the images in a field."""
        if name not in entry.cells:
            return ""
        path = _NEXT_IMAGE.split(entry.text(name), maxsplit=1)[0]
        if _ABSOLUTE.match(path) or path.startswith("//"):
            return self._absolute(path)
        if _SCHEME.match(path) or not _IMAGE_FILE.search(path):
            return ""
        folder = entry.format.image_link.removesuffix("{path}")
        in_folder = not folder or path.lstrip("/").startswith(folder) or path.startswith("www.")
        return self._absolute(path if in_folder else folder + path.lstrip("/"))

    def _absolute(self, address: str) -> str:
        if address.startswith(("//", "www.")):
            address = "https://" + address.removeprefix("//")
        elif not _ABSOLUTE.match(address):
            if not (self._shop and address) or _SCHEME.match(address):
                return ""
            address = f"{self._shop}/{address.removeprefix('./').lstrip('/')}"
        return _UNSAFE.sub(lambda found: quote(found[0]), address)


def _fill(patterns: Sequence[str], fields: Mapping[str, str]) -> str:
    for pattern in patterns:
        if all(fields[name] for name in _FIELD.findall(pattern)):
            return pattern.format_map(fields)
    return ""
