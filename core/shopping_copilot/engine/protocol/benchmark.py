"""One turn in benchmark mode: a hit is worth most at rank one, and early."""

from collections import defaultdict
from collections.abc import Sequence
from math import log
from typing import NamedTuple

from ..belief import Posterior
from ..bits import Tally, bitset, without
from ..dialogue import MAX_MESSAGE_LENGTH, TOO_LONG, Dialogue
from ..evidence import wish
from ..reply import Explanation
from ..stage import Candidate
from ..state import State
from ..text.lexicon import content_words
from ..update import updated
from ..wording import question_text, short_title
from .gate import slate_size
from .listening import Listener
from .planner import Plan, plan, split_plan
from .quotes import Quote, is_quoting
from .replay import Hypothesis, replay
from .rules import MAX_TURNS, OPEN_QUESTION, OVERRIDE_TURNS, TOP_K

_FOLLOW_UPS = (OPEN_QUESTION, "feature", "style", "material", "use_case", "color", "size", "budget")
_REPLAY_NATS = 60.0
_PASSED_OVER_NATS = -5.0
# Halfway between draws by popularity and even ones: a product with no ratings can be a target too.
_IMAGINED_RATINGS = 20
# The protocol draws its targets by popularity; people are far less predictable.
_QUOTER_POPULARITY, _TALKER_POPULARITY = 0.7, 0.3
# People have mostly said all that they have to say by then.
_TURNS_OF_TALK = 5
_STAGES_TEMPER = 0.6
_REMEMBERED_TURNS = 3 * MAX_TURNS


class Session(NamedTuple):
    state: State = State()
    quotes: tuple[Quote, ...] = ()
    shown: tuple[tuple[int, tuple[int, ...]], ...] = ()
    """Each turn, with the positions of its products."""
    asked: str | None = None
    tags: tuple[str, ...] = ()
    """The profile's preference tags."""

    @property
    def quoting(self) -> bool:
        return is_quoting(self.quotes)


class Move(NamedTuple):
    message: str
    question: str | None
    products: Sequence[int]


