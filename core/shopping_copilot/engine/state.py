"""All that a conversation remembers: plain, immutable data that outlives a catalog's versions."""

import json
from typing import Any, NamedTuple

from .errors import CopilotError
from .evidence import Evidence

FORMAT_VERSION = 1


class State(NamedTuple):
    turn: int = 0
    evidence: tuple[Evidence, ...] = ()
    evidence_count: int = 0
    """How much evidence there has ever been, so that no id is used twice."""
    said: tuple[tuple[int, str], ...] = ()
    """The clauses that asked for something, with their turns, for stages to read."""
    changed_on: int = 0
    """The turn of the latest change of mind."""
    asked: str = ""
    """The attribute of the question that is waiting for an answer."""
    answers: tuple[str, ...] = ()
    offered: int = 0
    """The id of the evidence that the agent has offered to drop."""
    spent: tuple[str, ...] = ()
    """Attributes that are not to be asked about again."""
    page: tuple[str, ...] = ()
    """The ids of the products on show."""
    paged: tuple[str, ...] = ()
    """The ids on earlier pages of the same results."""
    focus: str = ""
    """The id of the product that "it" means."""

    def latest(self, kind: str, attribute: str = "") -> Evidence | None:
        for each in reversed(self.evidence):
            if each.kind == kind and each.attribute == attribute:
                return each
        return None

    def past_question(self) -> "State":
        """A question that was answered or passed over is not asked again."""
        spent = (
            (self.asked,) if self.asked and self.evidence and self.asked not in self.spent else ()
        )
        return self._replace(asked="", answers=(), spent=self.spent + spent)

    def to_json(self) -> str:
        evidence = [each._asdict() for each in self.evidence]
        return json.dumps({"version": FORMAT_VERSION, **self._asdict(), "evidence": evidence})

    @classmethod
    def from_json(cls, saved: str) -> "State":
        try:
            fields = json.loads(saved, object_hook=_frozen)
            version = fields.pop("version")
            if version != FORMAT_VERSION:
                raise CopilotError(
                    f"the conversation was saved in format {version}, and this release reads "
                    f"format {FORMAT_VERSION}"
                )
            evidence = tuple([Evidence(**each) for each in fields.pop("evidence")])
            return cls(evidence=evidence, **fields)
        except (ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
            raise CopilotError(f"not a saved conversation: {error!r}") from None


def _frozen(value: Any) -> Any:
    if isinstance(value, dict):
        return {
            key: _frozen(item) if isinstance(item, list) else item for key, item in value.items()
        }
    return tuple([_frozen(item) if isinstance(item, list) else item for item in value])
