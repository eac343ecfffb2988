"""A shopper whose every sentence is written out in the session's script."""

from itertools import cycle

from shopping_copilot.engine.protocol.rules import OPEN_QUESTION

from ..agents.player import Response
from ..sessions import Change, Script
from .shopper import Shopper, Voice, template_voice, verbatim


class ScriptedShopper(Shopper):
    def __init__(
        self, script: Script, change: Change | None = None, voice: Voice = template_voice
    ) -> None:
        self._opener = script.opener
        self._clues = list(script.clues)
        self._shrugs = cycle(script.shrugs)
        self._change = change
        self._voice = voice
        self.counts_from = change.turn if change else 1

    def say(self, turn: int, last: Response) -> str:
        return self._voice(verbatim(self._sentence(turn, last.asked)))

    def _sentence(self, turn: int, asked: str) -> str:
        if turn == 1:
            return self._opener
        if self._change and turn == self._change.turn:
            return self._change.message
        for clue in self._clues:
            if asked and asked in (clue.attribute, OPEN_QUESTION):
                self._clues.remove(clue)
                return clue.text
        return next(self._shrugs)
