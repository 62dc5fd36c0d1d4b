"""New keys from a template that was fixed, fitted to the options as they were printed."""

from typing import Any

from msgspec.structs import replace

from quizgen.marking.answers import Closed, read_answer
from quizgen.marking.arithmetic import Unreadable
from quizgen.marking.following import Lookup
from quizgen.marking.options import picked, picks_of, texts_of
from quizgen.questions.errors import QuizgenError
from quizgen.questions.grading import grade
from quizgen.questions.posed import ChoicePart, Mistake, NumericPart, Part, Picks, SequencePart, Variant, WrittenPart


def rekeyed(printed: Variant, lookup: Lookup) -> Variant:
    """The text and the options stay; the keys, ranges, mistakes and solution are the template's as it is now."""
    fresh = lookup(printed.template).solve(printed.givens)
    by_name = {part.name: part for part in fresh.question.parts}
    parts = tuple(_fitted(part, by_name.get(part.name)) for part in printed.question.parts)
    question = replace(printed.question, parts=parts, solution=fresh.question.solution)
    return replace(printed, revision=fresh.revision, answers=fresh.answers, question=question)


def _fitted(old: Part, new: Part | None) -> Part:
    if isinstance(old, WrittenPart) and isinstance(new, WrittenPart):
        return replace(old, key=new.key, rubric=new.rubric)
    if isinstance(old, NumericPart) and isinstance(new, NumericPart):
        if (len(old.key), old.columns) == (len(new.key), new.columns):
            needs = new.needs if new.needs == old.needs else ()
            return replace(old, key=new.key, tolerance=new.tolerance, mistakes=new.mistakes, needs=needs)
    elif isinstance(old, ChoicePart | SequencePart) and new is not None and not isinstance(new, WrittenPart):
        key = _on_paper(old, new, new.key) or _in_range(old, new)
        if key is None:
            raise QuizgenError(f"the new key of '{old.name}' is not among the printed options.")
        found = ((_on_paper(old, new, each.answer), each.diagnoses) for each in new.mistakes)
        mistakes = tuple(Mistake(picks, diagnoses) for picks, diagnoses in found if picks and picks != key)
        fitted = replace(old, key=key, mistakes=mistakes, needs=old.needs if old.needs == new.needs else ())
        if isinstance(fitted, ChoicePart) and isinstance(new, ChoicePart):
            reasons = dict(zip(new.options, new.reasons))
            return replace(fitted, reasons=tuple(reasons.get(text, "") for text in fitted.options) if reasons else ())
        return fitted
    raise QuizgenError(f"the template no longer has a part '{old.name}' of the form that was printed.")


def _on_paper(old: ChoicePart | SequencePart, new: Closed, answer: Any) -> Picks | None:
    if isinstance(new, NumericPart):
        return picks_of(old, new.markdown(answer))
    if isinstance(old, ChoicePart) and isinstance(new, SequencePart):
        return picks_of(old, new.text(answer))
    texts = picked(new, answer)
    if isinstance(old, SequencePart) and isinstance(new, SequencePart) and old.stems:
        by_stem = dict(zip(new.stems, texts))
        texts = [by_stem.get(stem, "") for stem in old.stems]
    return picks_of(old, texts)


def _in_range(old: ChoicePart | SequencePart, new: Closed) -> Picks | None:
    """The one printed option that the new key's accepted range holds."""
    if not isinstance(new, NumericPart):
        return None
    try:
        right = [at for at, text in enumerate(texts_of(old)) if grade(new, read_answer(new, text)).credit == 1]
    except Unreadable:
        return None
    return (right[0],) if len(right) == 1 else None
