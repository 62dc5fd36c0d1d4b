"""Options and items by their texts, which stay the same from paper to paper while their letters do not."""

from collections.abc import Iterable, Sequence
from typing import Any

from quizgen.questions.posed import ChoicePart, Picks, SequencePart


def texts_of(part: ChoicePart | SequencePart) -> tuple[str, ...]:
    return part.options if isinstance(part, ChoicePart) else part.items


def picks_of(part: ChoicePart | SequencePart, value: str | Sequence[str]) -> Picks | None:
    """Where these texts stand on the paper; None if one is not on it."""
    texts, chosen = texts_of(part), [value] if isinstance(value, str) else list(value)
    if any(text not in texts for text in chosen):
        return None
    indices = map(texts.index, chosen)
    return tuple(sorted(indices) if isinstance(part, ChoicePart) else indices)


def picked(part: ChoicePart | SequencePart, picks: Iterable[Any]) -> list[str]:
    """The texts of an answer that has no empty box."""
    return [texts_of(part)[pick] for pick in picks]
