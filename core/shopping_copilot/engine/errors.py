"""Errors that a user can act on. The command line prints them without a traceback."""

from os import PathLike


class CopilotError(Exception):
    """Bad input or set-up; the message names the cause."""


class FileError(CopilotError):
    """Something wrong with a file, at a line if it is known."""

    def __init__(self, path: str | PathLike[str], cause: str, line: int | None = None) -> None:
        super().__init__(path, cause, line)

    def __str__(self) -> str:
        path, cause, line = self.args
        return f"{path}: {cause}" if line is None else f"{path}, line {line}: {cause}"
