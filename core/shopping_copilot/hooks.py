"""The hooks that plugins implement, with `@hookimpl`. See docs/plugins.md."""

from __future__ import annotations

from typing import TYPE_CHECKING

import pluggy

if TYPE_CHECKING:
    from argparse import ArgumentParser, Namespace
    from collections.abc import Callable, Mapping, Sequence
    from pathlib import Path

    from .engine.catalog import Catalog
    from .engine.index import Index
    from .engine.reply import Usage
    from .engine.shop import Shop
    from .engine.stage import Guess, Turn

hookimpl = pluggy.HookimplMarker("copilot")
hookspec = pluggy.HookspecMarker("copilot")


class Hooks:
    """An entry point names a module that holds hooks, or a class that is made once per catalog."""

    # copilot.stages

    @hookspec
    def copilot_prepare(self, catalog: Index, options: Mapping[str, object]) -> None:
        """Get ready for a catalog. `--set NAME.option=value` arrives in `options`.

        An exception stops the start: raise `CopilotError` to say what the user must do.
        """

    @hookspec(firstresult=True)
    def copilot_interpret(self, turn: Turn) -> Sequence[Guess] | None:
        """Say what the newest message may mean, in the catalog's own strings."""

    @hookspec(firstresult=True)
    def copilot_score(self, turn: Turn) -> Mapping[int, float] | None:
        """Log-likelihoods of all the wishes so far, by product position; the rest count as 0."""

    @hookspec(firstresult=True)
    def copilot_usage(self) -> Usage | None:
        """The tokens that this thread has spent since it last asked."""

    # copilot.commands

    @hookspec(firstresult=True)
    def copilot_command(self, parser: ArgumentParser) -> Callable[[Namespace], int | None] | None:
        """Add the command's options, and return the function that runs it."""

    # copilot.readers

    @hookspec(firstresult=True)
    def copilot_read(self, path: Path, shop: Shop) -> Catalog | None:
        """Read a catalog file, or return None if it is not of this reader's formats."""


def hooks_of(name: str, plugin: object) -> pluggy.HookRelay:
    """A relay for one plugin alone, so that its failure cannot skip another's hook."""
    manager = pluggy.PluginManager("copilot")
    manager.add_hookspecs(Hooks)
    manager.register(plugin, name)
    manager.check_pending()
    for hook in vars(Hooks):
        marked = hook.startswith("_") or getattr(manager.hook, hook).get_hookimpls()
        if not marked and hasattr(plugin, hook):
            raise pluggy.PluginValidationError(plugin, f"{hook} lacks the @hookimpl marker")
    return manager.hook
