"""What the load's clients say."""

from pathlib import Path

from copilot_eval.sessions import Change, Script, read_sessions
from shopping_copilot.engine.errors import FileError


def read_visits(path: Path) -> list[list[str]]:
    """The messages of each scripted shopper in a sessions file."""
    sessions = read_sessions(path)
    visits = [_messages(each.script, each.change) for each in sessions if each.script]
    if not visits:
        raise FileError(path, 'holds no sessions with a "script"')
    return visits


def _messages(script: Script, change: Change | None) -> list[str]:
    """Every clue is told, asked for or not, so that each turn brings the engine new words."""
    messages = [script.opener, *(clue.text for clue in script.clues)]
    if change:
        messages.insert(change.turn - 1, change.message)
    return messages