class Benchmark:
    def __init__(self, dialogue: Dialogue) -> None:
        self._dialogue, self._index, self._settings = dialogue, dialogue.index, dialogue.settings
        self._listener = Listener(dialogue)

    def respond(
        self, session: Session, message: str, turn: int, top_k: int
    ) -> tuple[Session, Move]:
        if len(message) > MAX_MESSAGE_LENGTH:
            return session, self.stand_by(session, TOO_LONG)
        session = self._after_message(session, message)
        depth = TOP_K * min(MAX_TURNS - 3, max(1, MAX_TURNS - turn + 1))
        session, ranking, planned, learning = self._decide(session, message, depth)

        size = min(top_k, TOP_K)
        if self._settings.gate:
            # Stages count again some of what the words have said, so their sum is too sure.
            doubt = _STAGES_TEMPER if self._dialogue.stages and not session.quoting else 1
            weights = [each.probability**doubt for each in ranking]
            size = min(size, slate_size(weights, turn, learning))
        if size == 1:
            ranking = ranking[planned.first :]
        products = [each.position for each in ranking[:size]]
        if self._settings.padding:
            products = list(dict.fromkeys(products + self._most_popular(top_k)))[:top_k]

        question = planned.question if self._settings.clarification else None
        shown = (*session.shown, (session.state.turn, tuple(products)))[-_REMEMBERED_TURNS:]
        move = Move(self._wording(products, question), question, products)
        return session._replace(shown=shown, asked=question), move

    def stand_by(self, session: Session, message: str) -> Move:
        """A usable reply that needs nothing to be understood."""
        products = session.shown[-1][1] if session.shown else self._most_popular(1)
        question = session.asked or OPEN_QUESTION
        return Move(f"{message} {question_text(question, self._dialogue.shop)}", question, products)

    def explain(self, session: Session) -> Explanation:
        _, ranking, planned, _ = self._decide(session._replace(shown=session.shown[:-1]), "", TOP_K)
        return self._dialogue.explanation(session.state, ranking, planned.values)

    def _after_message(self, session: Session, message: str) -> Session:
        before, asked = session.state, session.asked
        quote, reading = self._listener.hear(message, before, asked, session.quotes)
        state = updated(before, reading, self._settings)
        # One shrug at the first question may be about that question alone.
        exhausted = "finished" in reading.cues or (before.turn > 1 and not quote.templated)
        if reading.changes:
            state = state._replace(spent=())
        elif asked and exhausted and state.evidence_count == before.evidence_count:
            state = state._replace(spent=(*state.spent, asked))
        return session._replace(state=state, quotes=(*session.quotes, quote)[: MAX_TURNS + 1])

    def _decide(
        self, session: Session, message: str, depth: int
    ) -> tuple[Session, list[Candidate], Plan, bool]:
        """The ranking, what to ask and show, and whether more is still to be learnt."""
        survivors = self._survivors(session)

        def believe(state: State) -> Posterior:
            if survivors:
                return self._replayed(session, survivors)
            return self._weighed(session._replace(state=state))

        state, consultant = session.state, self._dialogue.consultant
        if consultant and message:
            state = consultant.interpret(state, message, believe, bool(survivors))
        posterior = believe(state)
        if consultant:
            consultant.score(state, message, posterior, bool(survivors))
        unspent = next((each for each in _FOLLOW_UPS if each not in state.spent), None)
        talking = unspent == OPEN_QUESTION and state.turn < _TURNS_OF_TALK
        ranking = posterior.top(TOP_K if talking and not survivors else depth)
        ranking = [each for each in ranking if each.probability > 1e-12 or not survivors]
        session, policy = session._replace(state=state), self._settings.question_policy
        by_position = {each.position: each for each in survivors}
        if not all(each.position in by_position for each in ranking):
            return session, ranking, Plan(unspent, 0, {unspent: 1.0} if unspent else {}), talking

        hypotheses = [by_position[each.position] for each in ranking]
        weights = [each.probability for each in ranking]
        planned = (split_plan if policy == "split" else plan)(hypotheses, weights, state.spent)
        learning = planned.question is not None or hypotheses[0].waiting
        if policy == "open" or planned.question is None:
            planned = Plan(unspent, 0, planned.values)
        return session, ranking, planned, learning and self._settings.clarification

    def _survivors(self, session: Session) -> list[Hypothesis]:
        settings, counts = self._settings, self._index.rating_counts
        replayable = settings.replay and (settings.state or session.state.turn == 1)
        if not (replayable and session.quoting and session.state.turn <= MAX_TURNS):
            return []
        shown = defaultdict(list)
        for turn, positions in session.shown if settings.skip_shown else ():
            for position in positions:
                shown[position].append(turn)
        return replay(
            self._index,
            session.quotes,
            shown,
            lambda at: settings.popularity * log(counts[at] + _IMAGINED_RATINGS),
        )

    def _replayed(self, session: Session, survivors: Sequence[Hypothesis]) -> Posterior:
        """When cards explain every word, BM25 has nothing to add, and is not computed."""
        scores = {each.position: _REPLAY_NATS + each.score for each in survivors}
        within = self._index.everything if self._dialogue.stages else bitset(scores)
        posterior = Posterior(self._index, self._profile_prior(session), within)
        posterior.add(scores)
        return posterior

    def _weighed(self, session: Session) -> Posterior:
        state, weigher = session.state, self._dialogue.weigher
        strength = _QUOTER_POPULARITY if session.quoting else _TALKER_POPULARITY
        prior = weigher.prior(self._settings.popularity * strength)
        scores = sum((each.scores for each in weigher.weigh(state.evidence)), prior)
        passed_over = {
            position: turn
            for turn, positions in session.shown
            for position in positions
            if turn >= state.changed_on and self._settings.skip_shown
        }
        # An early product may have been passed over before a change of mind that went unnoticed.
        doubtful = [at for at, turn in passed_over.items() if turn < max(OVERRIDE_TURNS)]
        refused = bitset(passed_over.keys() - ([] if state.changed_on else doubtful))
        within = without(self._index.everything, refused) or self._index.everything
        posterior = Posterior(self._index, scores + self._profile_prior(session), within)
        posterior.add(dict.fromkeys(doubtful, _PASSED_OVER_NATS) if not state.changed_on else {})
        return posterior

    def _profile_prior(self, session: Session) -> Tally:
        if not (self._settings.profile_prior and (words := content_words(" ".join(session.tags)))):
            return Tally()
        [tags] = self._dialogue.weigher.weigh([wish(words)])
        return tags.scores.scaled(self._settings.profile_prior / 4)

    def _most_popular(self, count: int) -> list[int]:
        return self._index.popularity.top(count, self._index.everything)

    def _wording(self, products: Sequence[int], question: str | None) -> str:
        if not products:
            lead = "Let me narrow it down."
        elif len(products) == 1:
            lead = f"How about {short_title(self._index.titles[products[0]])}?"
        else:
            lead = f"Here are the {len(products)} closest matches, best first."
        return f"{lead} {question_text(question, self._dialogue.shop)}" if question else lead
