"""How a message changes the state: what is added, what is replaced, what is taken back."""

from collections.abc import Collection, Iterable, Sequence

from .evidence import Evidence, Reading, term_of, wish
from .settings import Settings
from .state import State
from .text.negation import NOT

MAX_EVIDENCE = 48
_SINGLE_KINDS = ("product", "option", "budget", "order", "code", "like", "shelf")


def updated(state: State, reading: Reading, settings: Settings) -> State:
    turn = state.turn + 1
    coded = any(each.kind == "code" and each.confidence == 1 for each in reading.evidence)
    if reading.restarts or (coded and not reading.doubts_rest) or not settings.state:
        state = State(turn=state.turn, evidence_count=state.evidence_count, changed_on=turn)

    kept = _take_back(state.evidence, reading)
    named = any(not reading.retracted.isdisjoint(each.terms) for each in state.evidence)
    # "Make that red" says what it takes back; "ignore my earlier preference" does not.
    vague = reading.doubts_rest or ("override" in reading.cues and not named)
    if reading.new_product:
        state = state._replace(spent=(), focus="")
        kept = [_doubt(each) for each in kept if _outlives_product(each, reading)]
    elif reading.changes and vague and settings.override != "keep":
        erased = settings.override == "erase"
        kept = [each for each in map(_doubt, kept) if not (erased and each.doubted)]

    changed = reading.changes or reading.new_product or named
    state = state._replace(
        turn=turn,
        evidence=tuple(kept),
        said=(*state.said, *[(turn, clause) for clause in reading.said]),
        changed_on=turn if changed else state.changed_on,
        spent=tuple(dict.fromkeys((*state.spent, *reading.indifferent))),
    )
    return with_evidence(state, reading.evidence)


def with_evidence(state: State, added: Iterable[Evidence]) -> State:
    """Adds evidence to this turn. Saying a thing twice does not make it count double."""
    evidence, count = list(state.evidence), state.evidence_count
    for each in added:
        if each.claim not in [other.claim for other in evidence]:
            count += 1
            evidence.append(each._replace(turn=state.turn, id=count))
    while len(evidence) > MAX_EVIDENCE:
        # The kind of product and the limits must outlast any amount of talk.
        evidence.remove(next((each for each in evidence if each.kind == "wish"), evidence[-1]))
    turns = {each.turn for each in evidence}
    said = tuple([clause for clause in state.said if clause[0] in turns][-MAX_EVIDENCE:])
    return state._replace(evidence=tuple(evidence), evidence_count=count, said=said)


def without_evidence(state: State, dropped: Evidence) -> State:
    kept = [each for each in state.evidence if each != dropped]
    return state._replace(evidence=tuple(_without_stale_guesses(state.evidence, kept)))


def _without_stale_guesses(before: Sequence[Evidence], kept: list[Evidence]) -> list[Evidence]:
    """A stage's guesses at a message may be about the very thing that was taken back."""
    altered = {each.turn for each in set(before).difference(kept)}
    return [each for each in kept if each.kind != "guess" or each.turn not in altered]


def _take_back(evidence: Sequence[Evidence], reading: Reading) -> list[Evidence]:
    """Without whatever the message names, replaces or contradicts."""
    new = reading.evidence
    replaced = {(each.kind, each.attribute) for each in new if each.kind in _SINGLE_KINDS}
    if any(each.kind not in ("option", "budget") for each in new):
        replaced.add(("code", ""))
    wanted = {term for each in new if each.kind != "refusal" for term in each.terms}
    restated = {each.claim for each in new}
    kept = []
    for each in evidence:
        if each.claim in restated:
            kept.append(each)
        elif each.kind == "refusal":
            kept += [] if wanted.issuperset(each.terms) else [each]
        elif (each.kind, each.attribute) not in replaced:
            indifferent = (each.attribute or each.kind) in reading.indifferent
            kept += [] if indifferent else _without_terms(each, reading.retracted)
    return _without_stale_guesses(evidence, kept)


def _without_terms(each: Evidence, terms: Collection[str]) -> list[Evidence]:
    left = tuple([word for word in each.words if term_of(word.lstrip(NOT)) not in terms])
    if left == each.words:
        return [each]
    if each.kind != "wish" or not left:
        return []
    return [each._replace(words=left, label=wish(left).label)]


def _outlives_product(each: Evidence, reading: Reading) -> bool:
    return reading.doubts_rest and each.kind not in ("product", "like", "code")


def _doubt(each: Evidence) -> Evidence:
    firm = each.kind in ("product", "shelf", "budget", "order") or each.attribute == "audience"
    return each if firm else each._replace(doubted=True)
