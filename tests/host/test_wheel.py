"""The project as a user has it: a wheel in a new environment with no extras and no checkout."""

import json
import os
import re
import subprocess
import sysconfig
import venv
import zipfile
from importlib import metadata
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from shopping_copilot import Store

CHECKOUT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def wheel(pip, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    pip("wheel", CHECKOUT, "--wheel-dir", folder)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def installed(pip, wheel, tmp_path_factory):
    """Runs the `copilot` script of the new environment."""
    home = tmp_path_factory.mktemp("environment")
    venv.create(home, symlinks=True)
    pip("install", wheel, python=home / "bin" / "python")
    link_dependencies("shopping-copilot", Path(sysconfig.get_path("purelib", vars={"base": home})))
    environment = {**os.environ, "PYTHONPATH": "", "COLUMNS": "300"}
    environment["COPILOT_CACHE_DIR"] = str(home / "cache")

    def run(*arguments, typed="", **variables):
        return subprocess.run(
            [home / "bin" / "copilot", *arguments],
            input=typed,
            env=environment | variables,
            cwd=home,
            capture_output=True,
            text=True,
        )

    return run


def link_dependencies(project, site):
    """Lends the new environment what a plain install would download."""
    for need in map(Requirement, metadata.requires(project) or ()):
        if need.marker is None or need.marker.evaluate({"extra": ""}):
            library = metadata.distribution(need.name)
            for top in {file.parts[0] for file in library.files} - {".."}:
                if not (site / top).exists():
                    (site / top).symlink_to(library.locate_file(top))
            link_dependencies(need.name, site)


def test_the_wheel_holds_only_packages_with_the_project_s_own_names(wheel):
    with zipfile.ZipFile(wheel) as archive:
        tops = {name.partition("/")[0] for name in archive.namelist()}
    assert "shopping_copilot" in tops
    assert [top for top in tops if not top.startswith(("shopping_copilot", "copilot_"))] == []


def test_it_evaluates_on_the_demo(installed, tmp_path):
    result = tmp_path / "result.json"
    finished = installed("eval", "--plugins", "none", "--count", "20", "--output", result)
    assert finished.returncode == 0, finished.stderr
    assert json.loads(result.read_text())["recommended_technical_score"] > 0.9


def test_it_chats_as_the_checkout_does(installed, small_catalog):
    message = "navy tees, no polyester"
    finished = installed("chat", "--json", "--catalog", small_catalog, typed=message)
    expected = Store(small_catalog).search(message).to_dict()
    assert expected["products"]
    assert (finished.stderr, finished.stdout) == ("", json.dumps(expected) + "\n")


def test_the_listing_says_what_to_install(installed):
    printed = installed("plugins").stdout
    for stage in ("dense", "onnx", "llm"):
        assert re.search(rf'^{stage} +stage +not installed .*"\.\[{stage}\]"', printed, re.M)


@pytest.mark.parametrize(
    ("arguments", "variables", "extra"),
    [
        (["eval", "--plugins", "dense"], {}, "dense"),
        (["eval"], {"COPILOT_LLM": "1"}, "llm"),
        (["serve"], {}, "serve"),
    ],
)
def test_a_missing_extra_is_one_line_that_says_what_to_install(
    installed, arguments, variables, extra
):
    finished = installed(*arguments, **variables)
    assert (finished.returncode, finished.stdout) == (1, "")
    assert re.fullmatch(rf'copilot: .* pip install "\.\[{extra}\]"\n', finished.stderr)
