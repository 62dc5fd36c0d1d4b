"""From the question that a template wrote to the one that is printed, or to the reason for rejecting it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from quizgen.questions.blocks import Block
from quizgen.questions.chance import Chance
from quizgen.questions.distractors import as_choice
from quizgen.questions.errors import Rejected
from quizgen.questions.mistakes import named_mistakes
from quizgen.questions.numbers import last_place, readable
from quizgen.questions.posed import ChoicePart, NumericPart, Part, Picks, Posed, SequencePart, Style, WrittenPart
from quizgen.questions.question import (
    AnyPart,
    Choice,
    Choices,
    Matching,
    Numeric,
    Order,
    Question,
    Written,
)
from quizgen.questions.ranges import cells_of, in_range, settle_numeric


@dataclass(frozen=True, slots=True)
class Manner:
    """How a question is put. A `strict` one must be fit for an exam; the user's own givens need not be."""

    style: Style = "open"
    calculator: bool = True
    strict: bool = True


def settle(question: Question, when_rounding: Iterable[Sequence[Any]], manner: Manner, chance: Chance) -> Posed:
    """`when_rounding` gives, part by part, the values that students reach by rounding. A flawed draw never asks."""
    names = [part.name for part in question.parts]
    if not names or len(set(names)) < len(names) or len(names) > 26:
        raise TypeError(f"A question needs 1 to 26 parts with different names, and this one has {names}.")
    for reason, holds in question.flaws.items():
        if holds and manner.strict:
            raise Rejected(reason)
    parts: list[Part] = []
    for part, reached in zip(question.parts, when_rounding, strict=True):
        parts.append(_settle_part(part, reached, chance))
        if manner.strict and not isinstance(part, Numeric) and any(value != part.value for value in reached):
            raise Rejected(f"Rounding changes the answer to '{part.name}'.")
    if manner.strict:
        _reject_unfit(question, parts, manner.style)
    if manner.style == "choice":
        parts = [as_choice(part, chance) for part in parts]
    return Posed(
        body=(*question.body, *(() if manner.calculator else _lookups(question))),
        parts=tuple(parts),
        solution=tuple(question.solution),
        final=names.index(question.final) if question.final else len(names) - 1,
        room=_room(question, manner.style),
    )


def _settle_part(part: AnyPart, when_rounding: Sequence[Any], chance: Chance) -> Part:
    if isinstance(part, Numeric):
        return settle_numeric(part, when_rounding)
    shared: dict[str, Any] = {"name": part.name, "prompt": part.prompt, "weight": part.weight}
    if isinstance(part, Written):
        return WrittenPart(**shared, kind="written", key=part.value, rubric=tuple(part.rubric), lines=part.lines)
    if isinstance(part, Matching) and part.mixed:
        stems, value = zip(*chance.shuffled(zip(part.stems, part.value)))
        part = replace(part, stems=stems, value=value, mistakes={})
    texts = _printed_order(part, chance)

    def picks(value: str | Sequence[str]) -> Picks | None:
        chosen = [value] if isinstance(value, str) else value
        if not chosen or any(text not in texts for text in chosen):
            return None
        indices = [texts.index(text) for text in chosen]
        return tuple(sorted(indices) if isinstance(part, Choices) else indices)

    key = picks(part.value)
    if key is None:
        raise TypeError(f"The answer to '{part.name}', {part.value!r}, is not among {texts}.")
    shared |= {"key": key, "mistakes": named_mistakes(part.mistakes, key, picks)}
    shared["needs"] = part.follows.parts if part.follows else ()
    if isinstance(part, Choice):
        reasons = tuple(part.explanation if text == part.value else "" for text in texts)
        return ChoicePart(**shared, kind="choice", options=texts, reasons=reasons if part.explanation else ())
    if isinstance(part, Choices):
        reasons = tuple(part.reasons.get(text, "") for text in texts)
        return ChoicePart(**shared, kind="choices", options=texts, reasons=reasons if part.reasons else ())
    if isinstance(part, Matching):
        return SequencePart(**shared, kind="matching", items=texts, stems=tuple(part.stems), listed=True, repeats=True)
    return SequencePart(
        **shared, kind="sequence", items=texts, listed=part.listed, repeats=part.repeats, any_length=part.any_length
    )


def _printed_order(part: Choice | Choices | Order | Matching, chance: Chance) -> tuple[str, ...]:
    texts = list(part.items if isinstance(part, Order) else part.options)
    if len(set(texts)) < len(texts):
        raise TypeError(f"The part '{part.name}' has equal options: {texts}.")
    if isinstance(part, Order) and not part.listed:
        return tuple(texts)
    if len(texts) > 26:
        raise ValueError(f"The part '{part.name}' would have {len(texts)} options, and there are only 26 letters.")
    if not isinstance(part, Order) and part.ordered:
        return tuple(texts)
    shuffled = chance.shuffled(texts)
    while len(texts) > 2 and isinstance(part, Order | Matching) and shuffled == list(part.value):
        shuffled = chance.shuffled(texts)  # a list printed in the right order would be the key
    return tuple(shuffled)


def _reject_unfit(question: Question, parts: Sequence[Part], style: Style) -> None:
    caught: set[str] = set()
    for part in parts:
        if isinstance(part, WrittenPart):
            continue
        caught.update(diagnosis for mistake in part.mistakes for diagnosis in mistake.diagnoses)
        if not isinstance(part, NumericPart):
            continue
        if style == "choice" and not part.mistakes:
            raise Rejected(f"The part '{part.name}' has no named mistake to offer as an option.")
        if not any(part.tolerance):
            continue
        if any(in_range(part, mistake.answer) for mistake in part.mistakes):
            raise Rejected(f"A named mistake lies in the accepted range of '{part.name}'.")
        if any(room > max(5 * last_place(key), abs(key) / 20) for key, room in zip(part.key, part.tolerance)):
            raise Rejected(f"Rounding moves the answer to '{part.name}' too far.")
    for diagnosis in question.must_catch:
        if diagnosis not in caught:
            raise Rejected(f"It cannot catch the mistake: {diagnosis}")


def _lookups(question: Question) -> list[Block]:
    values = ", ".join(rf"${latex} \approx {readable(value):f}$" for latex, value in question.lookups.items())
    return [f"You may use: {values}."] if values else []


def _room(question: Question, style: Style) -> int:
    numeric = [cells_of(part, part.value) or () for part in question.parts if isinstance(part, Numeric)]
    lines = min(sum(2 + len(cells) // 4 for cells in numeric), 10) if question.room is None else question.room
    return max(lines - 2, 0) if style == "choice" else lines  # options and small boxes leave room beside them
