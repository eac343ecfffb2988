import re
import subprocess
import sys
from dataclasses import fields
from pathlib import Path

import pytest

from shopping_copilot import Settings

ROOT = Path(__file__).parent.parent
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("vectors/*.md")])


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)


def test_the_command_reference_names_every_option(tmp_path):
    script = tmp_path / "commands.py"
    script.write_text((ROOT / "docs/commands.py").read_text())
    subprocess.run([sys.executable, script], check=True)

    # Only the names are compared, as argparse lays help out differently in each Python.
    def names(page):
        return set(re.findall(r"^## .+|(?<= )--[a-z]+", page.read_text(), re.M))

    assert names(ROOT / "docs/commands.md") == names(tmp_path / "commands.md")


def test_the_python_example_runs(monkeypatch):
    monkeypatch.chdir(ROOT)
    [example] = re.findall(r"```python\n(.*?)```", Path("docs/storefront.md").read_text(), re.S)
    exec(example, names := {})
    assert names["match"].price < 100


def test_every_setting_is_documented():
    page = (ROOT / "docs/storefront.md").read_text()
    assert [each.name for each in fields(Settings) if f"| `{each.name}` |" not in page] == []
