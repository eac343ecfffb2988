import subprocess
import sys
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec

import pytest

from shopping_copilot.cli import main


@pytest.fixture
def copilot(capsys, monkeypatch):
    """Runs the command in this process, and returns its status, stdout and stderr."""
    monkeypatch.setenv("COLUMNS", "300")

    def run(*arguments):
        return main(list(map(str, arguments))), *capsys.readouterr()

    return run


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Registers an object as a plugin, with the metadata that an installer would write."""

    def register(name, plugin, group="copilot.stages", needs=None):
        module = module_from_spec(ModuleSpec(f"toy_{name}", None))
        module.plugin = plugin
        monkeypatch.setitem(sys.modules, module.__name__, module)
        site = tmp_path / f"site_{name}"
        info = site / f"toy_{name}-1.dist-info"
        info.mkdir(parents=True)
        requirement = f"Requires-Dist: {needs}; extra == 'heavy'\n" if needs else ""
        (info / "METADATA").write_text(f"Name: toy-{name}\nVersion: 1\n{requirement}")
        entry = f"{name} = {module.__name__}:plugin{' [heavy]' if needs else ''}"
        (info / "entry_points.txt").write_text(f"[{group}]\n{entry}\n")
        monkeypatch.syspath_prepend(site)

    return register


@pytest.fixture(scope="session")
def pip():
    """Runs pip with no index, so that it needs no network."""

    def run(*arguments, python=sys.executable):
        offline = ["--no-index", "--no-deps", "--no-build-isolation", "--disable-pip-version-check"]
        command = [sys.executable, "-m", "pip", "--python", python, *arguments, *offline]
        subprocess.run([*command, "--quiet"], check=True)

    return run
