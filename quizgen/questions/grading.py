"""Marking one part, and sharing a question's points among its parts."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cache

from quizgen.questions.errors import QuizgenError
from quizgen.questions.numbers import last_place
from quizgen.questions.posed import Cells, ChoicePart, NumericPart, Picks, SequencePart

Numbers = Sequence[Fraction | Decimal | int | None]
"""A numeric answer row by row. None is a cell left empty."""


@dataclass(frozen=True, slots=True)
class Verdict:
    """The share of the part's marks earned, from 0 to 1, and the named mistakes that the answer matches."""

    credit: Fraction
    diagnoses: tuple[str, ...] = ()


def grade(part: NumericPart | ChoicePart | SequencePart, answer: Numbers | Picks) -> Verdict:
    """Mark numbers, or the indices of the options or items picked."""
    if isinstance(part, NumericPart):
        return _grade_numbers(part, answer)
    picks = tuple(sorted(set(answer)) if isinstance(part, ChoicePart) else answer)  # type: ignore[type-var]
    if part.kind == "choices":
        # A wrong tick cancels a right one, as in Moodle and Canvas, so ticking everything does not pay.
        credit = max(Fraction(sum(1 if pick in part.key else -1 for pick in picks), len(part.key)), Fraction(0))
    elif part.kind == "matching" and len(picks) == len(part.key):
        credit = Fraction(sum(pick == key for pick, key in zip(picks, part.key)), len(part.key))
    else:
        credit = Fraction(picks == part.key)
    return Verdict(credit, next((mistake.diagnoses for mistake in part.mistakes if mistake.answer == picks), ()))


def _grade_numbers(part: NumericPart, answer: Numbers) -> Verdict:
    if len(answer) != len(part.key):
        return Verdict(Fraction(0))
    credit = Fraction(_cells_within(answer, part.key, part.tolerance), len(part.key))
    if credit == 1:
        return Verdict(credit)
    # An exact match comes first: the ranges of two mistakes may overlap.
    for loosely in (False, True):
        for mistake in part.mistakes:
            slack = tuple(
                max(tolerance, last_place(cell) if part.precision else Decimal(0)) * loosely
                for cell, tolerance in zip(mistake.answer, part.tolerance)
            )
            if _cells_within(answer, mistake.answer, slack) == len(answer):
                return Verdict(credit, mistake.diagnoses)
    return Verdict(credit)


def _cells_within(answer: Numbers, target: Cells, tolerance: Cells) -> int:
    return sum(
        cell is not None and centre - slack <= cell <= centre + slack
        for cell, centre, slack in zip(answer, target, tolerance)
    )


@cache
def share_points(points: Decimal, weights: tuple[int, ...]) -> tuple[Decimal, ...]:
    """Points for each part that follow the weights, are easy to add up by hand, and sum to exactly `points`."""
    ideal = [points * weight / sum(weights) for weight in weights]
    for unit in map(Decimal, ("1", "0.5", "0.25", "0.1", "0.05", "0.01")):
        if points % unit or points < unit * len(weights):
            continue
        shares = [max(share // unit, Decimal(1)) * unit for share in ideal]
        while gap := points - sum(shares):
            movable = [index for index in reversed(range(len(shares))) if gap > 0 or shares[index] > unit]
            shares[max(movable, key=lambda index: (ideal[index] - shares[index]) * gap)] += unit.copy_sign(gap)
        if unit <= Decimal("0.25") or all(abs(share - aim) <= aim / 4 for share, aim in zip(shares, ideal)):
            return tuple(tidy(share) for share in shares)
    raise QuizgenError(f"{points} points cannot be shared among {len(weights)} parts. Give the question more points.")


def tidy(points: Decimal) -> Decimal:
    """Points as they are printed: 2 and not 2.00, 60 and not 6E+1."""
    return Decimal(f"{points.normalize():f}")
