"""Clients that each send their next message as soon as the last is answered."""

import json
import threading
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from http.client import HTTPConnection, HTTPException
from itertools import count, cycle
from time import perf_counter

_TIMEOUT_SECONDS = 60


class Client:
    """On the standard library, which leaves the most processor time to the server."""

    def __init__(self, port: int) -> None:
        self._connection = HTTPConnection("127.0.0.1", port, timeout=_TIMEOUT_SECONDS)

    def call(self, method: str, path: str, body: object = None) -> bytes:
        content = None if body is None else json.dumps(body).encode()
        self._connection.request(method, path, content, {"Content-Type": "application/json"})
        response = self._connection.getresponse()
        answer = response.read()
        if response.status >= 300:
            raise HTTPException(f"status {response.status}")
        return answer

    def close(self) -> None:
        self._connection.close()


class Load:
    def __init__(self, port: int, visits: Sequence[Sequence[str]], turns: int) -> None:
        self._port, self._turns = port, turns
        self._visits, self._tickets = cycle(visits), count()
        self.seconds: list[float] = []
        """For each turn that was answered."""
        self.errors: list[str] = []
        self.acknowledged: Counter[str] = Counter()
        """Answered turns, by conversation."""
        self.finished = threading.Event()
        """Set once no more turns are to be sent."""

    @contextmanager
    def running(self, clients: int) -> Iterator[None]:
        threads = [threading.Thread(target=self._shop) for _ in range(clients)]
        for thread in threads:
            thread.start()
        try:
            yield
        finally:
            self.finished.set()
            for thread in threads:
                thread.join()

    def wait_for(self, turns: int) -> None:
        while len(self.seconds) < turns and not self.finished.wait(0.02):
            pass

    def _shop(self) -> None:
        while not self.finished.is_set():
            try:
                self._visit(next(self._visits))
            except (OSError, HTTPException) as error:
                self.errors.append(str(error))
                self._take_ticket()

    def _visit(self, messages: Sequence[str]) -> None:
        """Like a real shopper, each opens a new connection and a new conversation."""
        with closing(Client(self._port)) as client:
            conversation = json.loads(client.call("POST", "/v1/conversations"))["id"]
            for text in messages:
                if not self._take_ticket():
                    return
                started = perf_counter()
                client.call("POST", f"/v1/conversations/{conversation}/messages", {"text": text})
                self.seconds.append(perf_counter() - started)
                self.acknowledged[conversation] += 1

    def _take_ticket(self) -> bool:
        if next(self._tickets) >= self._turns:
            self.finished.set()
        return not self.finished.is_set()
