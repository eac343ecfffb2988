"""The parts of the benchmark. Their goals are the project's, for about 50,000 products."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from shopping_copilot.discovery import COMMANDS, discover
from shopping_copilot.engine.dialogue import MAX_MESSAGE_LENGTH
from shopping_copilot.engine.protocol.cards import shelf_of

from ..catalog import CatalogFile
from ..stats import mean, percentile
from ..workload import DRAWN_SESSIONS
from . import inputs
from .figures import Figure, Reference
from .rig import Rig
from .services import http_turns_ms, mcp_turns_ms
from .timing import BaselineClock, command_seconds, later_start_seconds, probe

_CORE = ("--plugins", "none")
_PLUGIN_GOALS = {("dense",): 0.3, ("dense", "onnx"): 3.0}


def start(rig: Rig) -> Iterator[Figure]:
    cache = rig.scratch / "first-start"
    build = Reference("baseline build", rig.baseline.build_seconds)
    first = probe(rig.core, rig.catalog, cache=cache)
    yield Figure("first start, index built", first.start_seconds, "s", build, 2.5)
    yield Figure("peak memory while building", first.peak_mb, "MB")
    later = later_start_seconds(rig.core, rig.catalog, cache)
    yield Figure("later start, with import", later, "s", build, 0.04)


def turns(rig: Rig) -> Iterator[Figure]:
    timed = probe(rig.core, rig.catalog, rig.templates.conversations)
    yield Figure("score", rig.templates.score, "score")
    yield from _turn_figures("turn", timed.turns_ms, rig.baseline_turn, 0.02, 0.2)
    yield Figure(f"memory added by {len(rig.sessions):,} sessions", timed.added_mb, "MB", goal=60)


def talk(rig: Rig) -> Iterator[Figure]:
    yield Figure("score", rig.talk.score, "score")
    timed = probe(rig.core, rig.catalog, rig.talk.conversations)
    yield from _turn_figures("free-language turn", timed.turns_ms, rig.baseline_talk_turn, 0.25)
    timed = probe(replace(rig.core, mode="storefront"), rig.catalog, rig.talk.conversations)
    yield from _turn_figures("storefront turn", timed.turns_ms, rig.baseline_talk_turn)


def plugins(rig: Rig) -> Iterator[Figure]:
    """The first chosen plugin, then the first two, and so on."""
    core_times = probe(rig.core, rig.catalog, rig.templates.conversations).turns_ms
    core_turn = Reference("core turn", mean(core_times))
    for count in range(1, len(rig.agent.plugins) + 1):
        agent = rig.agent.with_plugins(rig.agent.plugins[:count])
        name, recording = ",".join(agent.plugins), rig.record_talk(agent)
        timed = probe(agent, rig.catalog, recording.conversations)
        yield Figure(f"{name}: free-language score", recording.score, "score")
        yield Figure(f"{name}: later start", timed.start_seconds, "s")
        yield Figure(f"{name}: memory added", timed.added_mb, "MB")
        goal = _PLUGIN_GOALS.get(agent.plugins)
        yield from _turn_figures(f"{name}: free turn", timed.turns_ms, rig.baseline_talk_turn, goal)
        timed = probe(agent, rig.catalog, rig.record(agent, rig.sessions).conversations)
        yield Figure(f"{name}: template turn, mean", mean(timed.turns_ms), "ms", core_turn, 2)


def shapes(rig: Rig) -> Iterator[Figure]:
    talked, storefront = rig.talk.conversations, replace(rig.core, mode="storefront")
    on_shelf = inputs.on_largest_shelf(rig.catalog, rig.sessions[:DRAWN_SESSIONS], rig.seed)
    for name, agent, conversations in (
        ("longest message", storefront, inputs.long_messages(talked, MAX_MESSAGE_LENGTH)),
        ("100-turn conversation", storefront, inputs.long_conversation(talked)),
        ("largest shelf", rig.core, rig.record(rig.core, on_shelf).conversations),
    ):
        reference = Reference("baseline turn", rig.baseline.mean_reply_ms(conversations))
        yield from _turn_figures(name, probe(agent, rig.catalog, conversations).turns_ms, reference)

    bare = CatalogFile(rig.write("no-categories", inputs.without_categories(rig.catalog)))
    sessions = rig.sessions[:DRAWN_SESSIONS]
    shelfless = rig.record(rig.core, sessions, catalog=bare).conversations
    timed = probe(rig.core, bare, shelfless)
    yield from _turn_figures("no categories", timed.turns_ms, rig.baseline_turn)
    timed = probe(storefront, bare, talked)
    yield from _turn_figures("no categories, storefront", timed.turns_ms, rig.baseline_talk_turn)


def commands(rig: Rig) -> Iterator[Figure]:
    sessions = rig.sessions[:DRAWN_SESSIONS]
    dataset = rig.write("sessions", [session.to_line() for session in sessions])
    catalog = rig.catalog_options
    played = [*catalog, "--dataset", str(dataset), *_CORE]
    yield Figure("copilot --help", command_seconds(["--help"]), "s", goal=0.15)
    seconds = command_seconds(["eval", *played])
    yield Figure(f"copilot eval, {len(sessions)} sessions", seconds, "s", goal=1.5)
    typed = shelf_of(rig.catalog.product(sessions[0].target).categories)
    yield Figure(
        "copilot chat, one message", command_seconds(["chat", *catalog, *_CORE], typed), "s"
    )
    yield Figure("copilot sessions", command_seconds(["sessions", *catalog]), "s")
    for words in (["inspect", *catalog], ["diagnose", *played]):
        yield Figure(f"copilot {words[0]}", command_seconds(words, repeats=1), "s")


def services(rig: Rig) -> Iterator[Figure]:
    """Storefront turns, each stored in SQLite before its reply."""
    discover(COMMANDS)["serve"].require()
    options = [*rig.catalog_options, *_CORE, "--store", f"sqlite:{rig.scratch / 'talk.sqlite3'}"]
    for name, time_turns in (("HTTP turn", http_turns_ms), ("MCP turn", mcp_turns_ms)):
        times = time_turns(options, rig.talk.conversations, rig.scratch / "service.log")
        yield from _turn_figures(name, times, rig.baseline_talk_turn)


def scaling(rig: Rig) -> Iterator[Figure]:
    """The same free-language messages, over catalogs of each size."""
    cache, builds, turn_means = rig.scratch / "scaling", {}, {}
    for size in sorted(set(rig.sizes)):
        catalog = CatalogFile(rig.write("resized", inputs.resized(rig.catalog, size, rig.seed)))
        baseline = BaselineClock(catalog, catalog.path)
        build = Reference("baseline build", baseline.build_seconds)
        turn = Reference("baseline turn", baseline.mean_reply_ms(rig.talk.conversations))
        del baseline
        first = probe(rig.core, catalog, cache=cache)
        timed = probe(rig.core, catalog, rig.talk.conversations, cache)
        builds[size], turn_means[size] = first.start_seconds, mean(timed.turns_ms)
        later = later_start_seconds(rig.core, catalog, cache)
        yield Figure(f"{size:,}: first start", builds[size], "s", build)
        yield Figure(f"{size:,}: peak memory while building", first.peak_mb, "MB", goal=2048)
        yield Figure(f"{size:,}: later start", later, "s", goal=0.5)
        yield Figure(f"{size:,}: free-language turn, mean", turn_means[size], "ms", turn)
    for small, large in pairwise(builds):
        name, growth = f"{large:,} against {small:,}", large / small
        build = Reference("smaller build", builds[small])
        yield Figure(f"{name}: first start", builds[large], "s", build, 1.2 * growth)
        turn = Reference("smaller turn", turn_means[small])
        yield Figure(f"{name}: turn", turn_means[large], "ms", turn, growth)
    yield Figure("slowest mean turn", max(turn_means.values()), "ms", goal=20)


def _turn_figures(
    name: str,
    times_ms: Sequence[float],
    reference: Reference,
    mean_goal: float | None = None,
    p99_goal: float | None = None,
) -> Iterator[Figure]:
    yield Figure(f"{name}, mean", mean(times_ms), "ms", reference, mean_goal)
    yield Figure(f"{name}, p99", percentile(times_ms, 0.99), "ms", reference, p99_goal)


PARTS: dict[str, Callable[[Rig], Iterator[Figure]]] = {
    part.__name__: part
    for part in (start, turns, talk, plugins, shapes, commands, services, scaling)
}
