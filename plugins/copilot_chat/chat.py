"""A conversation with slash commands and undo, apart from how it is shown."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from shopping_copilot import Explanation, Reply, Store
from shopping_copilot.engine.state import State

COMMANDS = {
    "/more": "show the next page",
    "/why": "show the evidence, the likeliest products and the value of each question",
    "/drop": "remove one wish, as in /drop navy",
    "/undo": "take back the last step",
    "/reset": "start again",
    "/help": "show this list",
    "/quit": "leave",
}
_UNDO_STEPS = 100


@dataclass(frozen=True)
class Answer:
    reply: Reply
    is_notice: bool = False
    """Whether this is the chat speaking, as for /help, with the conversation left as it was."""
    explanation: Explanation | None = None
    ends: bool = False

    def to_dict(self) -> dict[str, Any]:
        if self.explanation is None:
            return self.reply.to_dict()
        evidence = [
            {"kind": kind, "label": label, "confidence": confidence}
            for kind, label, confidence in self.explanation.evidence
        ]
        leaders = [
            {"id": product.id, "title": product.title, "probability": probability}
            for product, probability in self.explanation.leaders
        ]
        values = dict(self.explanation.question_values)
        why = {"evidence": evidence, "leaders": leaders, "question_values": values}
        return {**self.reply.to_dict(), "why": why}


class Chat:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._conversation = store.start()
        self.reply = Reply("What are you looking for?")
        """The engine's latest reply, which notices such as the help do not replace."""
        self._start = (self._conversation.state, self.reply)
        self._earlier: deque[tuple[State, Reply]] = deque(maxlen=_UNDO_STEPS)

    @property
    def page(self) -> tuple[str, ...]:
        """The ids of the products that "the first" and "the second" now refer to."""
        return self._conversation.state.page

    def answer(self, line: str) -> Answer:
        line = line.strip()
        if not line.startswith("/"):
            return self._step(lambda: self._conversation.send(line))
        name, _, argument = line.lower().partition(" ")
        match name:
            case "/more":
                return self._step(self._conversation.more)
            case "/why":
                notice = self._notice("Here is how I read things so far.")
                return replace(notice, explanation=self._conversation.explain())
            case "/drop":
                return self._drop(argument.strip())
            case "/undo":
                return self._undo()
            case "/reset":
                return self._step(self._reset)
            case "/help":
                lines = [f"{command:<8}{purpose}" for command, purpose in COMMANDS.items()]
                return self._notice("\n".join(["Say what you want in your own words, or:", *lines]))
            case "/quit" | "/exit":
                return replace(self._notice("Goodbye!"), ends=True)
        return self._notice(f"That is not a command. The commands are {', '.join(COMMANDS)}.")

    def _step(self, act: Callable[[], Reply]) -> Answer:
        """Do something that /undo can take back."""
        before = (self._conversation.state, self.reply)
        self.reply = act()
        if self._conversation.state != before[0]:
            self._earlier.append(before)
        return Answer(self.reply)

    def _reset(self) -> Reply:
        self._conversation.state, opening = self._start
        return replace(opening, message=f"Starting again. {opening.message}")

    def _undo(self) -> Answer:
        if not self._earlier:
            return self._notice("There is nothing to undo.")
        self._conversation.state, self.reply = self._earlier.pop()
        return Answer(replace(self.reply, message=f"Undone. {self.reply.message}"))

    def _drop(self, words: str) -> Answer:
        wishes = self.reply.constraints
        if not wishes:
            return self._notice("There is nothing to drop.")
        named = [wish for wish in wishes if words == wish.label.lower()]
        named = named or [wish for wish in wishes if words and words in wish.label.lower()]
        if len(named) != 1:
            return self._notice(f"Drop which one? {'; '.join(wish.label for wish in wishes)}")
        return self._step(lambda: self._conversation.drop(named[0].id))

    def _notice(self, message: str) -> Answer:
        return Answer(Reply(message, constraints=self.reply.constraints), is_notice=True)
