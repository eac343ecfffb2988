"""`copilot fetch`, with the kit's addresses pointed at a loopback server."""

import gzip
import hashlib
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from copilot_eval import kit


@pytest.fixture
def site(tmp_path, monkeypatch, small_catalog, write_sessions):
    """The folder that is served. It holds a kit of twenty products and one session."""
    folder = tmp_path / "site"
    folder.mkdir()
    contents = {
        "catalog.jsonl.gz": gzip.compress(small_catalog.read_bytes()),
        "public_set.jsonl": write_sessions(("tee-red", "buying")).read_bytes(),
    }
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        files = []
        for name, content in contents.items():
            (folder / name).write_bytes(content)
            url = f"http://127.0.0.1:{server.server_port}/{name}"
            files.append(kit.KitFile(name, url, hashlib.sha256(content).hexdigest()))
        monkeypatch.setattr(kit, "FILES", tuple(files))
        monkeypatch.setenv("COPILOT_CACHE_DIR", str(tmp_path / "cache"))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield folder
        server.shutdown()


def test_fetched_files_become_the_default(site, copilot):
    assert copilot("fetch").out.count("Verified") == 2
    assert "the official catalog, 20 products" in copilot("eval").out


def test_only_a_missing_or_damaged_file_is_downloaded(site, copilot):
    copilot("fetch")
    (site / "catalog.jsonl.gz").unlink()
    kit.FILES[1].path.write_text("damaged")
    assert copilot("fetch").status == 0
    assert kit.FILES[1].path.read_bytes() == (site / "public_set.jsonl").read_bytes()


def test_a_file_with_another_hash_is_not_kept(site, refusal_of):
    (site / "catalog.jsonl.gz").write_text("A login page")
    assert "was not kept" in refusal_of("fetch")
    assert not list(kit.FILES[0].path.parent.iterdir())


def test_a_failed_download_says_what_to_fetch_by_hand(site, refusal_of):
    (site / "public_set.jsonl").unlink()
    advice = refusal_of("fetch").partition("by hand")[2]
    catalog, sessions = kit.FILES
    assert all(str(part) in advice for part in (sessions.url, sessions.path, sessions.sha256))
    assert catalog.name not in advice


def test_a_mirror_takes_the_place_of_both_addresses(site, copilot):
    (site / "mirror").mkdir()
    for file in kit.FILES:
        (site / file.name).rename(site / "mirror" / file.name)
    mirror = kit.FILES[0].url.replace("catalog.jsonl.gz", "mirror/")
    assert copilot("fetch", "--mirror", mirror).out.count("Verified") == 2
