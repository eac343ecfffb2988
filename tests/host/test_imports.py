import ast
import subprocess
import sys
from importlib.util import resolve_name
from pathlib import Path

import pytest

import shopping_copilot

CORE = Path(shopping_copilot.__file__).parent
NETWORK = {
    *("asyncio", "ftplib", "http", "imaplib", "poplib", "smtplib", "socket", "socketserver"),
    *("ssl", "urllib", "webbrowser", "wsgiref", "xmlrpc"),
}
EXTRAS = {
    *("anthropic", "fastapi", "httpx2", "huggingface_hub", "numpy", "onnx", "onnxruntime"),
    *("pydantic", "sentence_transformers", "tokenizers", "torch", "transformers", "uvicorn"),
}
OPTIONAL_PARTS = {"copilot_build", "copilot_dense", "copilot_llm", "copilot_onnx", "copilot_serve"}

_REPORT_MODULES = """
import atexit, sys
atexit.register(lambda: print(*sys.modules))
"""


def imported_by(folder):
    """Every module that the folder's source names in an import, at any depth, by full name."""
    for path in folder.rglob("*.py"):
        package = ".".join(path.relative_to(CORE.parent).parent.parts)
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield resolve_name("." * node.level + (node.module or ""), package)


def packages(modules):
    return {module.partition(".")[0] for module in modules}


def loaded_by(program, *arguments):
    """The modules that a fresh interpreter holds when the program ends."""
    command = [sys.executable, "-c", _REPORT_MODULES + program, *arguments]
    finished = subprocess.run(command, input="a t-shirt", capture_output=True, text=True)
    assert finished.returncode == 0, finished.stderr
    return set(finished.stdout.splitlines()[-1].split())


def loaded_by_command(*arguments):
    return loaded_by("import shopping_copilot.__main__", *arguments)


def test_the_engine_imports_no_third_party_or_network_module():
    modules = set(imported_by(CORE / "engine"))
    outside = packages(name for name in modules if not name.startswith("shopping_copilot.engine"))
    assert "json" in outside
    # `_typeshed` exists only for the type checker.
    assert outside - sys.stdlib_module_names - {"_typeshed"} == set()
    assert outside & NETWORK == set()


def test_the_core_imports_no_other_part_of_the_project():
    outside = packages(imported_by(CORE)) - sys.stdlib_module_names - {"_typeshed"}
    assert outside == {"shopping_copilot", "pluggy", "rich"}


def test_the_default_agent_runs_on_the_standard_library(small_catalog):
    program = """
from shopping_copilot import Agent
agent = Agent(sys.argv[1])
agent.reset("session", {})
agent.respond("session", "somthing cosy to sleep in", 1, 10)
"""
    added = packages(loaded_by(program, small_catalog) - loaded_by(""))
    assert added - sys.stdlib_module_names - {"copilot_vectors"} == {"shopping_copilot"}


@pytest.mark.parametrize("command", [["eval", "--count", "3"], ["chat"]], ids=" ".join)
def test_a_default_run_imports_no_library_of_an_extra(small_catalog, command):
    loaded = packages(loaded_by_command(*command, "--catalog", small_catalog))
    assert loaded & (EXTRAS | OPTIONAL_PARTS | {"copilot_feeds"}) == set()


@pytest.mark.parametrize("command", ["plugins", "--help"])
def test_plugins_are_listed_without_being_imported(command):
    loaded = loaded_by_command(command)
    assert packages(loaded) & EXTRAS == set()
    assert loaded & {"copilot_llm.stage", "copilot_feeds.reader", "copilot_chat.command"} == set()
