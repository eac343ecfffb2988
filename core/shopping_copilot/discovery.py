"""Finds installed plugins without importing them, and loads one by name."""

from __future__ import annotations

import ast
import re
from importlib import metadata, util
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from .engine.errors import CopilotError

if TYPE_CHECKING:
    import pluggy

STAGES = "copilot.stages"
COMMANDS = "copilot.commands"
READERS = "copilot.readers"

_EXTRA_REQUIREMENT = re.compile(r"""([\w.-]+)[^;]*;\s*extra\s*==\s*['"]([\w.-]+)['"]""")


class Plugin(NamedTuple):
    entry: metadata.EntryPoint

    @property
    def name(self) -> str:
        return self.entry.name

    @property
    def summary(self) -> str:
        """The first line of its module's docstring."""
        spec = util.find_spec(self.entry.module)
        if spec is None or not (spec.origin or "").endswith(".py"):
            return ""
        docstring = ast.get_docstring(ast.parse(Path(str(spec.origin)).read_bytes()))
        return (docstring or "").partition("\n")[0]

    @property
    def missing(self) -> list[str]:
        """The packages of its extras that are not installed."""
        if not (self.entry.extras and self.entry.dist):
            return []
        needs = map(_EXTRA_REQUIREMENT.match, self.entry.dist.requires or ())
        packages = [need[1] for need in needs if need and need[2] in self.entry.extras]
        return [name for name in packages if not any(metadata.distributions(name=name))]

    @property
    def install_hint(self) -> str:
        project = self.entry.dist.name if self.entry.dist else self.name
        extras = ",".join(self.entry.extras)
        return f'the "{extras}" extra of {project}: in its checkout, pip install ".[{extras}]"'

    def require(self) -> None:
        if missing := self.missing:
            needs = ", ".join(missing)
            raise CopilotError(f"{self.name} needs {needs}. Install {self.install_hint}")

    def load(self) -> pluggy.HookRelay:
        import pluggy

        from .hooks import hooks_of

        self.require()
        try:
            target = self.entry.load()
            return hooks_of(self.name, target() if isinstance(target, type) else target)
        except (ImportError, AttributeError, pluggy.PluginValidationError) as error:
            raise CopilotError(f"plugin {self.name} could not be loaded: {error}") from error


def discover(group: str) -> dict[str, Plugin]:
    entries = sorted(metadata.entry_points(group=group), key=lambda entry: entry.name)
    return {entry.name: Plugin(entry) for entry in entries}
