"""A real `copilot serve` on a free loopback port."""

import re
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Self

import psutil

from shopping_copilot import CopilotError

COPILOT = (sys.executable, "-m", "shopping_copilot")
_ANNOUNCEMENT = re.compile(r"serving .* at (http://127\.0\.0\.1:(\d+))\n")


class ServerProcess:
    def __init__(
        self, options: Sequence[str], log: Path, environment: Mapping[str, str] | None = None
    ) -> None:
        """Returns once the port is open. Requests wait there until a worker is ready."""
        self._log = log
        with log.open("wb") as output:
            command = [*COPILOT, "serve", "--port", "0", *options]
            self.process = psutil.Popen(
                command, stdin=subprocess.DEVNULL, stdout=output, stderr=output, env=environment
            )
        while not (announced := _ANNOUNCEMENT.search(self.output)):
            if self.process.poll() is not None:
                raise CopilotError(f"the server did not start: {self.output.strip()}")
            time.sleep(0.02)
        self.url, self.port = announced[1], int(announced[2])

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self.process.poll() is None:
            self.process.terminate()
            self.process.wait()

    @property
    def output(self) -> str:
        return self._log.read_text()

    @property
    def family(self) -> list[psutil.Process]:
        return [self.process, *self.process.children(recursive=True)]

    def memory_bytes(self) -> int:
        """Resident memory, summed over the processes."""
        return sum(member.memory_info().rss for member in self.family)

    def kill(self) -> None:
        """`kill -9`, for the workers too."""
        for member in self.family:
            with suppress(psutil.NoSuchProcess):
                member.kill()
        self.process.wait()
