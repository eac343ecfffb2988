import json
from pathlib import Path

import pytest


@pytest.fixture(scope="session", autouse=True)
def isolated_environment(tmp_path_factory):
    """Keeps the user's cache and plugin choices out of the tests."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("COPILOT_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
        patch.delenv("COPILOT_PLUGINS", raising=False)
        patch.delenv("COPILOT_LLM", raising=False)
        yield


@pytest.fixture(scope="session")
def small_catalog():
    """Twenty products of clothing and accessories."""
    return Path(__file__).parent / "cases" / "store.jsonl"


@pytest.fixture
def write_catalog(tmp_path):
    """Writes rows as a catalog, numbering those that have no id."""

    def write(rows, name="catalog.jsonl"):
        path = tmp_path / name
        lines = [json.dumps({"parent_asin": f"p{n}", **row}) + "\n" for n, row in enumerate(rows)]
        path.write_text("".join(lines))
        return path

    return write
