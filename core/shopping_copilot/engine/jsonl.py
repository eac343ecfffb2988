"""JSON Lines files, plain or gzipped, with errors that name the line."""

import gzip
import json
import zlib
from collections.abc import Generator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from .errors import FileError

MAX_LINE_BYTES = 8 << 20


class Line(NamedTuple):
    number: int
    source: bytes
    row: dict[str, Any]


def read_lines(path: Path) -> Generator[Line, None, None]:
    """Each object in the file. Blank lines are skipped."""
    number = 0
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            for number, source in enumerate(iter(partial(file.readline, MAX_LINE_BYTES), b""), 1):
                if len(source) == MAX_LINE_BYTES:
                    raise FileError(path, f"longer than {MAX_LINE_BYTES >> 20} MB", number)
                text = source.decode().lstrip("\ufeff")
                if not text or text.isspace():
                    continue
                row = json.loads(text)
                if not isinstance(row, dict):
                    raise FileError(path, "expected one JSON object on each line", number)
                yield Line(number, source, row)
    except UnicodeDecodeError:
        raise FileError(path, "not UTF-8 text; save the file as UTF-8", number) from None
    except json.JSONDecodeError as error:
        raise FileError(path, f"broken JSON at column {error.colno}: {error.msg}", number) from None
    except (RecursionError, ValueError):
        raise FileError(path, "JSON nested too deeply, or with too long a number", number) from None
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise FileError(path, f"damaged gzip file: {error}") from None
    except OSError as error:
        raise FileError(path, error.strerror or str(error)) from None
