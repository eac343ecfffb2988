"""Asks a hosted language model what a shopper's paraphrase means in the catalog's words."""

from collections.abc import Mapping

from shopping_copilot.engine.index import Index
from shopping_copilot.engine.reply import Usage
from shopping_copilot.engine.settings import configure
from shopping_copilot.engine.stage import Guess, Turn
from shopping_copilot.hooks import hookimpl

from .client import GuardedClient
from .mapper import map_wish
from .options import Options
from .reranker import rerank
from .shortlist import shortlist

_DECISIVE = 0.9


class LlmStage:
    @hookimpl
    def copilot_prepare(self, catalog: Index, options: Mapping[str, object]) -> None:
        self._catalog = catalog
        self._options = configure(Options(), options, "llm.")
        self._client = GuardedClient(self._options)

    @hookimpl
    def copilot_interpret(self, turn: Turn) -> list[Guess]:
        if turn.exact or not turn.unread:
            return []
        return map_wish(self._client, turn, shortlist(self._catalog, turn), self._options)

    @hookimpl
    def copilot_score(self, turn: Turn) -> dict[int, float]:
        if turn.exact or not (turn.wishes and self._options.rerank):
            return {}
        leaders = turn.top(self._options.rerank)
        if len(leaders) < 2 or leaders[0].probability >= _DECISIVE:
            return {}
        return rerank(self._client, self._catalog, turn, leaders)

    @hookimpl
    def copilot_usage(self) -> Usage:
        return self._client.take_usage()
