"""Marking one question from its typed answers. Everything that marks, marks with this."""

from collections.abc import Container, Mapping, Sequence
from fractions import Fraction
from typing import Literal

from msgspec import Struct

from quizgen.marking.answers import Closed, Reading, left_empty, read_answer
from quizgen.marking.arithmetic import Unreadable
from quizgen.marking.following import CannotFollow, Follower, Lookup
from quizgen.questions.grading import grade
from quizgen.questions.posed import Part, Variant, WrittenPart, key_text

Outcome = Literal["right", "partial", "wrong", "followed", "blank", "unreadable", "referred", "written"]
WAITING = ("unreadable", "referred", "written")
"""The outcomes that wait for a person."""


class Judged(Struct, frozen=True, omit_defaults=True):
    """`earned` out of `of` is the share of the part's marks. This is a stored format.

    `note` says why the answer waits, or else gives the key that follows from the student's earlier answers.
    """

    outcome: Outcome
    earned: int = 0
    of: int = 1
    diagnoses: tuple[str, ...] = ()
    note: str = ""

    @property
    def credit(self) -> Fraction:
        return Fraction(self.earned, self.of)

    @property
    def waiting(self) -> bool:
        return self.outcome in WAITING


def judge(part: Part, text: str) -> tuple[Judged, Reading | None]:
    """One part by itself, and what its answer was read as."""
    if isinstance(part, WrittenPart):
        # An empty cell may stand for an answer that is on the paper, so only a dash says that there is none.
        return Judged("blank") if text and left_empty(text) else Judged("written", note="a person must mark it"), None
    if left_empty(text):
        return Judged("blank"), None
    try:
        reading = read_answer(part, text)
    except Unreadable as why:
        return Judged("unreadable", note=str(why)), None
    verdict = grade(part, reading)
    earned, of = verdict.credit.as_integer_ratio()
    outcome: Outcome = "right" if earned == of else "partial" if earned else "wrong"
    return Judged(outcome, earned, of, verdict.diagnoses), reading


def judge_question(
    variant: Variant, texts: Sequence[str], lookup: Lookup, by_hand: Container[str] = ()
) -> tuple[Judged, ...]:
    """`texts` has an answer for each part. `by_hand` names the parts that a person has marked."""
    alone: dict[str, Judged] = {}
    readings: dict[str, Reading] = {}
    follower, results = None, []
    for part, text in zip(variant.question.parts, texts, strict=True):
        judged, reading = judge(part, text)
        alone[part.name] = judged
        if reading is not None and not isinstance(part, WrittenPart):
            readings[part.name] = reading
            if judged.outcome != "right" and part.needs:
                if any(alone[name].outcome == "unreadable" and name not in by_hand for name in part.needs):
                    judged = _referred(judged, "that one cannot be read")
                elif any(alone[name].outcome in ("wrong", "partial") for name in part.needs):
                    follower = follower or Follower(variant, lookup)
                    judged = _followed(part, judged, readings, follower)
        results.append(judged)
    return tuple(results)


def _referred(judged: Judged, why: str) -> Judged:
    note = f"it may follow from an earlier answer, but {why}"
    return Judged("referred", judged.earned, judged.of, judged.diagnoses, note)


def _followed(part: Closed, judged: Judged, readings: Mapping[str, Reading], follower: Follower) -> Judged:
    try:
        rekeyed = follower.rekeyed(part, readings)
    except CannotFollow as why:
        return _referred(judged, str(why))
    if rekeyed is None or (credit := grade(rekeyed, readings[part.name]).credit) <= judged.credit:
        return judged
    # Otherwise a 0 in every box would earn the marks of each product and each sum.
    answers = [readings.get(name) for name in (*part.needs, part.name)]
    if all(isinstance(answer, list) and not any(answer) for answer in answers):
        return _referred(judged, "that one is zero, which leaves no work to do")
    return Judged("followed", *credit.as_integer_ratio(), note=key_text(rekeyed))
