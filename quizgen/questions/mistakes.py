"""From the wrong methods that a template names to the wrong answers that a part recognises."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeVar

from quizgen.questions.posed import Mistake

A = TypeVar("A")


def _computed(mistakes: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    """The wrong methods that give a value."""
    for diagnosis, method in mistakes.items():
        try:
            value = method() if callable(method) else method
        except (ValueError, ArithmeticError):
            continue
        if value is not None:
            yield diagnosis, value


def named_mistakes(mistakes: Mapping[str, Any], key: A, printed: Callable[[Any], A | None]) -> tuple[Mistake[A], ...]:
    """Drop the wrong methods that give the key or nothing, and merge those that agree."""
    by_answer: dict[A, tuple[str, ...]] = {}
    for diagnosis, value in _computed(mistakes):
        answer = printed(value)
        if answer is not None and answer != key:
            by_answer[answer] = (*by_answer.get(answer, ()), diagnosis)
    return tuple(Mistake(answer, diagnoses) for answer, diagnoses in by_answer.items())
