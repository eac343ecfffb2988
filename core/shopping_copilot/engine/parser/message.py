"""Reads one message, in the light of the conversation so far."""

import re
from collections.abc import Sequence

from ..attributes.facets import ATTRIBUTE_BY_NAME, facet_keys
from ..dialogue import Dialogue
from ..evidence import Evidence, Reading, term_of, wish
from ..index.keys import facet_key
from ..state import State
from ..text.negation import NOT
from ..text.tables import word_set
from ..text.words import fold, squeeze, words
from . import options
from .budgets import take_budget
from .clauses import Clause, read_clauses
from .heads import Heads

ORDERS = ("cheapest", "dearest", "best rated", "most popular")
_MOST_WORDS = 60
_BRIEF = 7
_ASIDE_SHARE = 0.3
# Other attributes' values are too loosely written for one spelling to rule the rest out.
_TYPED_WHOLE = ("brand", "category", "material")
_MODEL_NAME = re.compile(r"\b(?=[a-z-]*\d)(?=[\d-]*[a-z])[a-z\d]+(?:-[a-z\d]+)*")


class Parser:
    """With `one_target`, the shopper is known to be after one product until they say otherwise."""

    def __init__(self, dialogue: Dialogue, one_target: bool) -> None:
        self._index, self._vocabulary = dialogue.index, dialogue.vocabulary
        self._currency = dialogue.currency
        self._one_target = one_target
        self._heads = Heads(dialogue.vocabulary)

    def read(self, message: str, state: State) -> Reading:
        reading = Reading(doubts_rest=self._one_target)
        if answer := self._answer(message, state):
            reading.evidence.append(answer)
            reading.said.append(" ".join(answer.words))
            return reading

        text = " ".join(fold(message).split())
        code, text = options.find_code(text, self._index, answering=bool(state.asked))
        budget, text = take_budget(text, state.asked, self._currency)
        size, text = options.take_size(text, state.asked == "size")
        reading.evidence += filter(None, (code, budget, size))

        clauses = self._clauses(text, state)
        reading.cues = {cue for clause in clauses for cue in clause.cues}
        reading.evidence += [Evidence("order", cue) for cue in ORDERS if cue in reading.cues][:1]
        self._note_indifference(clauses, reading)
        clauses = self._about_product(clauses, state, about_money=budget is not None)
        self._note_retractions(clauses, state, reading)
        self._note_wishes(clauses, state, reading)
        reading.evidence += self._model_names(text)
        return reading

    def _answer(self, message: str, state: State) -> Evidence | None:
        """A message that is just one of the values of the attribute asked about."""
        plain, attribute = squeeze(message), state.asked
        if not (plain and state.answers) or attribute == "budget":
            return None
        offered = sorted(state.answers, key=lambda answer: answer != message.strip())
        for answer in offered:
            if squeeze(answer) == plain:
                return options.option(attribute, [answer])
        if attribute not in _TYPED_WHOLE or plain in (b"no", b"none", b"any"):
            return None
        known = self._index.count(facet_key(attribute, facet_keys(attribute, message)[0]))
        return options.option(attribute, [message.strip(" .!")]) if known else None

    def _clauses(self, text: str, state: State) -> list[Clause]:
        earlier = {term for each in state.evidence for term in each.terms}
        kind = state.latest("product")

        def is_head(word: str) -> bool:
            return term_of(word) in kind.terms if kind else self._heads.is_kind(word)

        return list(read_clauses(text, self._vocabulary, earlier, is_head))

    def _note_indifference(self, clauses: Sequence[Clause], reading: Reading) -> None:
        for clause in clauses:
            named = [ATTRIBUTE_BY_NAME[each] for each in clause.spoken if each in ATTRIBUTE_BY_NAME]
            limitless = "budget" in named and clause.spoken[0] == "no"
            if "no preference" in clause.cues or limitless:
                reading.indifferent += [] if self._one_target else named
        stated = {each.attribute or each.kind for each in reading.evidence}
        reading.indifferent = [name for name in reading.indifferent if name not in stated]

    def _about_product(
        self, clauses: Sequence[Clause], state: State, about_money: bool
    ) -> list[Clause]:
        """Without the clauses that shrug, and the small talk around a shrug or a budget."""
        if not state.evidence:
            return [clause for clause in clauses if clause.asks or not clause.closes]
        chatting = about_money or any(clause.closes for clause in clauses)
        return [
            clause
            for clause in clauses
            if not (clause.closes and not ("more" in clause.cues and clause.content))
            and not (chatting and not clause.asks and len(clause.words) > len(clause.content) + 1)
        ]

    def _note_retractions(self, clauses: Sequence[Clause], state: State, reading: Reading) -> None:
        """In a change of mind, an old word that is not asked for again is the thing taken back."""
        kind = state.latest("product")
        old = {
            term
            for each in state.evidence
            if each.kind in ("wish", "option") and each.attribute != "audience"
            for term in each.terms
        }
        for clause in clauses:
            reading.retracted.update(map(term_of, clause.retractions))
            for refusal in clause.refusals:
                refused = set(map(term_of, refusal))
                reading.retracted |= refused - set(kind.terms if kind and refusal[1:] else ())
            repeated = old.intersection(map(term_of, clause.content))
            explains = len(clause.spoken) > len(clause.content) and not clause.asks
            if reading.changes and repeated and explains and len(clauses) > 1:
                reading.retracted |= repeated
                clause.words = []

    def _note_wishes(self, clauses: Sequence[Clause], state: State, reading: Reading) -> None:
        said = [word for clause in clauses for word in clause.words]
        audience, typed = options.audience(said)
        if audience and audience.confidence < 1 and reading.closes:
            audience = None
        known = state.latest("option", "audience")
        # A relative in passing, or "unisex", says less than what the shopper said before.
        if audience and not (
            known and (audience.confidence < 1 or {*known.keys} < {*audience.keys})
        ):
            reading.evidence.append(audience)
        else:
            typed = set()

        colors = [
            word
            for clause in clauses
            for at, word in enumerate(clause.words)
            if options.is_color(clause.words, at, state.asked == "color", self._index)
        ]
        if colors:
            reading.evidence.append(options.option("color", list(dict.fromkeys(colors))))
        if product := self._product(clauses, typed | set(colors), state, reading):
            reading.evidence.append(product)
            typed.update(product.words)
        typed.update(colors)
        unsized = not any(each.attribute == "size" for each in reading.evidence)
        named = product.words if product else ()
        phrases = [[word for word in each.content if word not in named] for each in clauses]
        if unsized and (size := options.unmarked_size(phrases, self._index)):
            reading.evidence.append(size)
            typed.update(size.words)

        # What surrounds a shrug is mostly small talk.
        sure = _ASIDE_SHARE if reading.closes and self._one_target else 1.0
        room = _MOST_WORDS
        for clause in clauses:
            wanted = [word for word in dict.fromkeys(clause.content) if word not in typed]
            wanted = [word for word in wanted if term_of(word) not in reading.retracted][:room]
            room -= len(wanted)
            reading.evidence += [wish(tuple(wanted), sure)] if wanted else []
            reading.evidence += map(self._refusal, clause.refusals[:room])
            if clause.content:
                reading.said.append(" ".join(clause.words))

    def _product(
        self, clauses: Sequence[Clause], ignored: set[str], state: State, reading: Reading
    ) -> Evidence | None:
        """The kind of product, if the message names it for the first time or changes it."""
        old = state.latest("product")
        if old and reading.retracted.intersection(old.terms):
            reading.new_product, old = True, None
        later = bool(state.evidence) and not reading.new_product and not reading.restarts
        if later and self._one_target and not reading.changes:
            return None
        if later and not reading.changes:
            clauses = _requests_among(clauses, ignored)
        for clause in sorted(clauses, key=lambda clause: not clause.asks):
            new = self._heads.find(clause, ignored, opens=not later)
            if new is None:
                continue
            if not later:
                return new
            if _describes(clause, new, ignored, reading.changes):
                continue
            sold = bool(self._heads.holders(new))
            relation = self._heads.relation(old, new) if old else "same"
            if old and relation == "part" and not self._one_target:
                relation = "other" if self._heads.stands_alone(new, old, clause) else relation
            if relation == "other" and (sold or (clause.asks and not self._one_target)):
                reading.new_product = True
                return new
            return new if relation == "same" and sold else None
        return None

    def _refusal(self, refused: Sequence[str]) -> Evidence:
        label = f"no {' '.join(refused)}"
        if len(refused) == 1 and options.is_color(refused, 0, False, self._index):
            return options.option("color", refused)._replace(
                kind="refusal", label=f"not {label[3:]}"
            )
        return Evidence("refusal", label, tuple([word.lstrip(NOT) for word in refused]))

    def _model_names(self, text: str) -> list[Evidence]:
        """A name such as WH-1000XM4 is far rarer whole than in its pieces."""
        names = [
            "".join(parts) for found in _MODEL_NAME.findall(text) if (parts := words(found))[1:]
        ]
        return [wish((name,)) for name in names[:3] if self._index.count(name)]


def _requests_among(clauses: Sequence[Clause], ignored: set[str]) -> list[Clause]:
    """In a description of the product, any noun may turn up; a new search is short and whole."""
    worded = [clause for clause in clauses if not ignored.issuperset(clause.content)]
    labelled = any(clause.spoken == ["material"] for clause in clauses)
    brief = not labelled and sum(len(clause.content) for clause in worded) <= _BRIEF
    return [
        each for each in clauses if each.requests or (brief and (each.asks or len(worded) == 1))
    ]


def _describes(clause: Clause, head: Evidence, ignored: set[str], changes: bool) -> bool:
    """Neither "it has a top" nor "top button closure" asks for a top."""
    if clause.words[0] in word_set("speech/words", "describing"):
        return True
    last = [word for word in clause.content if word not in ignored][-1]
    return clause.words == clause.content and not changes and last not in head.words
