"""A message in benchmark mode, read both as the protocol's quotation and as free language."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from ..dialogue import Dialogue
from ..evidence import Evidence, Reading
from ..state import State
from ..text.lexicon import content_words
from .cards import MATERIALS
from .mining import mine
from .quotes import Quote, is_quoting, read_template, starts_as_template

if TYPE_CHECKING:
    from ..parser import Parser

_PADDING_SHARE = 0.4
_CHANCE_SHARE = 0.3


class Listener:
    def __init__(self, dialogue: Dialogue) -> None:
        self._dialogue, self._shelves = dialogue, dialogue.index.shelves

    def hear(
        self, message: str, state: State, asked: str | None, earlier: Sequence[Quote]
    ) -> tuple[Quote, Reading]:
        opens, shelved = not state.turn, bool(earlier and earlier[0].shelves)
        if quote := read_template(self._shelves, message, asked, opens):
            return quote, self._template_reading(quote)

        reading = self._parser.read(message, state._replace(asked=asked or ""))
        if not self._dialogue.settings.phrase_mining or not (opens or shelved):
            return Quote(asked, (), (), {}, False), reading
        quote = mine(self._shelves, message, asked, opens, reading.changes)
        if not (shelved or quote.shelves):
            return quote, reading
        wishes = any(each.kind in ("wish", "option", "budget") for each in reading.evidence)
        if wishes and not opens and not reading.closes:
            # Whatever this message says, it is not that there is nothing to say.
            given = {entries: nats for entries, nats in quote.readings.items() if entries}
            quote = quote._replace(readings=given)
        if not is_quoting([*earlier, quote]):
            # A shelf that may have been named by chance is a hint, and must not lock the search.
            hints = [each._replace(confidence=_CHANCE_SHARE) for each in self._quoted(quote)]
            reading.evidence += hints
            return quote, reading
        # From a shopper who quotes the catalog, the words around a quotation are mostly padding.
        share = 1.0 if starts_as_template(message) else _PADDING_SHARE
        reading.evidence = self._quoted(quote) + [
            each._replace(confidence=each.confidence * (share if each.kind != "option" else 1))
            for each in reading.evidence
            if each.kind != "product"
        ]
        reading.new_product = False
        return quote, reading

    @cached_property
    def _parser(self) -> "Parser":
        # Sessions in the templates never need it, and its patterns take a while to compile.
        from ..parser import Parser

        return Parser(self._dialogue, one_target=True)

    def _template_reading(self, quote: Quote) -> Reading:
        evidence = self._quoted(quote)
        reading = Reading(evidence, [" ".join(each.words) for each in evidence], doubts_rest=True)
        if quote.acts == ("override",):
            reading.cues.add("change")
        elif quote.acts == ("answer",) and not evidence:
            reading.cues.add("finished")
        return reading

    def _quoted(self, quote: Quote) -> list[Evidence]:
        shelves, found = self._shelves, []
        if quote.shelves:
            name = shelves.names[quote.shelves[0]]
            keys = tuple(map(str, quote.shelves))
            found.append(Evidence("shelf", name, content_words(name), keys=keys))
        for entry in quote.entries:
            text = shelves.entries[entry]
            keys = tuple(map(str, shelves.entry_keys.matches(shelves.entry_keys[entry])))
            # One word may be there by chance, unless it is what most cards start with.
            sure = quote.templated or " " in text or text.lower() in MATERIALS
            words = content_words(text)
            found.append(
                Evidence("entry", text, words, keys=keys, confidence=1 if sure else _CHANCE_SHARE)
            )
        return found
