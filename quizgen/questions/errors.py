"""The errors that users are meant to read."""

from collections.abc import Iterable

_MOST_SUGGESTED = 5


class QuizgenError(Exception):
    """Bad input. The message names the cause and the way out."""


class TemplateFault(QuizgenError):
    """A template is wrongly written."""


class Rejected(Exception):
    """A draw would make a poor question, so another is drawn."""


def suggestion(typed: str, known: Iterable[str]) -> str:
    """A sentence that offers the names that start so, or else the nearest one, or nothing when none is near."""
    from difflib import get_close_matches

    names, typed = [name for name in dict.fromkeys(known) if name != typed], typed.lower()
    near = (
        [name for name in names if name.startswith(typed)][:_MOST_SUGGESTED]
        or get_close_matches(typed, names, n=1)
        or [name for name in names if typed in name][:1]
    )
    if not near:
        return ""
    *others, last = (f"'{name}'" for name in near)
    return f" Did you mean {', '.join(others)}{' or ' * bool(others)}{last}?"
