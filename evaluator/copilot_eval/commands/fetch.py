"""Download the official catalog and sessions, and verify them."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable

from shopping_copilot.engine.errors import CopilotError
from shopping_copilot.hooks import hookimpl

from .. import kit


@hookimpl
def copilot_command(parser: ArgumentParser) -> Callable[[Namespace], None]:
    parser.add_argument(
        "--mirror", metavar="URL", help="a web folder that holds both files, used in their place"
    )
    return _run


def _run(arguments: Namespace) -> None:
    mirror = arguments.mirror
    if mirror is not None and not mirror.lower().startswith(("http://", "https://")):
        raise CopilotError(f"the mirror must start with https://, not {mirror!r}")
    for file in kit.FILES:
        if not file.is_fetched():
            url = f"{mirror.rstrip('/')}/{file.name}" if mirror else file.url
            if file.path.exists():
                print(f"{file.path} does not have the official SHA-256", file=sys.stderr)
            print(f"Downloading {url}", file=sys.stderr)
            try:
                file.download(url)
            except (OSError, ValueError) as error:
                raise CopilotError(f"could not download {url}: {error}\n{_by_hand()}") from None
        print(f"Verified {file.path}")
    print("`copilot eval` now uses these. They have no open licence: do not redistribute them.")


def _by_hand() -> str:
    steps = [
        f"  {file.url}\n    save as {file.path}\n    SHA-256 {file.sha256}"
        for file in kit.FILES
        if not file.is_fetched()
    ]
    return "\n".join(["Download by hand, then run `copilot fetch` again to verify:", *steps])
