"""Marking a question or one answer on the spot. Nothing is stored."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING

from quizgen.marking.answers import Typed, as_text
from quizgen.marking.following import Lookup
from quizgen.marking.judging import Judged, judge, judge_question
from quizgen.questions.errors import QuizgenError
from quizgen.questions.posed import Part, Variant
from quizgen.quizzes.quiz import Quiz

if TYPE_CHECKING:
    from quizgen.jobs.browsing import Templates
    from quizgen.questions.catalogue import Catalogue


def mark_answer(part: Part, answer: Typed) -> Judged:
    """One part by itself. Its `credit` is the share of the marks, from 0 to 1."""
    return judge(part, as_text(part, answer))[0]


def mark_question(
    variant: Variant, answers: Sequence[Typed] | Mapping[str, Typed], *, templates: "Templates" = ()
) -> tuple[Judged, ...]:
    """Each part, with follow-through. The answers go in the parts' order, or by the parts' names."""
    parts = variant.question.parts
    names = [part.name for part in parts]
    if isinstance(answers, Mapping) and set(answers) <= set(names):
        answers = [answers.get(name) for name in names]
    if isinstance(answers, str | Mapping) or len(answers) != len(parts):
        raise QuizgenError(f"Give a list with one answer for each part, or answers by these names: {', '.join(names)}.")
    return judge_question(variant, list(map(as_text, parts, answers)), lookup(templates))


def lookup(templates: "Templates", quiz: Quiz | None = None) -> Lookup:
    """Templates are slow to load and seldom needed, so the catalogue waits for the first call."""

    @cache
    def known() -> "Catalogue":
        from quizgen.jobs.browsing import catalogue

        found = catalogue(templates)
        if quiz and quiz.blueprint.get("templates"):
            from quizgen.jobs.requests import from_quiz

            from_quiz(quiz, found)
        return found

    return lambda id: known().template(id)
