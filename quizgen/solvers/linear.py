"""The linear classifier f = Wx + b: scores, boundaries and the hinge loss."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from quizgen.solvers.algebra import Rational, dot, matvec, solve_system
from quizgen.solvers.maps import Rows, compact
from quizgen.solvers.tallies import highest

Values = Sequence[Fraction]


def class_scores(weights: Sequence[Values], biases: Values, x: Values) -> list[Fraction]:
    if len(biases) != len(weights):
        raise ValueError(f"W has {len(weights)} rows, so b needs {len(weights)} entries, and it has {len(biases)}.")
    return [product + bias for product, bias in zip(matvec(weights, x), biases)]


def parameter_count(inputs: int, classes: int) -> int:
    return classes * (inputs + 1)


def classes_for(inputs: int, parameters: int) -> int:
    classes, rest = divmod(parameters, inputs + 1)
    if rest:
        raise ValueError(f"Each class takes {inputs + 1} parameters, and {parameters} is not a multiple of that.")
    return classes


@dataclass(frozen=True, slots=True)
class Line:
    """w₁x₁ + w₂x₂ + b = 0. The first of its two classes wins where the left side is positive."""

    w1: Fraction
    w2: Fraction
    b: Fraction

    def __post_init__(self) -> None:
        if not self.w1 and not self.w2:
            raise ValueError("The choice between two of the classes does not depend on x, so they have no boundary.")

    @property
    def explicit(self) -> list[Fraction]:
        """The slope and the intercept, or for a vertical line its x₁ alone."""
        return [-self.w1 / self.w2, -self.b / self.w2] if self.w2 else [-self.b / self.w1]

    @property
    def winner_beyond(self) -> int:
        """Which of its classes lies above it, or to the right of a vertical line."""
        return 0 if (self.w2 or self.w1) > 0 else 1


def boundary(weights: Sequence[Values], biases: Values, first: int = 0, second: int = 1) -> Line:
    """Where two classes score alike. A single row is a score whose sign decides."""
    if len(weights) == 1:
        return Line(weights[0][0], weights[0][1], biases[0])
    w1, w2 = (a - b for a, b in zip(weights[first], weights[second]))
    return Line(w1, w2, biases[first] - biases[second])


def crossing(one: Line, other: Line) -> list[Fraction]:
    if one.w1 * other.w2 == one.w2 * other.w1:
        raise ValueError("The boundaries are parallel, so the three regions do not meet in one point.")
    return solve_system([[one.w1, one.w2], [other.w1, other.w2]], [-one.b, -other.b])


@dataclass(frozen=True, slots=True)
class Hinge:
    """`violations` and `terms` hold one entry for each wrong class, before and after clipping at 0."""

    violations: list[Fraction]
    terms: list[Fraction]
    loss: Fraction
    enough: Fraction
    """The lowest score of the true class that makes the loss 0."""


def hinge_loss(scores: Values, label: int, margin: Fraction) -> Hinge:
    others = [score for index, score in enumerate(scores) if index != label]
    violations = [score - scores[label] + margin for score in others]
    terms = [max(violation, Fraction(0)) for violation in violations]
    return Hinge(violations, terms, sum(terms, Fraction(0)), max(others) + margin)


@dataclass(frozen=True, slots=True)
class Overtaking:
    """`times` says, for each class that gains on the leader, at which t it draws level."""

    leader: int
    times: dict[int, Fraction]
    successor: int

    @property
    def time(self) -> Fraction:
        return self.times[self.successor]


def overtaking(scores: Values, rates: Values) -> Overtaking:
    """The first change of prediction as the scores move to `scores` + t · `rates`, for t > 0."""
    leader = highest(scores)
    times = {
        index: (scores[leader] - scores[index]) / (rate - rates[leader])
        for index, rate in enumerate(rates)
        if rate > rates[leader]
    }
    if not times:
        raise ValueError("No class gains on the predicted one in this direction, so the prediction never changes.")
    soonest = min(times.values())
    level = [index for index, time in times.items() if time == soonest]
    return Overtaking(leader, times, level[highest([rates[index] for index in level])])


def dense(inputs: Sequence[Rational], weights: Rows, biases: Sequence[Rational] = ()) -> list[Rational]:
    if len(weights[0]) != len(inputs):
        raise ValueError(
            f"The dense layer receives {len(inputs)} values, but a row of its weights has {len(weights[0])}."
        )
    if biases and len(biases) != len(weights):
        raise ValueError(f"The dense layer needs one bias for each unit, so {len(weights)} and not {len(biases)}.")
    return [dot(row, inputs) + bias for row, bias in zip(compact(weights), biases or [0] * len(weights))]
