"""Play the same sessions reworded, level by level."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from pathlib import Path

from copilot_llm.options import Options as LlmOptions
from shopping_copilot.hooks import hookimpl

from ..comparison import against_first, comparison_data, comparison_table
from ..robustness.levels import LEVELS, Rewording
from ..robustness.llm import LlmStyle
from ..summary import transcript_data
from ..terminal import say, show
from ..trials import Trial, run_trials
from . import options

_MODEL = LlmOptions.model


@hookimpl
def copilot_command(parser: ArgumentParser) -> Callable[[Namespace], None]:
    options.add_run_options(parser)
    options.add_contestant_options(parser)
    parser.add_argument(
        "--levels",
        type=options.names_among(LEVELS),
        default=list(LEVELS),
        metavar="A,B",
        help=f"only these, beside the control: {', '.join(LEVELS)}",
    )
    parser.add_argument(
        "--llm-cache",
        type=Path,
        metavar="FILE",
        help="add a level reworded by a hosted model and kept here; new lines need COPILOT_LLM=1",
    )
    parser.add_argument("--llm-model", default=_MODEL, metavar="ID", help=f"default {_MODEL}")
    parser.add_argument(
        "--details", type=Path, metavar="FILE", help="save each level's transcripts as JSON"
    )
    return _run


def _run(arguments: Namespace) -> None:
    agent, seed = options.contestant_from(arguments), arguments.seed
    workload = options.workload_from(arguments)
    trials = []
    for name in dict.fromkeys(["control", *arguments.levels]):
        level = LEVELS[name]
        if sessions := level.sessions(workload, seed):
            trials.append(Trial(name, agent, sessions, Rewording(level.style, seed)))
        else:
            say(f"Left out {name}, which applies to none of these sessions")

    runs = []
    if arguments.llm_cache:
        # First, as it is the likeliest to fail; and in one process, which alone writes the cache.
        casting = Rewording(LlmStyle(arguments.llm_cache, arguments.llm_model), seed)
        runs = run_trials(workload.catalog, [Trial("llm", agent, workload.sessions, casting)], 1)
    runs = run_trials(workload.catalog, trials, arguments.jobs) + runs

    rows = against_first(runs, seed)
    show(comparison_table(f"Robustness of {agent.label}", "level", rows))
    options.save_json(arguments.output, comparison_data(rows))
    if arguments.details:
        transcripts = {run.label: list(map(transcript_data, run.outcomes)) for run in runs}
        options.save_json(arguments.details, transcripts)
