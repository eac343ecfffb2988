"""A start that cannot work says why, and one that is ended leaves nothing behind."""

import pytest


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--catalog", "absent.jsonl"], "absent.jsonl: No such file"),
        (["--store", "conversations.db"], "--store must be sqlite:PATH"),
        (["--allow-origin", "shop.example"], "expected an origin such as"),
        (["--expire", "24"], "expected a time such as"),
        (["--workers", "0"], "expected a whole number from 1"),
        (["--plugins", "absent"], "unknown plugin 'absent'"),
    ],
)
def test_a_bad_option_is_named(failed_start, options, cause):
    assert cause in failed_start(*options)


def test_a_port_in_use_is_named(failed_start, server):
    assert f"port {server.port}: Address already in use" in failed_start("--port", server.port)


def test_a_file_that_is_no_database_is_left_alone(failed_start, tmp_path):
    file = tmp_path / "notes.txt"
    file.write_text("remember the milk")
    assert "cannot keep conversations there" in failed_start("--store", f"sqlite:{file}")
    assert file.read_text() == "remember the milk"


def test_a_refused_password_is_not_printed(failed_start, redis_server):
    printed = failed_start("--store", redis_server.url.replace("//", "//shop:sesame@"))
    assert "cannot reach the conversation store" in printed
    assert "sesame" not in printed


@pytest.mark.parametrize("workers", [1, 2])
def test_sigterm_ends_it_cleanly(serve, tmp_path, workers):
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    server = serve("--workers", workers, TMPDIR=str(scratch))
    server.start()
    server.process.terminate()
    assert server.process.wait() == 0
    assert list(scratch.iterdir()) == []
    assert "Traceback" not in server.output
