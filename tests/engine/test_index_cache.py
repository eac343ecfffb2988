import gzip
import os
import random
import resource
import signal
import subprocess
import sys
import time

import pytest

from shopping_copilot import CopilotError, Store

OPEN = "import sys; from shopping_copilot import Store; print(len(Store(sys.argv[1]).index))"


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("COPILOT_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def large(write_catalog):
    return write_catalog([{"title": f"Mug number{n} w{n % 97}"} for n in range(20_000)])


def start(path, **options):
    command = [sys.executable, "-c", OPEN, path]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, **options)


def test_a_second_start_uses_the_same_file(small_catalog):
    built = Store(small_catalog).index.path.stat()

    assert Store(small_catalog).index.path.stat().st_ino == built.st_ino


def test_an_edit_that_keeps_size_and_date_is_seen(write_catalog, shown):
    path = write_catalog([{"title": "Red Mug"}])
    before, old = path.stat(), Store(path)
    path.write_text(path.read_text().replace("Mug", "Hat"))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))

    assert shown(Store(path), "hat") == ["p0"]
    assert shown(old, "mug") == ["p0"]


def test_any_damage_to_the_index_is_mended(small_catalog, shown):
    store = Store(small_catalog)
    expected, path, dice = shown(store, "red t-shirt"), store.index.path, random.Random(0)
    for _ in range(25):
        content = bytearray(path.read_bytes())
        at = dice.randrange(len(content))
        content[at] ^= 1 << dice.randrange(8)
        with path.open("r+b") as file:
            file.write(content)
            file.truncate(dice.choice([0, at, len(content), len(content)]))

        assert shown(Store(small_catalog), "red t-shirt") == expected


def test_an_unwritable_cache_means_building_in_memory(small_catalog, cache, shown):
    cache.write_text("a file, where the folder should be")
    store = Store(small_catalog)

    assert store.index.path is None
    assert shown(store, "loafers") == ["loafer"]


def test_a_full_disk_means_building_in_memory(large, cache):
    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

    output, errors = start(large, preexec_fn=limit_files).communicate()

    assert int(output) == 20_000
    assert b"kept in memory" in errors
    assert not list(cache.rglob("*.*"))


def test_a_killed_build_leaves_nothing_that_is_trusted(large, cache):
    process = start(large)
    while process.poll() is None and not list(cache.rglob("*.draft")):
        time.sleep(0.002)
    process.send_signal(signal.SIGKILL)
    process.communicate()

    assert len(Store(large).index) == 20_000


def test_two_processes_may_start_at_once(large):
    processes = [start(large), start(large)]

    assert [each.communicate() for each in processes] == [(b"20000\n", b"")] * 2


def test_a_file_as_people_save_it(small_catalog, tmp_path, talk):
    saved = b"\xef\xbb\xbf" + small_catalog.read_bytes().replace(b"\n", b"\r\n\r\n")
    (tmp_path / "saved.jsonl.gz").write_bytes(gzip.compress(saved))

    assert talk(Store(tmp_path / "saved.jsonl.gz"), "t-shirt") == talk(
        Store(small_catalog), "t-shirt"
    )


def test_odd_values(write_catalog, shown):
    odd = [
        {"title": "Mug", "price": "—", "store": None, "details": {"Rank": {"Home": 3}, "A": []}},
        {"title": "Mug", "price": "from 12.99", "features": None, "rating_number": None},
        {"title": "", "categories": [""], "details": {"Size": 1e300, "Color": [None]}},
    ]

    assert shown(Store(write_catalog(odd)), "mug over $20") == ["p0"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{"parent_asin": "a"}\n{"parent_asin": ', "line 2: broken JSON"),
        ('{"parent_asin": "a"}\n\n{"parent_asin": "a"}', "line 3: the id 'a' is already on line 1"),
        ('{"parent_asin": "a"}\n{"title": "b"}', 'line 2: "parent_asin" is missing'),
        ("\n", "holds no products"),
    ],
)
def test_a_bad_catalog_is_named_with_line_and_cause(tmp_path, content, cause):
    (tmp_path / "bad.jsonl").write_text(content)

    with pytest.raises(CopilotError, match=f"bad.jsonl.*{cause}"):
        Store(tmp_path / "bad.jsonl")
