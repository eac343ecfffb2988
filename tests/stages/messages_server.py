"""A loopback server that speaks the Messages API, and answers as a test tells it to."""

import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

USAGE = {
    "input_tokens": 300,
    "cache_creation_input_tokens": 20,
    "cache_read_input_tokens": 1,
    "output_tokens": 17,
}


class Exchange(BaseHTTPRequestHandler):
    def do_POST(self):
        self.body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.data = json.loads(self.body["messages"][0]["content"])
        self.server.exchanges.append(self)
        with suppress(ConnectionError):
            self.server.behaviour(self)

    def say(self, answer, stop_reason="end_turn"):
        """Answer as a model that thinks first. Anything but text is sent as JSON."""
        text = answer if isinstance(answer, str) else json.dumps(answer)
        thought = {"type": "thinking", "thinking": "Let me see.", "signature": "none"}
        message = {
            "id": "msg_1",
            "type": "message",
            "role": "assistant",
            "model": self.body["model"],
            "content": [thought, {"type": "text", "text": text}],
            "stop_reason": stop_reason,
            "stop_sequence": None,
            "usage": USAGE,
        }
        self.send(200, json.dumps(message))

    def fail(self, status):
        error = {"type": "error", "error": {"type": "api_error", "message": "Try later"}}
        self.send(status, json.dumps(error), retry_after="3600")

    def hang(self):
        self.server.closing.wait()

    def trickle(self):
        """Never finish, and never be silent for long enough to trip a timeout on reading."""
        self.send_response(200)
        self.end_headers()
        while not self.server.closing.wait(0.02):
            self.wfile.write(b" ")

    def send(self, status, text, content_type="application/json", retry_after=None):
        self.send_response(status)
        self.send_header("Content-Type", content_type)
        if retry_after:
            self.send_header("Retry-After", retry_after)
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *_):
        """Keeps the requests out of stderr."""


@contextmanager
def messages_server(behaviour):
    """`behaviour`, which may be replaced, is given each `Exchange`; `exchanges` keeps them."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Exchange) as server:
        server.url = f"http://127.0.0.1:{server.server_port}"
        server.behaviour, server.exchanges, server.closing = behaviour, [], threading.Event()
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            yield server
        finally:
            server.closing.set()
            server.shutdown()
