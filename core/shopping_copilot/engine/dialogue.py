"""The parts that both modes share, for one catalog."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from .belief import Likelihoods, Weigher
from .consulting import Consultant
from .index import Index
from .reply import Explanation, Usage
from .settings import Settings
from .shop import Shop
from .stage import Candidate, Stages
from .state import State
from .text.lexicon import Lexicon
from .vocabulary import Vocabulary

MAX_MESSAGE_LENGTH = 4000
TOO_LONG = (
    f"Sorry, that is more than I can read at once. Please keep it under {MAX_MESSAGE_LENGTH:,} "
    "characters."
)
_LEADERS_EXPLAINED = 5


@dataclass(frozen=True)
class Dialogue:
    index: Index
    settings: Settings
    shop: Shop
    lexicon: Path
    stages: Stages | None

    @property
    def currency(self) -> str:
        return self.index.currency or self.shop.currency

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self.index, Lexicon(self.lexicon), self.shop.synonyms, self.settings)

    @cached_property
    def weigher(self) -> Weigher:
        return Weigher(self.index, Likelihoods(self.index, self.vocabulary, self.settings))

    @cached_property
    def consultant(self) -> Consultant | None:
        return Consultant(self.stages, self.index, self.vocabulary) if self.stages else None

    def usage(self) -> Usage:
        return self.stages.usage() if self.stages else Usage()

    def explanation(
        self, state: State, leaders: Sequence[Candidate], question_values: dict[str, float]
    ) -> Explanation:
        return Explanation(
            tuple(
                (
                    each.attribute or each.kind,
                    each.label + " (in doubt)" * each.doubted,
                    each.confidence,
                )
                for each in state.evidence
            ),
            tuple(
                (self.index.product(each.position), each.probability)
                for each in leaders[:_LEADERS_EXPLAINED]
            ),
            question_values,
        )
