"""One turn in storefront mode: decides what a message is, and answers it."""

from dataclasses import replace

from ..dialogue import MAX_MESSAGE_LENGTH, TOO_LONG, Dialogue
from ..evidence import Reading
from ..parser import Parser
from ..parser.requests import Request, find_request, find_topic, yes_or_no
from ..reply import Explanation, Reply
from ..state import State
from ..update import without_evidence
from ..wording import listed
from .answers import Answers
from .page import Page, Pages, constraints
from .refining import Refiner, likeness
from .results import positions_of


class Storefront:
    def __init__(self, dialogue: Dialogue) -> None:
        self._dialogue, self._index = dialogue, dialogue.index
        self._parser = Parser(dialogue, one_target=False)
        self._refiner = Refiner(dialogue)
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
        leaders = [each.candidate for each in page.results]
        return self._dialogue.explanation(state, leaders, dict(page.question_values))

    def _finished(self, page: Page) -> tuple[State, Reply]:
        return page.state, replace(page.reply, usage=self._dialogue.usage())

    def _answer(self, state: State, message: str) -> Page:
        if message.strip().lower() not in map(str.lower, state.answers):
            if state.asked and (agreed := yes_or_no(message)) is not None:
                return self._agreeing(state) if agreed else self._declining(state)
            titles = [self._index.titles[at] for at in positions_of(self._index, state.page)]
            request = find_request(message, titles, answering=bool(state.asked))
            topic = find_topic(message, self._dialogue.shop.answers)
            if topic and not (request and request.act == "choose"):
                return self._saying(state, self._answers.topic(topic))
            if request:
                return self._request(state, request)
        return self._search(state, message, self._parser.read(message, state))

    def _search(self, state: State, message: str, reading: Reading, lead: str = "") -> Page:
        after, unknown = self._refiner.refined(state, message, reading)
        if unknown:
            lead = f'{lead} I couldn\'t find "{" ".join(unknown[:6])}" in this shop.'.lstrip()
        if after.evidence != state.evidence or reading.restarts:
            return self._pages.turn_to(after, message, lead)
        if not reading.cues.isdisjoint(("more", "rejection")):
            return self._further(after)
        if reading.closes:
            return self._declining(after)
        if lead or reading.evidence:
            return self._pages.turn_to(after, lead=lead)
        if "thanks" in reading.cues:
            return self._saying(after, "You're welcome!")
        if "greeting" in reading.cues:
            return self._saying(after, "Hello! I can help you find a product.")
        return self._saying(after, "Tell me more in your own words." if state.evidence else "")

    def _agreeing(self, state: State) -> Page:
        if state.offered:
            return self._dropping(state, str(state.offered))
        return self._saying(state, f"I have {listed(state.answers)}." if state.answers else "")

    def _declining(self, state: State) -> Page:
        if state.offered:
            kept = "All right, I'll keep it. Is there something else that I can change?"
            reply = Reply(kept, constraints=constraints(state))
            return Page(state._replace(offered=0, asked=""), reply)
        return self._pages.turn_to(state.past_question(), lead="No problem.")

    def _dropping(self, state: State, constraint_id: str) -> Page:
        dropped = {str(each.id): each for each in state.evidence}[constraint_id]
        state = without_evidence(state, dropped)._replace(paged=(), asked="")
        return self._pages.turn_to(state, lead=f'Dropped "{dropped.label}".')

    def _further(self, state: State) -> Page:
        page = self._pages.turn_to(state)
        if page.reply.has_more:
            return self._pages.turn_to(state._replace(paged=state.paged + page.state.page))
        return page.saying("Those are all the matches I have.") if page.results else page

    def _saying(self, state: State, text: str) -> Page:
        return self._pages.turn_to(state).saying(text)

    def _request(self, state: State, request: Request) -> Page:
        if beyond := [place for place in request.places if place >= len(state.page)]:
            return self._saying(state, f"There is no number {beyond[0] + 1} on this page.")
        ids = [state.page[place] for place in request.places]
        ids = ids or [state.focus if state.focus in state.page else state.page[0]]
        products = [self._index.product(at) for at in positions_of(self._index, ids)]
        if len(products) < len(ids):
            return self._saying(state, "Sorry, that product is no longer in the shop.")
        product, state = products[0], state._replace(focus=ids[0], asked="", answers=())
        if request.act in ("similar", "vary"):
            reading = self._parser.read(request.rest, state)
            varies = request.act == "vary"
            lead = self._answers.availability(product, reading.evidence) if varies else ""
            reading.evidence[:0] = likeness(product, state, itself_too=varies)
            return self._search(state, request.rest, reading, lead)

        reply = replace(self._pages.turn_to(state).reply, question=None)
        if request.act == "compare":
            text = self._answers.comparison(products)
        elif request.act == "ask":
            evidence = self._parser.read(request.rest, State()).evidence
            text = self._answers.question(product, request.rest, evidence)
        else:
            chosen = tuple([match for match in reply.products if match.product.id == product.id])
            reply = replace(reply, products=chosen, has_more=False)
            text = self._answers.choice(product, chosen[0].url if chosen else product.url)
        return Page(state, replace(reply, message=text))
