"""Why a request is refused. Each reason has a code for programs and an HTTP status."""

from typing import ClassVar

from shopping_copilot import CopilotError


class Refusal(CopilotError):
    """Its message is sent to the client, so it holds nothing private."""

    status: ClassVar[int]
    code: ClassVar[str]


class UnknownConversation(Refusal):
    status, code = 404, "unknown_conversation"

    def __init__(self) -> None:
        super().__init__("There is no such conversation. It may have expired; start a new one.")


class UnknownConstraint(Refusal):
    status, code = 404, "unknown_constraint"


class ConversationFull(Refusal):
    status, code = 409, "conversation_full"


class UnreadableConversation(Refusal):
    status, code = 409, "unreadable_conversation"


class KeyReused(Refusal):
    status, code = 422, "key_reused"


class StoreDown(Refusal):
    """The cause is chained, for the owner's log."""

    status, code = 503, "store_down"

    def __init__(self) -> None:
        super().__init__("Conversations cannot be reached just now. Try again shortly.")
