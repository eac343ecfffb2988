"""Real servers on loopback: the service, and Redis."""

import json
import os
import shutil
import socket
import subprocess
import time
from contextlib import ExitStack
from itertools import count

import httpx
import pytest
import redis

from copilot_serve.benchmark.process import COPILOT, ServerProcess

PATIENCE_SECONDS = 60


def _eventually(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (result := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.03)
    return result


def _program(name):
    path = shutil.which(name)
    assert path, f"these tests need {name} on PATH"
    return path


class Server(ServerProcess):
    """With a client. Each request has a connection of its own, so any worker may take it."""

    def __init__(self, *arguments):
        super().__init__(*arguments)
        limits = httpx.Limits(max_keepalive_connections=0)
        self.http = httpx.Client(
            base_url=self.url, timeout=PATIENCE_SECONDS, limits=limits, trust_env=False
        )

    def start(self):
        """Gives the new conversation's path."""
        return f"/v1/conversations/{self.http.post('/v1/conversations').json()['id']}"

    def post(self, conversation, text, key=None):
        headers = {"Idempotency-Key": key} if key else {}
        return self.http.post(f"{conversation}/messages", json={"text": text}, headers=headers)

    def say(self, conversation, text, key=None):
        return self.post(conversation, text, key).raise_for_status().json()

    def said(self, conversation):
        turns = self.http.get(conversation).raise_for_status().json()["turns"]
        return [turn["text"] for turn in turns]

    def search(self, text):
        return self.http.post("/v1/search", json={"text": text}).raise_for_status().json()

    def health(self):
        return self.http.get("/healthz").raise_for_status().json()


class Redis:
    def __init__(self, folder):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self._port = probe.getsockname()[1]
        self._folder = folder
        self.url = f"redis://127.0.0.1:{self._port}"
        self.start()

    def start(self):
        log = self._folder / "redis.log"
        options = f"--bind 127.0.0.1 --port {self._port} --appendonly yes".split()
        with log.open("w") as output:
            command = [_program("redis-server"), *options]
            self._process = subprocess.Popen(command, cwd=self._folder, stdout=output)
        _eventually(lambda: "Ready to accept connections" in log.read_text())

    def stop(self):
        self._process.terminate()
        self._process.wait()

    def client(self):
        return redis.Redis.from_url(self.url, decode_responses=True)


def _launcher(stack, folder, default_catalog):
    numbers = count()

    def launch(*options, catalog=default_catalog, **variables):
        chosen = ["--catalog", catalog] if catalog else []
        words = map(str, [*chosen, "--rate-limit", 0, "--poll", "0.05s", *options])
        environment = {**os.environ, "XDG_STATE_HOME": str(folder / "state"), **variables}
        server = Server(list(words), folder / f"server-{next(numbers)}.log", environment)
        stack.enter_context(server)
        stack.enter_context(server.http)
        return server

    return launch


@pytest.fixture
def serve(tmp_path, small_catalog):
    """Starts `copilot serve` with these options; upper-case keywords are its environment."""
    with ExitStack() as stack:
        yield _launcher(stack, tmp_path, small_catalog)


@pytest.fixture(scope="session")
def server(tmp_path_factory, small_catalog):
    """One that tests share, with three products to a page."""
    with ExitStack() as stack:
        launch = _launcher(stack, tmp_path_factory.mktemp("server"), small_catalog)
        yield launch("--set", "page_size=3")


@pytest.fixture
def failed_start(tmp_path, small_catalog):
    """Runs a `copilot serve` that must not start, and gives what it printed."""

    def run(*options):
        store = f"sqlite:{tmp_path / 'conversations.db'}"
        words = ["--port", 0, "--catalog", small_catalog, "--store", store, *options]
        command = [*COPILOT, "serve", *map(str, words)]
        result = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE_SECONDS)
        assert result.returncode != 0
        assert "Traceback" not in result.stderr
        return result.stderr

    return run


@pytest.fixture
def redis_server(tmp_path):
    running = Redis(tmp_path)
    yield running
    running.stop()


@pytest.fixture(params=["sqlite", "redis"])
def store(request, tmp_path):
    """An address for --store, of each kind."""
    if request.param == "redis":
        return request.getfixturevalue("redis_server").url
    return f"sqlite:{tmp_path / 'conversations.db'}"


@pytest.fixture
def rows(small_catalog):
    return [json.loads(line) for line in small_catalog.read_text().splitlines()]


@pytest.fixture(scope="session")
def eventually():
    """Waits until a function gives something true, and gives that."""
    return _eventually


@pytest.fixture(scope="session")
def chromium_path():
    return _program("chromium")


@pytest.fixture
def toy_plugin(tmp_path):
    """Installs source code as the plugin `toy`, and gives the environment that turns it on."""

    def install(source, kind="stages"):
        folder = tmp_path / "toy"
        (folder / "toy-1.dist-info").mkdir(parents=True)
        (folder / "toy-1.dist-info/METADATA").write_text("Name: toy\nVersion: 1\n")
        (folder / "toy-1.dist-info/entry_points.txt").write_text(f"[copilot.{kind}]\ntoy = toy:Toy")
        (folder / "toy.py").write_text(f"from shopping_copilot.hooks import hookimpl\n{source}")
        return {"PYTHONPATH": str(folder), "COPILOT_PLUGINS": "toy" if kind == "stages" else ""}

    return install
