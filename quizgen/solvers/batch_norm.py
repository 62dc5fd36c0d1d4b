"""Batch normalisation: the statistics of a batch, and its normalised values."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from quizgen.solvers.algebra import Rational, dot, root
from quizgen.solvers.steps import Real, Step, unrounded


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
