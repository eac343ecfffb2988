"""From a state to the page that it calls for, with its question and what the agent says."""

from collections.abc import Sequence
from typing import NamedTuple

from ..attributes.facets import attribute_named
from ..belief import Posterior
from ..bits import bitset
from ..dialogue import Dialogue
from ..evidence import Evidence
from ..reply import Constraint, Match, Question, Reply
from ..state import State
from ..text.words import squeeze
from ..wording import listed, question_text
from . import questions
from .reasons import reasons
from .results import Result, diversified, ranked, sorted_by, unseen
from .selection import Selection
from .variants import price_of

MOST_PAGED = 2000
WELCOME = "What are you looking for?"

_CONSIDERED = 30
_FEW = 3
_RELAXED_FIRST = ("budget", "color", "size")


class Page(NamedTuple):
    state: State
    reply: Reply
    results: Sequence[Result] = ()
    choices: dict[str, questions.Choice] = {}  # noqa: RUF012


class Pages:
    def __init__(self, dialogue: Dialogue) -> None:
        self._dialogue, self._index, self._settings = dialogue, dialogue.index, dialogue.settings
        self._never_asked = {attribute_named(name) for name in dialogue.shop.never_ask}

    def turn_to(self, state: State, message: str = "", lead: str = "") -> Page:
        """`message` is what has just been said, if anything, and `lead` opens the reply."""
        if not state.evidence:
            return self._welcome(state, lead)
        selections: list[Selection] = []

        def believe(state: State) -> Posterior:
            selections.append(Selection(self._dialogue, state.evidence))
            within = unseen(self._index, selections[-1].allowed(), state.paged)
            return selections[-1].posterior(within)

        code = state.latest("code")
        state, posterior = self._dialogue.consult(state, message, believe, exact=bool(code))
        selection, size = selections[-1], self._settings.page_size
        count, evidence = max(_CONSIDERED, size + 1), selection.in_force()
        if order := state.latest("order"):
            pool = selection.best_fitting(selection.allowed()) & posterior.within
            results = sorted_by(order.label, self._index, pool, evidence, count)
            shown = results[:size]
        else:
            results = ranked(self._index, posterior, evidence, count)
            shown = diversified(self._index, results, size, self._settings.mmr)
        if not results:
            return self._nothing(state, selection, lead)

        choices = self._choices(state, selection, results)
        question = self._question(state, selection, choices, len(results))
        matches = tuple([self._match(each, selection, code) for each in shown])
        more = len(results) > size and len(state.paged) + size < MOST_PAGED
        sentences = [lead, *selection.notes, _summary(state, selection, shown, more)]
        if selection.off_scale:
            sentences.append(
                f"These don't come in {selection.off_scale.label}; they use another scale."
            )
        return _page(state, sentences, question, matches, more)._replace(
            results=results, choices=choices
        )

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
        said = {word for each in state.evidence if each.kind == "wish" for word in each.words}
        return {
            attribute: choice
            for attribute, choice in found.items()
            if not any(said.issuperset(answer.lower().split()) for answer in choice.answers)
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
        text = question_text(attribute, self._dialogue.shop)
        if {answer.lower() for answer in answers} == {"yes", "no"}:
            text = f"{attribute.capitalize()}: yes or no?"
        return Question(attribute, text, answers)

    def _match(self, result: Result, selection: Selection, code: Evidence | None) -> Match:
        product = result.product or self._index.product(result.position)
        coded = [
            each for each in product.variants if code and squeeze(each.sku).decode() == code.keys[0]
        ]
        variant = next(iter((*coded, *result.variants, *product.variants)), None)
        return Match(
            product,
            variant,
            price_of(product, variant),
            product.currency or self._dialogue.currency,
            reasons(result.position, product, variant, selection.weighed),
            result.candidate.probability,
        )


def _summary(state: State, selection: Selection, shown: Sequence[Result], more: bool) -> str:
    on_page = bitset(each.position for each in shown)
    missing = [
        word
        for evidence, likelihood in selection.weighed
        if evidence.kind == "wish" and evidence.turn == state.turn and len(evidence.words) <= _FEW
        for word, match in zip(evidence.words, likelihood.matches, strict=True)
        if not match.firm & on_page
    ]
    if state.paged:
        return "Here are some more." if more else "These are the last ones."
    if missing:
        return f'None of the listings mentions "{" ".join(missing).replace("!", "")}"; these are the closest.'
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
