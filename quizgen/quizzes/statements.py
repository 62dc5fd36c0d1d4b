"""The statements of concept questions. Two different questions can share one, and with it part of their key."""

from collections.abc import Mapping
from hashlib import blake2b
from typing import Any


def statements(givens: Mapping[str, Any]) -> list[str]:
    """The statements, pairs or steps that these givens show; none for a computed question's."""
    shown = givens.get("shown") if len(givens) == 1 else None
    return [each for each in shown if isinstance(each, str)] if isinstance(shown, list) else []


def statement_fingerprint(text: str) -> str:
    """It leaves out the template, since two may list the same statement. This is a stored format."""
    return blake2b(text.encode(), digest_size=12, person=b"statement").hexdigest()
