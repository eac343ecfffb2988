import json
import textwrap
from typing import NamedTuple

import pytest

from shopping_copilot.cli import main

from ..stages.messages_server import messages_server


class Finished(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture(autouse=True)
def empty_working_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def copilot(capsys):
    def run(*words):
        try:
            status = main(list(map(str, words)))
        except SystemExit as refusal:
            status = refusal.code
        return Finished(status, *capsys.readouterr())

    return run


@pytest.fixture
def result_of(copilot, tmp_path):
    """What a command that must succeed saves under an option, by default `--output`."""

    def run(*words, option="--output"):
        path = tmp_path / "saved.json"
        finished = copilot(*words, option, path)
        assert finished.status == 0, finished.err
        return json.loads(path.read_text())

    return run


@pytest.fixture
def refusal_of(copilot):
    """The message of a command that must fail."""

    def run(*words):
        finished = copilot(*words)
        assert finished.status != 0
        assert "Traceback" not in finished.err
        return finished.err

    return run


@pytest.fixture
def write_sessions(tmp_path):
    """Takes a target, a scenario and optionally more keys for each session."""

    def write(*sessions):
        rows = [
            {
                "sample_id": f"s{number}",
                "scenario_type": scenario,
                "ground_truth": {"parent_asin": target},
                **dict(*more),
            }
            for number, (target, scenario, *more) in enumerate(sessions)
        ]
        path = tmp_path / "sessions.jsonl"
        path.write_text("".join(json.dumps(row) + "\n" for row in rows))
        return path

    return write


@pytest.fixture
def write_agent(tmp_path):
    """Lays out an entry as the organiser's kit does, given the body of its `respond`."""

    def write(body, name="entry"):
        folder = tmp_path / name
        (folder / "starter").mkdir(parents=True)
        source = (
            "import os, time\n"
            "class Agent:\n"
            "    def __init__(self, catalog): self.catalog = catalog\n"
            "    def reset(self, session_id, profile): self.profile = profile\n"
            "    def respond(self, session_id, message, turn, top_k):\n"
        )
        body = textwrap.indent(textwrap.dedent(body).strip(), " " * 8)
        (folder / "starter" / "agent.py").write_text(f"{source}{body}\n")
        return folder

    return write


@pytest.fixture
def small(small_catalog):
    """Options for twenty drawn sessions over twenty products."""
    return ["--catalog", small_catalog, "--count", 20]


@pytest.fixture
def model(monkeypatch):
    """A loopback server in place of the hosted model, with the llm stage switched on."""
    with messages_server(lambda asked: asked.say({"picks": []})) as server:
        monkeypatch.setenv("COPILOT_LLM", "1")
        monkeypatch.setenv("ANTHROPIC_API_KEY", "dummy-key")
        monkeypatch.setenv("ANTHROPIC_BASE_URL", server.url)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield server
