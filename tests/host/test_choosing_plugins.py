import re

import pytest

from shopping_copilot import Agent, CopilotError, Store
from shopping_copilot.hooks import hookimpl


@pytest.fixture
def prepared(install):
    """Installs the stages `one` and `two`, and lists those that start, with their options."""
    started = []

    class Stage:
        def __init__(self, name):
            self.name = name

        @hookimpl
        def copilot_prepare(self, options):
            started.append((self.name, dict(options)))

    install("one", Stage("one"))
    install("two", Stage("two"))
    return started


@pytest.mark.parametrize(
    ("argument", "variable", "expected"),
    [
        (None, "", []),
        (["two", "one"], "", ["two", "one"]),
        ("one, two,one", "", ["one", "two"]),
        (None, "two,one", ["two", "one"]),
        (["one"], "two", ["one"]),
        ("none", "two", []),
        ([], "two", []),
        (None, "none", []),
    ],
)
def test_the_argument_chooses_and_else_the_environment(
    prepared, small_catalog, monkeypatch, argument, variable, expected
):
    monkeypatch.setenv("COPILOT_PLUGINS", variable)
    Agent(small_catalog, plugins=argument)
    assert [name for name, _ in prepared] == expected


def test_the_command_line_chooses_stages_and_gives_each_its_own_options(
    prepared, copilot, small_catalog
):
    choice = ["--plugins", "one,two", "--set", "two.depth=3", "--set", "gate=off"]
    status, _, _ = copilot("eval", "--catalog", small_catalog, "--count", 2, *choice)
    assert (status, prepared) == (0, [("one", {}), ("two", {"depth": "3"})])


@pytest.mark.parametrize(
    ("choice", "cause"),
    [
        (["--plugins", "onw"], r"unknown plugin 'onw'.*one, onnx"),
        (["--plugins", "none,one"], "both none and a plugin"),
        (["--plugins", "one,bulky"], 'bulky needs not-a-package.*"heavy" extra of toy-bulky'),
        (["--plugins", "llm"], "COPILOT_LLM=1"),
    ],
)
@pytest.mark.parametrize("command", ["eval", "chat"])
def test_a_bad_choice_is_one_clear_error_before_any_work(
    prepared, install, copilot, command, choice, cause
):
    install("bulky", object(), needs="not-a-package")
    status, printed, error = copilot(command, "--catalog", "never-opened.jsonl", *choice)
    assert (status, printed, prepared) == (1, "", [])
    assert re.fullmatch(f"copilot: .*{cause}.*\n", error)


def test_a_setting_for_a_stage_that_is_off_is_an_error(prepared, small_catalog):
    with pytest.raises(CopilotError, match="two, which is not turned on"):
        Agent(small_catalog, plugins=["one"], settings={"two.depth": 3})


def test_a_bad_name_in_the_environment_is_an_error_too(small_catalog, monkeypatch):
    monkeypatch.setenv("COPILOT_PLUGINS", "dence")
    with pytest.raises(CopilotError, match="unknown plugin 'dence'"):
        Agent(small_catalog)


class MisspeltHook:
    @hookimpl
    def copilot_scores(self, turn): ...


class MisspeltArgument:
    @hookimpl
    def copilot_score(self, trun): ...


@pytest.mark.parametrize(
    ("stage", "slip"), [(MisspeltHook, "copilot_scores"), (MisspeltArgument, "trun")]
)
def test_a_misspelt_hook_names_its_plugin(install, small_catalog, stage, slip):
    install("sloppy", stage)
    with pytest.raises(CopilotError, match=f"(?s)plugin sloppy could not be loaded.*{slip}"):
        Store(small_catalog, plugins=["sloppy"])


def test_a_stage_that_cannot_prepare_stops_the_start(install, copilot, small_catalog):
    class Unready:
        @hookimpl
        def copilot_prepare(self):
            raise CopilotError("build the vectors first")

    install("unready", Unready)
    outcome = copilot("chat", "--catalog", small_catalog, "--plugins", "unready")
    assert outcome == (1, "", "copilot: build the vectors first\n")


def test_the_listing_gives_each_plugin_its_state_and_what_to_do(prepared, install, copilot):
    install("bulky", object(), needs="not-a-package")
    status, printed, _ = copilot("plugins", "--plugins", "one")
    assert (status, prepared) == (0, [])
    for row in (
        r"one +stage +on\b",
        r"two +stage +off .*--plugins two",
        r"llm +stage +off .*language model.*COPILOT_LLM=1",
        r'bulky +stage +not installed .*"heavy" extra of toy-bulky',
        r"feeds +reader +ready",
        r"chat +command +ready +Talk to a store",
    ):
        assert re.search(f"^{row}", printed, re.MULTILINE), row
