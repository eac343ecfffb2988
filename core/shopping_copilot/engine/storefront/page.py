"""From a state to the page that it calls for, with its question and what the agent says."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from ..attributes.facets import attribute_named
from ..belief import Posterior
from ..bits import bitset
from ..dialogue import Dialogue
from ..index import Index
from ..reply import Constraint, Match, Question, Reply
from ..state import State
from ..text.words import terms
from ..wording import listed, question_text
from . import questions
from .reasons import reasons
from .results import Result, diversified, ranked, sorted_by, unseen
from .selection import Selection

MOST_PAGED = 2000
WELCOME = "What are you looking for?"

_CONSIDERED = 30
_FEW = 3
_RECALLED = 5
_RELAXED_FIRST = ("budget", "color", "size")


class Page(NamedTuple):
    state: State
    reply: Reply
    results: Sequence[Result] = ()
    question_values: Sequence[tuple[str, float]] = ()

    def saying(self, text: str) -> "Page":
        """The same page and question, under another message."""
        question = self.reply.question
        message = f"{text} {question.text}".strip() if question else text
        return self._replace(reply=replace(self.reply, message=message))


class Pages:
    def __init__(self, dialogue: Dialogue) -> None:
        self._dialogue, self._index, self._settings = dialogue, dialogue.index, dialogue.settings
        self._never_asked = {attribute_named(name) for name in dialogue.shop.never_ask}

    def turn_to(self, state: State, message: str = "", lead: str = "") -> Page:
        """`message` is what has just been said, if anything, and `lead` opens the reply."""
        if not state.evidence:
            return self._welcome(state, lead)
        selection, size = Selection(self._dialogue, state.evidence), self._settings.page_size
        count, evidence = max(_CONSIDERED, size + 1), selection.in_force()
        if order := state.latest("order"):
            pool = unseen(self._index, selection.best_fitting(selection.allowed()), state.paged)
            results = sorted_by(order.label, self._index, pool, evidence, count)
            shown = results[:size]
        else:
            posterior = self._posterior(state, message, selection)
            results = ranked(self._index, posterior, evidence, count)
            shown = diversified(self._index, results, size, self._settings.mmr)
        if not results:
            return self._nothing(state, selection, lead)

        choices = self._choices(state, selection, results)
        question = self._question(state, selection, choices, len(results))
        matches = tuple([self._match(each, selection) for each in shown])
        more = len(results) > size and len(state.paged) + size < MOST_PAGED
        sentences = [lead, *selection.notes, _summary(self._index, state, selection, shown, more)]
        page = _page(state, sentences, question, matches, more)
        values = [(attribute, choice.value) for attribute, choice in choices.items()]
        return page._replace(results=results, question_values=values)

    def _posterior(self, state: State, message: str, selection: Selection) -> Posterior:
        allowed = unseen(self._index, selection.allowed(), state.paged)
        consultant = self._dialogue.consultant
        if consultant is None:
            return selection.posterior(allowed)
        # With no kind of product named, a stage may recall what the words missed.
        recalling = allowed and not (state.latest("product") or state.latest("code"))
        wider = selection.allowed(among=self._index.everything) if recalling else allowed
        posterior = selection.posterior(unseen(self._index, wider, state.paged))
        consultant.score(state, message, posterior, exact=state.latest("code") is not None)
        posterior.narrow(allowed | bitset(posterior.favoured(_RECALLED)))
        return posterior

    def _welcome(self, state: State, lead: str) -> Page:
        kinds = tuple(self._index.kinds[:5]) if "category" not in self._never_asked else ()
        return _page(state, [lead], Question("category", WELCOME, kinds))

    def _nothing(self, state: State, selection: Selection, lead: str) -> Page:
        """Says that nothing matches, and offers to drop a limit that stands in the way."""
        if state.paged and self.turn_to(first_page := state._replace(paged=())).results:
            # The catalog has shrunk under a later page.
            return self.turn_to(first_page, lead=lead)
        if not selection.related:
            wanted = [
                each.label for each in state.evidence if each.kind in ("product", "wish", "code")
            ]
            return _page(
                state, [lead, f'I couldn\'t find "{" ".join(wanted[::-1])}" in this shop.']
            )
        limits = [each for each, _ in reversed(selection.limits)]
        limits.sort(key=lambda each: (each.attribute or each.kind) not in _RELAXED_FIRST)
        sorry = f"Nothing matches all of that: {listed([each.label for each in state.evidence])}."
        for limit in limits:
            within = selection.allowed(relaxed=limit)
            if ranked(self._index, selection.posterior(within), selection.in_force(limit), 1):
                offer = f'There are matches without "{limit.label}". Shall I drop it?'
                question = Question(limit.attribute or limit.kind, offer, ("Yes", "No"))
                page = _page(state, [lead, sorry], question)
                return page._replace(state=page.state._replace(offered=limit.id, answers=()))
        advice = f"Try without {listed([each.label for each in limits])}." if limits else ""
        return _page(state, [lead, sorry, advice])

    def _choices(
        self, state: State, selection: Selection, results: Sequence[Result]
    ) -> dict[str, questions.Choice]:
        settled = {each.attribute or each.kind for each in state.evidence if each.kind != "refusal"}
        skipped = (settled | set(state.spent) | self._never_asked) - {state.asked}
        if selection.off_scale:
            skipped.discard("size")
        if state.latest("order"):
            skipped.add("budget")
        found = questions.choices(self._index, results, skipped, self._dialogue.currency)
        # Whoever says "Burton board" has already answered the question of the brand.
        said = {term for each in state.evidence if each.kind != "refusal" for term in each.terms}
        return {
            attribute: choice
            for attribute, choice in found.items()
            if not any(said.issuperset(terms(answer)) for answer in choice.answers)
        }

    def _question(
        self, state: State, selection: Selection, choices: dict[str, questions.Choice], count: int
    ) -> Question | None:
        attribute = max(choices, key=lambda name: choices[name].value, default="")
        if selection.off_scale and "size" in choices:
            attribute = "size"
        elif state.asked in choices:
            attribute = state.asked
        elif not attribute or count <= _FEW or choices[attribute].value < questions.WORTH_ASKING:
            return None
        if not self._settings.clarification:
            return None
        answers = choices[attribute].answers
        lengths = attribute == "size" and any(each.lower().endswith("cm") for each in answers)
        text = question_text("length" if lengths else attribute, self._dialogue.shop)
        if {answer.lower() for answer in answers} == {"yes", "no"}:
            text = f"{attribute.capitalize()}: yes or no?"
        return Question(attribute, text, answers)

    def _match(self, result: Result, selection: Selection) -> Match:
        product = result.product or self._index.product(result.position)
        variant = next(iter((*result.variants, *product.variants)), None)
        return Match(
            product,
            variant,
            product.price_of(variant),
            product.currency or self._dialogue.currency,
            reasons(result.position, variant, selection.weighed),
            result.candidate.probability,
        )


def _summary(
    index: Index, state: State, selection: Selection, shown: Sequence[Result], more: bool
) -> str:
    on_page = bitset(each.position for each in shown)
    missing = [
        word
        for evidence, likelihood in selection.weighed
        if evidence.kind == "wish" and evidence.turn == state.turn and len(evidence.words) <= _FEW
        for word, holders in zip(evidence.words, likelihood.answering, strict=True)
        if not holders & on_page
    ]
    if state.paged:
        return "Here are some more." if more else "These are the last ones."
    if missing and not any(each.kind == "guess" for each in state.evidence):
        return (
            f'None of these mentions "{" ".join(missing).replace("!", "")}"; these are the closest.'
        )
    [first, *others] = state.evidence
    if first.kind == "wish" and not (others or first.words[1:] or more):
        levels = index.levels(first.terms[0])
        if on_page & levels.holders == on_page and not on_page & levels.fours:
            return f'Nothing here is called "{first.label}", but these listings mention it.'
    if more:
        return "Here are the best matches."
    return "I found one match." if len(shown) == 1 else f"I found {len(shown)} matches."


def _page(
    state: State,
    sentences: Sequence[str],
    question: Question | None = None,
    matches: tuple[Match, ...] = (),
    more: bool = False,
) -> Page:
    message = " ".join(filter(None, (*sentences, question.text if question else "")))
    state = state._replace(
        asked=question.attribute if question else "",
        answers=question.answers if question else (),
        offered=0,
        page=tuple([match.product.id for match in matches]),
    )
    return Page(state, Reply(message, question, matches, constraints(state), more))


def constraints(state: State) -> tuple[Constraint, ...]:
    return tuple(
        Constraint(str(each.id), each.attribute if each.kind == "option" else each.kind, each.label)
        for each in state.evidence
        if each.kind != "guess"
    )
