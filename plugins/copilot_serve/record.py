"""A conversation as it is stored."""

import json
from typing import Literal, NamedTuple, Self

FORMAT = 1

Action = Literal["message", "more", "drop"]


class Turn(NamedTuple):
    key: str
    """Tells a retry from a new turn."""
    action: Action
    text: str
    """The shopper's message, or the id of the dropped constraint."""
    message: str = ""
    """What the store said in reply."""


class Record(NamedTuple):
    """Products are not kept: each page is drawn afresh, from the catalog of the moment."""

    state: str
    """The engine's own versioned form, from `Conversation.save`."""
    turns: tuple[Turn, ...] = ()

    def to_json(self) -> str:
        return json.dumps({"format": FORMAT, "state": self.state, "turns": self.turns})

    @classmethod
    def from_json(cls, text: str) -> Self:
        """Raises ValueError for anything but a record of this format."""
        match json.loads(text):
            case {"format": found, "state": str(state), "turns": list(turns)} if found == FORMAT:
                return cls(state, tuple(Turn(*turn) for turn in turns))
        raise ValueError(f"not a conversation of format {FORMAT}")
