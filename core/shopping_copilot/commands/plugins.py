"""List the plugins, their state and what to install."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable

from rich.console import Console
from rich.table import Table

from ..discovery import COMMANDS, READERS, STAGES, Plugin, discover
from ..hooks import hookimpl
from ..stages import LLM_SWITCH, choose_stages


@hookimpl
def copilot_command(parser: ArgumentParser) -> Callable[[Namespace], None]:
    parser.add_argument("--plugins", metavar="A,B", help="show the state under this choice")
    return _run


def _run(arguments: Namespace) -> None:
    chosen = [plugin.name for plugin in choose_stages(arguments.plugins)]
    table = Table("plugin", "kind", "state", "what it does", box=None, pad_edge=False)
    for kind, group in (("stage", STAGES), ("reader", READERS), ("command", COMMANDS)):
        for plugin in discover(group).values():
            state, advice = _state(plugin, group == STAGES, chosen)
            table.add_row(plugin.name, kind, state, f"{plugin.summary} {advice}".strip())
    Console(markup=False, highlight=False).print(table)


def _state(plugin: Plugin, is_stage: bool, chosen: list[str]) -> tuple[str, str]:
    if plugin.missing:
        return "not installed", f"Install {plugin.install_hint}"
    if not is_stage:
        return "ready", ""
    if plugin.name in chosen:
        return "on", ""
    switch = f"{LLM_SWITCH}=1" if plugin.name == "llm" else f"--plugins {plugin.name}"
    return "off", f"Turn it on with {switch}"
