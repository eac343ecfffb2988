"""The Python API for applications: open a catalog, then hold conversations over it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property
from importlib.util import find_spec
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from .catalogs import open_index
from .engine.dialogue import Dialogue
from .engine.errors import CopilotError
from .engine.product import Product
from .engine.reply import Explanation, Reply
from .engine.settings import Settings, configure
from .engine.shop import Shop
from .engine.state import State
from .stages import StageHost, choose_stages

if TYPE_CHECKING:
    from .engine.storefront import Storefront


class Store:
    """A catalog ready for conversations. Any number of threads may share one.

    `settings` takes the names of `Settings`, and `PLUGIN.option` for a chosen plugin.
    """

    def __init__(
        self,
        catalog_path: str | PathLike[str],
        *,
        shop: Shop | None = None,
        plugins: str | Sequence[str] | None = None,
        settings: Mapping[str, object] | None = None,
    ) -> None:
        stages = choose_stages(plugins)
        self.plugins = tuple(stage.name for stage in stages)
        options = _by_owner(settings or {}, self.plugins)
        self.settings = configure(Settings(), options[""])
        self.shop = shop or Shop()
        self.index = open_index(catalog_path, self.shop)
        self.faults: Counter[str] = Counter()
        """Failures that were logged and survived, by plugin name or `engine`."""
        host = StageHost(stages, self.index, options, self.faults) if stages else None
        self.dialogue = Dialogue(self.index, self.settings, self.shop, _lexicon_path(), host)

    @cached_property
    def storefront(self) -> "Storefront":
        from .engine.storefront import Storefront

        return Storefront(self.dialogue)

    def start(self) -> "Conversation":
        return Conversation(self, State())

    def resume(self, saved: str) -> "Conversation":
        """Carry on from `Conversation.save`, even if the catalog has changed since."""
        return Conversation(self, State.from_json(saved))

    def search(self, text: str) -> Reply:
        return self.start().send(text)

    def product(self, product_id: str) -> Product | None:
        position = self.index.position(product_id)
        return None if position is None else self.index.product(position)


class Conversation:
    """One shopper's storefront conversation. Its `state` is immutable: keep one to undo."""

    def __init__(self, store: Store, state: State) -> None:
        self._storefront = store.storefront
        self.state = state

    def send(self, text: str) -> Reply:
        self.state, reply = self._storefront.respond(self.state, text)
        return reply

    def more(self) -> Reply:
        """The next page."""
        self.state, reply = self._storefront.next_page(self.state)
        return reply

    def drop(self, constraint_id: str) -> Reply:
        """Remove one of `Reply.constraints`; raises KeyError if there is none with this id."""
        self.state, reply = self._storefront.drop(self.state, constraint_id)
        return reply

    def view(self) -> Reply:
        """The current page, from today's catalog. Changes nothing."""
        return self._storefront.view(self.state)

    def explain(self) -> Explanation:
        return self._storefront.explain(self.state)

    def save(self) -> str:
        """The conversation as versioned JSON."""
        return self.state.to_json()


def _lexicon_path() -> Path:
    """The table that ships in vectors/, found without importing that package."""
    package = find_spec("copilot_vectors")
    if package is None or package.origin is None:
        raise CopilotError("the package copilot_vectors is missing; install shopping-copilot again")
    return Path(package.origin).with_name("lexicon.tsv")


def _by_owner(
    settings: Mapping[str, object], plugins: Sequence[str]
) -> dict[str, dict[str, object]]:
    """Settings by the plugin that they belong to; the engine's are under the empty name."""
    owned: dict[str, dict[str, object]] = {owner: {} for owner in ("", *plugins)}
    for name, value in settings.items():
        owner, _, option = name.rpartition(".")
        if owner not in owned:
            raise CopilotError(f"setting {name} is for the plugin {owner}, which is not turned on")
        owned[owner][option] = value
    return owned
