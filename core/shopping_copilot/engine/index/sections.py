"""The index file's container: named sections, then a JSON directory, its length and a checksum."""

import json
import struct
import zlib
from array import array
from bisect import bisect_left
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from itertools import accumulate, islice
from mmap import mmap
from typing import IO, Any

from ..bits import Tally, to_bytes

_TRAILER = struct.Struct("<QI")
_CHECKSUM_SIZE = 4
_ALIGNMENT = 8
_BLOBS_IN_WRITE = 250
_SIGNPOST_EVERY = 16


class SectionWriter:
    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._spans: dict[str, tuple[int, int]] = {}
        self._size = 0
        self._checksum = 0

    def numbers(self, name: str, numbers: Iterable[int]) -> None:
        start = self._aligned()
        self._write(array("Q", numbers).tobytes())
        self._spans[name] = (start, self._size)

    def blobs(self, name: str, blobs: Iterable[bytes]) -> None:
        deque(self.storing(name, blobs), maxlen=0)

    def storing(self, name: str, blobs: Iterable[bytes]) -> Iterator[bytes]:
        """Writes the blobs as they pass through, so that a catalog need not fit in memory."""
        start, sizes, blobs = self._aligned(), [0], iter(blobs)
        while some := list(islice(blobs, _BLOBS_IN_WRITE)):
            self._write(b"".join(some))
            sizes += map(len, some)
            yield from some
        self._spans[name] = (start, self._size)
        self.numbers(f"{name}.ends", accumulate(sizes))

    def texts(self, name: str, texts: Iterable[str]) -> None:
        self.blobs(name, (text.encode(errors="surrogatepass") for text in texts))

    def tally(self, name: str, tally: Tally) -> None:
        self.blobs(name, map(to_bytes, tally.planes))

    def finish(self, facts: Mapping[str, Any]) -> None:
        directory = json.dumps({"sections": self._spans, "facts": facts}).encode()
        self._write(directory + _TRAILER.pack(len(directory), 0)[:-_CHECKSUM_SIZE])
        self._file.write(self._checksum.to_bytes(_CHECKSUM_SIZE, "little"))

    def _aligned(self) -> int:
        self._write(bytes(-self._size % _ALIGNMENT))
        return self._size

    def _write(self, part: bytes) -> None:
        self._file.write(part)
        self._size += len(part)
        self._checksum = zlib.crc32(part, self._checksum)


def is_intact(file: IO[bytes]) -> bool:
    """Whether the file ends in the checksum of the rest of it."""
    checksum = 0
    while block := file.read(1 << 20):
        checksum = zlib.crc32(block, checksum)
    # Any data followed by its own CRC-32 has this CRC-32.
    return checksum == 0x2144DF1C and file.tell() > _TRAILER.size


class Sections:
    def __init__(self, content: mmap | bytes) -> None:
        self._content = content
        length, _ = _TRAILER.unpack(content[-_TRAILER.size :])
        directory = json.loads(content[-_TRAILER.size - length : -_TRAILER.size])
        self._spans: dict[str, list[int]] = directory["sections"]
        self.facts: dict[str, Any] = directory["facts"]

    def numbers(self, name: str) -> memoryview:
        start, end = self._spans[name]
        return memoryview(self._content)[start:end].cast("Q")

    def blobs(self, name: str) -> "Blobs":
        return Blobs(self._content, self._spans[name][0], self.numbers(f"{name}.ends"))

    def texts(self, name: str) -> "Texts":
        return Texts(self.blobs(name))

    def tally(self, name: str) -> Tally:
        return Tally([int.from_bytes(plane, "little") for plane in self.blobs(name)])


class Blobs:
    """A list of byte strings. The searches need it to be sorted."""

    def __init__(self, content: mmap | bytes, start: int, ends: memoryview) -> None:
        self._content, self._start, self._ends = content, start, ends
        self._signposts: list[bytes] = []

    def __len__(self) -> int:
        return len(self._ends) - 1

    def __getitem__(self, at: int) -> bytes:
        start, ends = self._start, self._ends
        return self._content[start + ends[at] : start + ends[at + 1]]

    def __iter__(self) -> Iterator[bytes]:
        return map(self.__getitem__, range(len(self)))

    def view(self, at: int) -> memoryview:
        """An item, without copying it."""
        start, ends = self._start, self._ends
        return memoryview(self._content)[start + ends[at] : start + ends[at + 1]]

    def occurrences(self, at: int, part: bytes) -> Iterator[int]:
        """Where `part` starts within an item."""
        start, end = self._start + self._ends[at], self._start + self._ends[at + 1]
        found = start - 1
        while (found := self._content.find(part, found + 1, end)) >= 0:
            yield found - start

    def find(self, key: bytes) -> int | None:
        at = self._place(key)
        return at if at < len(self) and self[at] == key else None

    def matches(self, key: bytes) -> range:
        """The places of all the items that equal `key`."""
        end = start = self._place(key)
        while end < len(self) and self[end] == key:
            end += 1
        return range(start, end)

    def continuations(self, start: bytes, limit: int) -> range:
        """The places of the first few items that begin with `start`."""
        end = first = self._place(start)
        while end < min(len(self), first + limit) and self[end].startswith(start):
            end += 1
        return range(first, end)

    def starts_of(self, text: bytes) -> Iterator[tuple[int, int]]:
        """The place and length of each item that `text` starts with, longest first."""
        at = self._place(text + b"\0")
        while at:
            at -= 1
            item = self[at]
            if text.startswith(item):
                yield at, len(item)
            else:
                # No longer item can fit, so jump to what this one and the text have in common.
                at = min(at, self._place(text[: shared_length(item, text)] + b"\0"))

    def _place(self, key: bytes) -> int:
        """As `bisect_left`. Most of the steps are taken in a list of samples, at C speed."""
        if not self._signposts:
            self._signposts = [self[at] for at in range(0, len(self), _SIGNPOST_EVERY)]
        high = bisect_left(self._signposts, key) * _SIGNPOST_EVERY
        return bisect_left(self, key, max(0, high - _SIGNPOST_EVERY + 1), min(high, len(self)))


def shared_length(first: bytes, second: bytes) -> int:
    """Of the start that both have."""
    for length, (one, other) in enumerate(zip(first, second, strict=False)):
        if one != other:
            return length
    return min(len(first), len(second))


class Texts:
    def __init__(self, blobs: Blobs) -> None:
        self._blobs = blobs

    def __len__(self) -> int:
        return len(self._blobs)

    def __getitem__(self, at: int) -> str:
        return self._blobs[at].decode(errors="surrogatepass")

    def __iter__(self) -> Iterator[str]:
        return map(self.__getitem__, range(len(self)))
