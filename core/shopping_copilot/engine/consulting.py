"""Shows a turn to the optional stages, and takes in what they say."""

from collections.abc import Callable
from itertools import groupby

from .attributes.audiences import GROUPS
from .belief import Posterior
from .bits import bitset
from .evidence import Evidence, term_of
from .index import Index
from .stage import Stages, Turn
from .state import State
from .text.lexicon import content_words
from .text.negation import NOT
from .text.tables import word_set
from .update import with_evidence
from .vocabulary import Vocabulary

_LEADERS = 5
_MOST_GUESSES = 8


class Consultant:
    def __init__(self, stages: Stages, index: Index, vocabulary: Vocabulary) -> None:
        self._stages, self._index, self._vocabulary = stages, index, vocabulary

    def interpret(
        self, state: State, message: str, believe: Callable[[State], Posterior], exact: bool
    ) -> State:
        """The state with the stages' guesses at what the message means."""
        guesses = self._stages.interpret(self._turn(state, message, believe(state), exact))
        evidence = [
            Evidence("guess", text, content_words(text), "category" * is_kind, confidence=sure)
            for text, sure, is_kind in guesses[:_MOST_GUESSES]
        ]
        return with_evidence(state, [each for each in evidence if each.words])

    def score(self, state: State, message: str, posterior: Posterior, exact: bool) -> None:
        self._stages.score(self._turn(state, message, posterior, exact), posterior.add)

    def _turn(self, state: State, message: str, posterior: Posterior, exact: bool) -> Turn:
        wishes = self._wishes(state, exact)
        new_wish = wishes.get(state.turn, "") if message else ""
        unread = () if exact else self._unread(new_wish, posterior)
        refusals = tuple(
            [" ".join(each.words) for each in state.evidence if each.kind == "refusal"]
        )
        return Turn(message, (*wishes.values(),), new_wish, refusals, unread, exact, posterior.top)

    def _unread(self, wish: str, posterior: Posterior) -> tuple[str, ...]:
        small = word_set("speech/words", "linker") | word_set("speech/words", "negated auxiliary")
        asked = [word for word in content_words(wish) if word not in small and word not in GROUPS]
        leaders = bitset(each.position for each in posterior.top(_LEADERS)) if asked else 0
        return tuple([word for word in asked if not self._index.holders(term_of(word)) & leaders])

    def _wishes(self, state: State, exact: bool) -> dict[int, str]:
        """Each turn's clauses, without the words whose evidence no longer stands."""
        small, wishes = word_set("speech/words", "filler"), {}
        for turn, group in groupby(state.said, key=lambda clause: clause[0]):
            clauses = [clause.split() for _, clause in group]
            standing = [
                each
                for each in state.evidence
                if each.turn == turn and each.kind not in ("refusal", "guess")
            ]
            wanted = {word for each in standing for word in each.words}
            if any(each.attribute == "audience" for each in standing):
                wanted |= GROUPS.keys()
            if standing and not exact:
                # A word that means nothing to the core is just what a stage is for.
                others = {word for clause in clauses for word in clause} - wanted - small
                wanted |= {word for word in others if not self._vocabulary.senses(term_of(word))}
            kept = [
                " ".join([word for word in clause if word in wanted or word in small])
                for clause in clauses
                if wanted.intersection(clause)
            ]
            if kept:
                wishes[turn] = ", ".join(kept).replace(NOT, "won't ")
        return wishes
