"""The answers of students who round their intermediate results: all of them, or only some.

There are too many mixes of rounded and unrounded steps to try each, so this looks for the extremes. Where an answer
grows with every step, as a sum of products does, those are to round only upwards and only downwards. Where it does not,
as with a quotient of earlier answers, they are found by moving each earlier answer by itself.
"""

from collections.abc import Callable, Container, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import count
from typing import Any

from quizgen.questions.numbers import Precision, Real, Step, last_place
from quizgen.questions.question import AnyPart, Numeric, Question, Written
from quizgen.questions.ranges import cells_of, in_form_of, precision_of

Answers = Sequence[Any]
"""A value for each part of a question."""
Solve = Callable[[Step], Answers]
FEW_STEPS = 3
MOST_CELLS_MOVED = 30  # more than anyone works by hand


def precisions(question: Question) -> set[Precision]:
    return {found for part in question.parts if isinstance(part, Numeric) and (found := precision_of(part))}


def when_rounding(question: Question, steps: Sequence[Real], solve: Solve) -> Iterator[list[Any]]:
    """For each part, the values that rounding leads to.

    `steps` holds the question's exact intermediate results. `solve` works it again, with those changed.
    """
    solved: list[Answers] = []
    for precision in precisions(question) if steps else ():
        inexact = {number for number, value in enumerate(steps) if precision.step(value) != value}
        if inexact:
            solved += _all_or_one_way(precision, steps, solve)
        # A divisor of 0.104 moves a quotient of 0.9 by several last digits, and earlier roundings can hide that.
        # So a last step that no part shows is also rounded alone, and after all but one of a few earlier steps.
        if inexact and precision.significant and not _is_rounded_answer(question, steps[-1]):
            mixes = [{len(steps) - 1}]
            if len(inexact) <= FEW_STEPS:
                mixes += [set(range(len(steps))) - {number} for number in inexact]
            solved += [solve(_some_steps(precision, mix)) for mix in mixes]
    for index in range(len(question.parts)):
        yield _reached(question.parts, index, solved)


def _all_or_one_way(precision: Precision, steps: Sequence[Real], solve: Solve) -> Iterator[Answers]:
    upwards = {near > value for value in steps if (near := precision.step(value)) != value}

    def every_step(value: Real) -> Real:
        if (near := precision.step(value)) != value:
            upwards.add(near > value)
        return near

    yield solve(every_step)
    if len(upwards) > 1:
        yield solve(lambda value: max(value, precision.step(value)))
        yield solve(lambda value: min(value, precision.step(value)))


def _some_steps(precision: Precision, numbers: Container[int]) -> Step:
    calls = count()
    return lambda value: precision.step(value) if next(calls) in numbers else value


def _is_rounded_answer(question: Question, value: Real) -> bool:
    rounded = [part for part in question.parts if isinstance(part, Numeric) and precision_of(part)]
    return any(value in (cells_of(part, part.value) or ()) for part in rounded)


def _reached(parts: Sequence[AnyPart], index: int, solved: Sequence[Answers]) -> list[Any]:
    """The values that rounding leads to in one part: those in `solved`, and those that follow from earlier answers."""
    part, values = parts[index], [answers[index] for answers in solved]
    if isinstance(part, Written) or part.follows is None:
        return values
    earlier = {other.name: at for at, other in enumerate(parts[:index])}
    if missing := [name for name in part.follows.parts if name not in earlier]:
        raise TypeError(f"The part '{part.name}' follows from {missing}, but no earlier part has that name.")
    places = [earlier[name] for name in part.follows.parts]
    sources = [parts[at] for at in places]
    if any(isinstance(source, Numeric) and precision_of(source) for source in sources):
        with suppress(ValueError, ArithmeticError):
            values.append(part.follows.by(*map(_as_printed, sources)))
            if solved and isinstance(part, Numeric) and (precision := precision_of(part)):
                students = [([answers[at] for at in places], answers[index]) for answers in solved]
                values += _extremes(part, precision, _shifts(part, part.follows.by, sources, students))
    return values


def _as_printed(part: AnyPart) -> Any:
    if not isinstance(part, Numeric) or (precision := precision_of(part)) is None:
        return part.value
    return in_form_of(part, [Fraction(precision.round(cell)) for cell in cells_of(part, part.value) or ()])


def _shifts(
    part: Numeric[Any], follow: Callable[..., Any], sources: Sequence[AnyPart], students: Sequence[tuple[Answers, Any]]
) -> Iterator[list[list[float]]]:
    """For each cause, the ways in which it can shift the part's cells.

    The causes are the part's own steps, and each cell of the `sources`. Each student has answers to those, and to it.
    """

    def shift(before: Any, after: Any) -> list[float]:
        cells = zip(cells_of(part, before) or (), cells_of(part, after) or (), strict=True)
        return [float(new) - float(old) for old, new in cells]

    yield [shift(follow(*theirs), answer) for theirs, answer in students]
    exact = [source.value for source in sources]
    for at, source in enumerate(sources):
        for ends in _each_cell_moved(source, [theirs[at] for theirs, _ in students]):
            yield [shift(part.value, follow(*exact[:at], end, *exact[at + 1 :])) for end in ends]


def _each_cell_moved(source: AnyPart, answers: Sequence[Any]) -> Iterator[list[Any]]:
    """For each cell, the exact answer with that one cell at the lowest, and at the highest, that students write."""
    if not isinstance(source, Numeric) or (precision := precision_of(source)) is None:
        return
    rows = [cells for value in (source.value, *answers) if (cells := cells_of(source, value))]
    exact = rows[0]
    for at, column in enumerate(zip(*rows) if len(exact) <= MOST_CELLS_MOVED else ()):
        # Close to a half, some mix of earlier roundings tips a cell to its other neighbour.
        tip = Fraction(last_place(precision.round(exact[at]))) / 4
        written = [*column, *map(precision.step, (*column, exact[at] - tip, exact[at] + tip))]
        ends = {min(written), max(written)} - {exact[at]}
        yield [in_form_of(source, [*exact[:at], end, *exact[at + 1 :]]) for end in ends]


def _extremes(part: Numeric[Any], precision: Precision, causes: Iterator[list[list[float]]]) -> list[Any]:
    """The lowest and the highest value, where all causes pull the same way.

    A cell that they move by a last digit or more gets one to spare, for a step that another mix tips the other way.
    """
    shifts, lowest, highest = list(causes), [], []
    for at, cell in enumerate(cells_of(part, part.value) or ()):
        down, up = (sum(further([0, *(way[at] for way in ways)]) for ways in shifts) for further in (min, max))
        unit = float(last_place(precision.round(cell)))
        spare = unit if up - down >= unit else 0
        lowest.append(cell + Fraction(down - spare))  # as a float, a tiny exact cell would underflow
        highest.append(cell + Fraction(up + spare))
    return [in_form_of(part, lowest), in_form_of(part, highest)]
