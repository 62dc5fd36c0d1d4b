"""The steps of a CNN's forward pass that follow a convolution: ReLU, the dense layer, batch normalisation."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import isqrt, sqrt

from quizgen.solvers.convolution import Matrix, Rational, Rows, compact, correlate, dot, flatten, flipped
from quizgen.solvers.steps import Real, Step, unrounded


def relu(rows: Rows) -> Matrix:
    return [[max(cell, 0) for cell in row] for row in rows]


def interleaved(maps: Sequence[Rows]) -> list[Rational]:
    """Flattened position by position, with the channels of one position together."""
    return [cell for cells in zip(*map(flatten, maps)) for cell in cells]


def dense(inputs: Sequence[Rational], weights: Rows, biases: Sequence[Rational] = ()) -> list[Rational]:
    if len(weights[0]) != len(inputs):
        raise ValueError(
            f"The dense layer receives {len(inputs)} values, but a row of its weights has {len(weights[0])}."
        )
    if biases and len(biases) != len(weights):
        raise ValueError(f"The dense layer needs one bias for each unit, so {len(weights)} and not {len(biases)}.")
    return [dot(row, inputs) + bias for row, bias in zip(compact(weights), biases or [0] * len(weights))]


def winner(scores: Sequence[Rational]) -> int:
    if list(scores).count(max(scores)) > 1:
        raise ValueError("Two classes tie for the highest score.")
    return scores.index(max(scores))


def merged_kernel(first: Sequence[Rational], second: Sequence[Rational]) -> list[Rational]:
    """The one kernel that does what two do in a row, at stride 1 and with nothing between them."""
    return correlate([first], flipped([second]), padding=(0, len(second) - 1)).values[0]


def root(value: Rational) -> Real:
    """Exact where the root is rational."""
    guess = Fraction(isqrt(value.numerator), isqrt(value.denominator))
    return guess if guess * guess == value else sqrt(value)


@dataclass(frozen=True, slots=True)
class Moments:
    mean: Fraction
    deviations: list[Fraction]
    variance: Fraction


def moments(values: Sequence[Rational], mean: Rational | None = None) -> Moments:
    """The variance divides by the number of values, and is taken about `mean` where one is given."""
    centre = Fraction(sum(values), len(values)) if mean is None else Fraction(mean)
    deviations = [value - centre for value in values]
    return Moments(centre, deviations, Fraction(dot(deviations, deviations), len(values)))


@dataclass(frozen=True, slots=True)
class Normalised:
    spread: Real
    standard: list[Real]
    outputs: list[Real]


def normalise(
    values: Sequence[Rational],
    mean: Rational,
    variance: Rational,
    gamma: Rational,
    beta: Rational,
    step: Step = unrounded,
) -> Normalised:
    """`variance` includes any epsilon."""
    if variance <= 0:
        raise ValueError("The variance is 0, so the values cannot be normalised. Give an epsilon above 0.")
    spread = step(root(variance))
    standard = [step(Fraction(value - mean) / spread) for value in values]
    return Normalised(spread, standard, [gamma * value + beta for value in standard])
