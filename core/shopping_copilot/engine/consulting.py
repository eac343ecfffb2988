"""Shows a turn to the optional stages, and takes in what they say."""

from collections.abc import Callable, Sequence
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

_LEADERS = 5
_MOST_GUESSES = 8


def consult(
    stages: Stages,
    index: Index,
    state: State,
    message: str,
    believe: Callable[[State], Posterior],
    exact: bool = False,
) -> tuple[State, Posterior]:
    """The state with the stages' guesses, and its posterior with their scores.

    With no `message`, nothing new has been said, and there is nothing to interpret.
    """
    posterior = believe(state)
    turn = _turn(index, state, message, posterior, exact)
    guesses = stages.interpret(turn)[:_MOST_GUESSES] if message else ()
    if guesses:
        evidence = [
            Evidence(
                "guess", text, content_words(text), "category" * is_kind, confidence=confidence
            )
            for text, confidence, is_kind in guesses
        ]
        state = with_evidence(state, [each for each in evidence if each.words])
        posterior = believe(state)
        turn = _turn(index, state, message, posterior, exact)
    stages.score(turn, posterior.add)
    return state, posterior


def _turn(index: Index, state: State, message: str, posterior: Posterior, exact: bool) -> Turn:
    wishes = _wishes(state)
    new_wish = wishes.get(state.turn, "") if message else ""
    unread: Sequence[str] = ()
    if new_wish and not exact:
        leaders = bitset(candidate.position for candidate in posterior.top(_LEADERS))
        unread = [
            each for each in content_words(new_wish) if not index.holders(term_of(each)) & leaders
        ]
    refusals = [" ".join(each.words) for each in state.evidence if each.kind == "refusal"]
    return Turn(
        message,
        tuple(wishes.values()),
        new_wish,
        tuple(refusals),
        tuple(unread),
        exact,
        posterior.top,
    )


def _wishes(state: State) -> dict[int, str]:
    """Each turn's clauses, without the words whose evidence no longer stands."""
    small = word_set("speech/words", "filler")
    wishes = {}
    for turn, clauses in groupby(state.said, key=lambda clause: clause[0]):
        standing = [
            each
            for each in state.evidence
            if each.turn == turn and each.kind not in ("refusal", "guess") and not each.doubted
        ]
        wanted = {word for each in standing for word in each.words}
        gendered = any(each.attribute == "audience" for each in standing)
        kept = []
        for _, clause in clauses:
            said = [
                word
                for word in clause.split()
                if word in wanted or word in small or (gendered and word in GROUPS)
            ]
            kept += [" ".join(said).replace(NOT, "won't ")] if wanted.intersection(said) else []
        if kept:
            wishes[turn] = ", ".join(kept)
    return wishes
