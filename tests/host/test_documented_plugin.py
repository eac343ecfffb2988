"""Installs the example of docs/plugins.md, and runs the commands that the page gives."""

import os
import re
import subprocess
import sysconfig
from pathlib import Path

import pytest

PAGE = (Path(__file__).parents[2] / "docs" / "plugins.md").read_text("utf-8")
FILES = re.findall(r"^`(\S+)`\n\n```\w+\n(.*?)^```", PAGE, re.MULTILINE | re.DOTALL)
LIST, COUNT, CHAT, CHAT_WITH_STAGE = re.search(r"```sh\n([^`]*)", PAGE)[1].splitlines()


@pytest.fixture(scope="module")
def shell(pip, tmp_path_factory):
    project, site = tmp_path_factory.mktemp("project"), tmp_path_factory.mktemp("site")
    for name, text in FILES:
        (project / name).parent.mkdir(exist_ok=True)
        (project / name).write_text(text)
    pip("install", project, "--target", site)
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    environment = {**os.environ, "PYTHONPATH": str(site), "PATH": path, "COLUMNS": "200"}

    def run(line):
        finished = subprocess.run(
            line, shell=True, cwd=project, env=environment, capture_output=True, text=True
        )
        return finished.stdout + finished.stderr

    return run


def test_all_three_are_listed_with_their_summaries(shell):
    printed = shell(LIST)
    assert re.search(r"house +stage +off +Favours the shop's own brand", printed)
    assert re.search(r"stock +reader +ready +Reads \.stock files", printed)
    assert re.search(r"brands +command +ready +Count the products", printed)


def test_the_command_reads_the_new_format(shell):
    assert shell(COUNT) == "2 Hilltop\n1 Corner\n"


def test_the_stage_puts_the_house_brand_first_only_when_chosen(shell):
    assert re.search(r"^ 1 +Green Tea *$", shell(CHAT), re.MULTILINE)
    assert re.search(r"^ 1 +Loose Green Tea *$", shell(CHAT_WITH_STAGE), re.MULTILINE)


def test_their_errors_reach_the_user_as_one_line(shell):
    unknown_brand = shell(f"{CHAT_WITH_STAGE} --set house.brand=Acme")
    assert unknown_brand == "copilot: no product has the brand 'Acme'; set house.brand\n"
    broken_line = shell("echo Tea > broken.stock; copilot brands broken.stock")
    assert broken_line == "copilot: broken.stock, line 1: expected: title | brand\n"
