"""One turn in storefront mode: decides what a message is, and answers it."""

from dataclasses import replace

from ..attributes.colors import FAMILIES
from ..attributes.kinds import title_heads
from ..dialogue import MAX_MESSAGE_LENGTH, TOO_LONG, Dialogue
from ..evidence import Evidence, Reading, term_of, wish
from ..parser import Parser
from ..parser.budgets import budget
from ..parser.requests import Request, find_request, find_topic
from ..product import Product
from ..reply import Explanation, Reply
from ..state import State
from ..text.lexicon import content_words
from ..text.negation import NOT
from ..text.tables import pattern
from ..text.words import stem, words
from ..update import updated
from ..wording import listed, short_title
from .answers import Answers
from .page import Page, Pages, constraints
from .results import positions_of
from .variants import fitting_variants, price_of

_LIKE_WORDS = 10


class Storefront:
    def __init__(self, dialogue: Dialogue) -> None:
        self._dialogue, self._index = dialogue, dialogue.index
        self._parser = Parser(dialogue, one_target=False)
        self._pages = Pages(dialogue)
        self._answers = Answers(dialogue)

    def respond(self, state: State, message: str) -> tuple[State, Reply]:
        if len(message) > MAX_MESSAGE_LENGTH:
            return state, Reply(TOO_LONG, constraints=constraints(state))
        return self._finished(self._answer(state, message))

    def next_page(self, state: State) -> tuple[State, Reply]:
        return self._finished(self._further(state))

    def drop(self, state: State, constraint_id: str) -> tuple[State, Reply]:
        return self._finished(self._dropping(state, constraint_id))

    def view(self, state: State) -> Reply:
        return self._finished(self._pages.turn_to(state))[1]

    def explain(self, state: State) -> Explanation:
        page = self._pages.turn_to(state)
        values = {attribute: choice.value for attribute, choice in page.choices.items()}
        return self._dialogue.explanation(state, [each.candidate for each in page.results], values)

    def _finished(self, page: Page) -> tuple[State, Reply]:
        return page.state, replace(page.reply, usage=self._dialogue.usage())

    def _answer(self, state: State, message: str) -> Page:
        if message.strip() not in state.answers:
            line = " ".join(words(message))
            for word in ("yes", "no"):
                bare = pattern("speech/phrases", word).match(line)
                if bare and state.asked and line[bare.end() :].strip() in ("", "please", "thanks"):
                    if word not in map(str.lower, state.answers):
                        return self._yes_or_no(state, word == "yes")
            titles = [self._index.titles[at] for at in positions_of(self._index, state.page)]
            request = find_request(message, titles, answering=bool(state.asked))
            topic = find_topic(message, self._dialogue.shop.answers)
            if topic and not (request and request.act == "choose"):
                return self._saying(state, self._answers.topic(topic))
            if request:
                return self._request(state, request)
        return self._search(state, message, self._parser.read(message, state))

    def _search(self, state: State, message: str, reading: Reading) -> Page:
        unknown = self._take_unknown_words(reading)
        if "cheaper" in reading.cues and not any(
            each.kind == "budget" for each in reading.evidence
        ):
            reading.evidence += self._cheaper(state)
        after = self._settled(updated(state, reading, self._dialogue.settings))
        lead = f'I couldn\'t find "{" ".join(unknown[:6])}" in this shop.' if unknown else ""
        if after.evidence != state.evidence or reading.restarts:
            # A question that was answered or passed over is not asked again.
            passed = (
                ()
                if reading.new_product or reading.restarts or not state.evidence
                else (state.asked,)
            )
            after = after._replace(paged=(), asked="", spent=_with(after.spent, *passed))
            return self._pages.turn_to(after, message, lead)
        if not reading.cues.isdisjoint(("more", "rejection")):
            return self._further(after)
        if reading.closes:
            return self._unasked(after)
        if lead or reading.evidence:
            return self._pages.turn_to(after, lead=lead)
        if "thanks" in reading.cues:
            return self._saying(after, "You're welcome!")
        hello = "Hello! I can help you find a product." if "greeting" in reading.cues else ""
        unclear = "Tell me more in your own words." if state.evidence else ""
        return self._pages.turn_to(after, lead=hello or unclear)

    def _settled(self, state: State) -> State:
        """What is in doubt stays if it agrees with what is new, and goes if it does not."""
        if not any(each.doubted for each in state.evidence):
            return state
        weigher = self._dialogue.weigher
        agree = state.evidence[-1].turn == state.turn and weigher.agree(
            weigher.weigh(state.evidence)
        )
        kept = [
            each._replace(doubted=False) for each in state.evidence if agree or not each.doubted
        ]
        return state._replace(evidence=tuple(kept))

    def _take_unknown_words(self, reading: Reading) -> list[str]:
        """Words that can mean nothing in this catalog are reported, and not kept."""
        if self._dialogue.stages:
            return []
        vocabulary = self._dialogue.vocabulary
        context = {term for each in reading.evidence for term in each.terms}
        wished = [word for each in reading.evidence if each.kind == "wish" for word in each.words]
        unknown = [
            word
            for word in wished
            if not word.startswith(NOT) and not vocabulary.senses(term_of(word), context)
        ]
        if len(unknown) > len(wished) / 2 and all(each.kind == "wish" for each in reading.evidence):
            unknown = wished
        kept = []
        for each in reading.evidence:
            if each.kind != "wish":
                kept.append(each)
            elif known := tuple([word for word in each.words if word not in unknown]):
                kept.append(wish(known))
        reading.evidence = kept
        return unknown

    def _yes_or_no(self, state: State, yes: bool) -> Page:
        if state.offered and yes:
            return self._dropping(state, str(state.offered))
        if state.offered:
            kept = "All right, I'll keep it. Is there something else that I can change?"
            return Page(
                state._replace(offered=0, asked=""), Reply(kept, constraints=constraints(state))
            )
        if yes and state.answers:
            return self._saying(state, f"I have {listed(state.answers)}.")
        return self._unasked(state)

    def _unasked(self, state: State) -> Page:
        spent = _with(state.spent, state.asked if state.evidence else "")
        return self._pages.turn_to(state._replace(asked="", spent=spent), lead="No problem.")

    def _dropping(self, state: State, constraint_id: str) -> Page:
        dropped = {str(each.id): each for each in state.evidence}[constraint_id]
        kept = [each for each in state.evidence if each is not dropped]
        # A stage's guesses may have been about the very thing that is dropped.
        kept = [each for each in kept if each.kind != "guess" or each.turn != dropped.turn]
        state = state._replace(evidence=tuple(kept), paged=(), asked="")
        return self._pages.turn_to(state, lead=f'Dropped "{dropped.label}".')

    def _further(self, state: State) -> Page:
        page = self._pages.turn_to(state)
        if page.reply.has_more:
            return self._pages.turn_to(state._replace(paged=state.paged + page.state.page))
        return self._reworded(page, "Those are all the matches I have.") if page.results else page

    def _saying(self, state: State, text: str) -> Page:
        """The page as it stands, under another message."""
        return self._reworded(self._pages.turn_to(state), text)

    def _reworded(self, page: Page, text: str) -> Page:
        question = page.reply.question
        message = f"{text} {question.text}" if question else text
        return page._replace(reply=replace(page.reply, message=message))

    def _request(self, state: State, request: Request) -> Page:
        if beyond := [place for place in request.places if place >= len(state.page)]:
            return self._saying(state, f"There is no number {beyond[0] + 1} on this page.")
        ids = [state.page[place] for place in request.places]
        ids = ids or [state.focus if state.focus in state.page else state.page[0]]
        products = [self._index.product(at) for at in positions_of(self._index, ids)]
        if len(products) < len(ids):
            return self._saying(state, "Sorry, that product is no longer in the shop.")
        product, state = products[0], state._replace(focus=ids[0])
        if request.act in ("similar", "vary"):
            reading = self._parser.read(request.rest, state._replace(asked=""))
            reading.evidence = _likeness(product, state, request.act == "vary") + reading.evidence
            return self._search(state, request.rest, reading)

        page = self._pages.turn_to(state)
        shown = page.reply.products
        if request.act == "compare":
            text = self._answers.comparison(products)
        elif request.act == "ask":
            evidence = self._parser.read(request.rest, State()).evidence
            text = self._answers.question(product, request.rest, evidence)
        else:
            shown = tuple([match for match in shown if match.product.id == product.id])
            text = self._answers.choice(product, shown[0].url if shown else product.url)
        reply = replace(page.reply, message=text, question=None, products=shown)
        return Page(state._replace(asked="", answers=()), reply)

    def _cheaper(self, state: State) -> list[Evidence]:
        """Below the product in focus, or else the first on the page that has a price."""
        ids = [state.focus] * (state.focus in state.page) + list(state.page)
        for product in map(self._index.product, positions_of(self._index, ids)):
            variant = next(iter(fitting_variants(product, state.evidence)), None)
            if price := price_of(product, variant):
                return [budget(None, round(price - 0.01, 2), self._dialogue.currency)]
        return [Evidence("order", "cheapest")]


def _likeness(product: Product, state: State, itself_too: bool) -> list[Evidence]:
    named = [word for word in content_words(product.title) if word not in FAMILIES][:_LIKE_WORDS]
    keys = (product.id, "itself too") if itself_too else (product.id,)
    found = [Evidence("like", f"like {short_title(product.title)}", tuple(named), keys=keys)]
    heads = [word for word in named if stem(word) in title_heads(product.title)]
    if heads and not state.latest("product"):
        found.append(Evidence("product", heads[-1], (heads[-1],)))
    return found


def _with(spent: tuple[str, ...], *attributes: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, (*spent, *attributes))))
