"""Runs agents over many sessions: in this process if that is quick, else on every core."""

import os
import signal
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from .agents.contestants import Contestant, OurAgent, OutsideAgent
from .catalog import CatalogFile
from .runner import Outcome, converse, shopper_for
from .sessions import Session
from .shoppers.shopper import Shopper
from .terminal import progress

Casting = Callable[[Session, CatalogFile], Shopper]

# Below these numbers of sessions, starting more processes costs more than it saves.
_LONG_FOR_THE_CORE = 1500
_LONG_FOR_OTHERS = 200
# Each process holds an agent, and other people's can take a gigabyte.
_MAX_DEFAULT_JOBS = 4


@dataclass(frozen=True)
class Trial:
    label: str
    agent: Contestant
    sessions: Sequence[Session]
    casting: Casting = shopper_for


class Run(NamedTuple):
    label: str
    outcomes: list[Outcome]


def run_trials(catalog: CatalogFile, trials: Sequence[Trial], jobs: int | None = None) -> list[Run]:
    """One run for each trial. The results do not depend on the number of `jobs`."""
    jobs = jobs or _default_jobs(trials)
    pieces = [_split(trial, -(-jobs // len(trials))) for trial in trials]
    tasks = [task for parts in pieces for task in parts]
    if jobs > 1 and len(tasks) > 1:
        results = iter(_run_in_pool(catalog, tasks, jobs))
    else:
        results = iter(_run_here(catalog, tasks))
    return [
        Run(trial.label, [outcome for _ in parts for outcome in next(results)])
        for trial, parts in zip(trials, pieces, strict=True)
    ]


def _default_jobs(trials: Sequence[Trial]) -> int:
    def length(trial: Trial) -> float:
        is_core = isinstance(trial.agent, OurAgent) and not trial.agent.plugins
        return len(trial.sessions) / (_LONG_FOR_THE_CORE if is_core else _LONG_FOR_OTHERS)

    return min(os.cpu_count() or 1, _MAX_DEFAULT_JOBS) if sum(map(length, trials)) > 1 else 1


def _split(trial: Trial, parts: int) -> list[Trial]:
    # An outside agent may learn from session to session, so it sees them all, in order.
    if isinstance(trial.agent, OutsideAgent):
        return [trial]
    size = -(-len(trial.sessions) // parts)
    starts = range(0, len(trial.sessions), size)
    return [replace(trial, sessions=trial.sessions[start : start + size]) for start in starts]


def _outcomes(catalog: CatalogFile, trial: Trial) -> Iterator[Outcome]:
    with closing(trial.agent.start(catalog)) as player:
        for session in trial.sessions:
            shopper = trial.casting(session, catalog)
            yield Outcome.of(session, converse(player, shopper, session, catalog.has))


def _run_here(catalog: CatalogFile, tasks: Sequence[Trial]) -> list[list[Outcome]]:
    results: list[list[Outcome]] = []
    with progress("sessions", sum(len(task.sessions) for task in tasks)) as advance:
        for task in tasks:
            results.append([])
            for outcome in _outcomes(catalog, task):
                results[-1].append(outcome)
                advance(1)
    return results


def _run_in_pool(catalog: CatalogFile, tasks: Sequence[Trial], jobs: int) -> list[list[Outcome]]:
    import multiprocessing
    from concurrent.futures import ProcessPoolExecutor, wait

    # A plugin's first start may build vectors, which no two workers should both do.
    ours = [task.agent for task in tasks if isinstance(task.agent, OurAgent)]
    for agent in {agent.plugins: agent for agent in ours if agent.plugins}.values():
        agent.start(catalog).close()

    context = multiprocessing.get_context("spawn")
    played, stop = context.Value("q"), context.Event()
    with (
        progress("sessions", sum(len(task.sessions) for task in tasks)) as advance,
        ProcessPoolExecutor(min(jobs, len(tasks)), context, _join_pool, (played, stop)) as pool,
    ):
        futures = [pool.submit(_work, catalog, task) for task in tasks]
        pending, reported = set(futures), 0
        try:
            while pending:
                done, pending = wait(pending, timeout=0.1)
                for future in done:
                    future.result()
                news = played.value - reported
                reported += news
                advance(news)
        finally:
            stop.set()
            pool.shutdown(cancel_futures=True)
    return [future.result() for future in futures]


_pool_signals: list[Any] = []


def _join_pool(played: Any, stop: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent hears it, and sets `stop`.
    _pool_signals[:] = played, stop


def _work(catalog: CatalogFile, trial: Trial) -> list[Outcome]:
    played, stop = _pool_signals
    outcomes: list[Outcome] = []
    if stop.is_set():
        return outcomes
    for outcome in _outcomes(catalog, trial):
        outcomes.append(outcome)
        with played.get_lock():
            played.value += 1
        if stop.is_set():
            break
    return outcomes
