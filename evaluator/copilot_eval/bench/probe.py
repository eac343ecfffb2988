"""Times our agent in a fresh process: a job is pickled on stdin, and figures go to stdout.

Nothing is imported before the agent, so that its start pays for all that it needs.
"""

import sys
from time import perf_counter


def _megabytes(field: str) -> float | None:
    """Only Linux tells a process's own peak; `getrusage` would include its parent's."""
    if sys.platform != "linux":
        return None
    with open("/proc/self/status") as status:  # noqa: PTH123
        return next(int(line.split()[1]) / 1024 for line in status if line.startswith(field))


def main() -> None:
    bare_mb = _megabytes("VmRSS")
    started = perf_counter()
    from shopping_copilot import Agent

    import_seconds = perf_counter() - started

    import json
    import pickle

    arguments, conversations = pickle.load(sys.stdin.buffer)
    started = perf_counter()
    agent = Agent(**arguments)
    start_seconds = import_seconds + perf_counter() - started
    peak_mb = _megabytes("VmHWM")

    turns_ms = []
    for number, (profile, messages) in enumerate(conversations):
        agent.reset(str(number), profile)
        for turn, message in enumerate(messages, 1):
            started = perf_counter()
            agent.respond(str(number), message, turn, 10)
            turns_ms.append((perf_counter() - started) * 1000)
    end_mb = _megabytes("VmRSS")
    added_mb = end_mb and bare_mb and end_mb - bare_mb
    print(json.dumps([start_seconds, peak_mb, added_mb, turns_ms, agent.faults]))


if __name__ == "__main__":
    main()
