"""The errors that users are meant to read."""

from collections.abc import Iterable


class QuizgenError(Exception):
    """Bad input. The message names the cause and the way out."""


class TemplateFault(QuizgenError):
    """A template is wrongly written."""


class Rejected(Exception):
    """A draw would make a poor question, so another is drawn."""


def suggestion(typed: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known name, or nothing when none is near."""
    from difflib import get_close_matches

    names = list(known)
    near = get_close_matches(typed.lower(), names, n=1) or [name for name in names if typed.lower() in name][:1]
    return f" Did you mean '{near[0]}'?" if near else ""
