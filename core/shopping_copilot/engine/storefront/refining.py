"""Brings a reading into a storefront's state, which holds only what the shopper can see and use."""

from ..attributes.colors import FAMILIES
from ..attributes.kinds import title_heads
from ..belief import Posterior
from ..dialogue import Dialogue
from ..evidence import Evidence, Reading, term_of, wish
from ..parser.budgets import budget
from ..product import Product
from ..state import State
from ..text.lexicon import content_words
from ..text.negation import NOT
from ..text.words import stem
from ..update import updated
from ..wording import short_title
from .results import positions_of
from .selection import Selection
from .variants import fitting_variants

_LIKE_WORDS = 10


class Refiner:
    def __init__(self, dialogue: Dialogue) -> None:
        self._dialogue, self._index = dialogue, dialogue.index

    def refined(self, before: State, message: str, reading: Reading) -> tuple[State, list[str]]:
        """The new state, and the words that mean nothing in this catalog."""
        if "cheaper" in reading.cues and all(each.kind != "budget" for each in reading.evidence):
            reading.evidence.append(self._cheaper(before))
        state = self._settled(updated(before, reading, self._dialogue.settings))
        if self._dialogue.consultant and state.evidence:
            exact = state.latest("code") is not None
            state = self._dialogue.consultant.interpret(state, message, self._believe, exact)
        state, unknown = self._without_unknown_words(state)
        if state.evidence != before.evidence:
            afresh = reading.new_product or reading.restarts or not before.evidence
            state = (state if afresh else state.past_question())._replace(paged=(), asked="")
        return state, unknown

    def _believe(self, state: State) -> Posterior:
        selection = Selection(self._dialogue, state.evidence)
        return selection.posterior(selection.allowed())

    def _settled(self, state: State) -> State:
        """What is in doubt stays if it agrees with what is new, and goes if it does not."""
        evidence, weigher = state.evidence, self._dialogue.weigher
        if not any(each.doubted for each in evidence):
            return state
        agree = evidence[-1].turn == state.turn and weigher.agree(weigher.weigh(evidence))
        kept = [each._replace(doubted=False) for each in evidence if agree or not each.doubted]
        return state._replace(evidence=tuple(kept))

    def _without_unknown_words(self, state: State) -> tuple[State, list[str]]:
        new = [each for each in state.evidence if each.turn == state.turn]
        if any(each.kind == "guess" for each in new):
            return state, []
        context = {term for each in new for term in each.terms}
        wished = [word for each in new if each.kind == "wish" for word in each.words]
        senses = self._dialogue.vocabulary.senses
        unknown = [word for word in wished if word[0] != NOT and not senses(term_of(word), context)]
        # In another script, the few characters that some listing happens to hold mean nothing.
        foreign = unknown and not any(map(str.isascii, wished))
        mostly = len(unknown) > len(wished) / 2
        if (foreign or mostly) and all(each.kind == "wish" for each in new):
            unknown = wished
        kept = []
        for each in state.evidence:
            if each.kind != "wish" or each not in new:
                kept.append(each)
            elif known := tuple([word for word in each.words if word not in unknown]):
                kept.append(each._replace(words=known, label=wish(known).label))
        return state._replace(evidence=tuple(kept)), unknown

    def _cheaper(self, state: State) -> Evidence:
        """Below the product in focus, or else the first on the page that has a price."""
        ids = [state.focus, *state.page] if state.focus in state.page else state.page
        for product in map(self._index.product, positions_of(self._index, ids)):
            variant = next(iter(fitting_variants(product, state.evidence)), None)
            if price := product.price_of(variant):
                return budget(None, round(price - 0.01, 2), self._dialogue.currency)
        return Evidence("order", "cheapest")


def likeness(product: Product, state: State, itself_too: bool) -> list[Evidence]:
    """Evidence for products like this one, in any colour."""
    named = [word for word in content_words(product.title) if word not in FAMILIES][:_LIKE_WORDS]
    keys = (product.id, "itself too") if itself_too else (product.id,)
    found = [Evidence("like", f"like {short_title(product.title)}", tuple(named), keys=keys)]
    heads = [word for word in named if stem(word) in title_heads(product.title)]
    if heads and not state.latest("product"):
        found.append(Evidence("product", heads[-1], (heads[-1],)))
    return found
