"""One session, turn by turn, with what our own agent believed at each."""

from collections.abc import Iterator
from contextlib import closing
from typing import Any

from shopping_copilot.engine.reply import Explanation

from ..agents.contestants import Contestant, OurAgent
from ..agents.player import ContractPlayer
from ..catalog import CatalogFile
from ..runner import Outcome, converse, shopper_for
from ..sessions import Session
from ..summary import transcript_data
from .causes import CAUSES, Judge

_LEADERS_LISTED = 3
_TITLE_LENGTH = 80


def replay(
    agent: Contestant, session: Session, catalog: CatalogFile, judge: Judge
) -> dict[str, Any]:
    """The transcript, with each turn's `cause` and, for our agent, its `belief`."""
    turns, beliefs = [], []
    with closing(agent.start(catalog)) as player:
        for turn in converse(player, shopper_for(session, catalog), session, catalog.has):
            turns.append(turn)
            if isinstance(agent, OurAgent) and isinstance(player, ContractPlayer):
                beliefs.append(_belief(player.agent.explain(player.session_id)))
    outcome = Outcome.of(session, turns)
    transcript = transcript_data(outcome)
    transcript["losses"] = judge.losses(session, outcome)
    for row, cause in zip(transcript["turns"], judge.causes(session, turns), strict=True):
        row |= {"cause": cause or None, "belief": beliefs.pop(0) if beliefs else None}
    return transcript


def replay_lines(transcript: dict[str, Any], catalog: CatalogFile) -> Iterator[str]:
    def named(product_id: str) -> str:
        mark = "*" if product_id == transcript["target"] else " "
        return f"{mark} {product_id}  {catalog.title(product_id)[:_TITLE_LENGTH]}"

    yield ""
    yield f"Session {transcript['sample_id']} ({transcript['scenario_type']})"
    yield f"Target {named(transcript['target'])}"
    for number, turn in enumerate(transcript["turns"], 1):
        rows = [
            ("shopper", turn["shopper"]),
            *_belief_rows(turn["belief"]),
            ("agent", turn["agent"]),
            ("asks", turn["asked"] or "nothing"),
            *[("shows", named(product_id)) for product_id in turn["shown"]],
            *[("fault", fault) for fault in turn["faults"]],
            ("verdict", f"{turn['cause']}: {CAUSES[turn['cause']]}" if turn["cause"] else "found"),
        ]
        yield from ("", f"Turn {number}", *(f"  {label:<9}{text}" for label, text in rows))
    yield from ("", f"Value: {transcript['value']:.4f}")


def _belief(explanation: Explanation) -> dict[str, Any]:
    return {
        "evidence": explanation.evidence,
        "leaders": {product.id: chance for product, chance in explanation.leaders},
        "question_values": dict(explanation.question_values),
    }


def _belief_rows(belief: dict[str, Any] | None) -> list[tuple[str, str]]:
    if belief is None:
        return []
    leaders = list(belief["leaders"].items())[:_LEADERS_LISTED]
    return [
        *[("holds", f"{kind}: {label} ({sure:.2f})") for kind, label, sure in belief["evidence"]],
        ("believes", ", ".join(f"{product_id} {chance:.3f}" for product_id, chance in leaders)),
    ]
