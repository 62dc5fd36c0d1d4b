"""Softmax, the cross-entropy loss and its gradient. Logarithms are natural."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import exp, log

from quizgen.solvers.steps import Real, Step, unrounded

LARGEST_UNSHIFTED = 6


@dataclass(frozen=True, slots=True)
class Softmax:
    shift: Real
    exponents: list[Real]
    powers: list[Real]
    total: Real
    probabilities: list[Real]

    @property
    def log_sum(self) -> float:
        """The logarithm of the sum of the unshifted powers."""
        return self.shift + log(self.total)

    def loss(self, label: int) -> float:
        if self.probabilities[label] > 1e-300:
            return surprise(self.probabilities[label])
        return log(self.total) - self.exponents[label]  # the probability itself has underflowed


def softmax(scores: Sequence[Real], step: Step = unrounded, *, shift: Real | None = None) -> Softmax:
    """Unless `shift` is given, the maximum is subtracted only where the powers would be awkwardly large or small."""
    if shift is None:
        top = max(scores)
        shift = 0 if 0 <= top <= LARGEST_UNSHIFTED else top
    exponents = [score - shift for score in scores] if shift else list(scores)
    powers = [step(exp(exponent)) for exponent in exponents]
    total = sum(powers)
    return Softmax(shift, exponents, powers, total, [step(power / total) for power in powers])


def surprise(probability: Real) -> float:
    """The loss of a sample whose true class got this probability."""
    if probability <= 0:
        raise ValueError("The true class has probability 0, so the loss is infinite.")
    return 0.0 - log(probability)


def check_probabilities(rows: Sequence[Sequence[Fraction]]) -> None:
    for number, row in enumerate(rows, 1):
        if sum(row) != 1 or min(row) < 0:
            raise ValueError(f"The probabilities of sample {number} must be at least 0 and sum to 1.")


def mean(values: Sequence[Real], step: Step = unrounded) -> Real:
    return sum(map(step, values)) / len(values)


def score_gradient(probabilities: Sequence[Real], label: int) -> list[Real]:
    """The loss's derivative by each score."""
    return [probability - (index == label) for index, probability in enumerate(probabilities)]


def weight_gradient(by_score: Sequence[Real], x: Sequence[Real]) -> list[list[Real]]:
    """The loss's derivative by W, for the scores Wx + b."""
    return [[slope * value for value in x] for slope in by_score]


@dataclass(frozen=True, slots=True)
class NeededScore:
    rivals: Softmax
    odds: Real
    power: Real
    score: Real


def needed_score(rivals: Sequence[Real], probability: Real, step: Step = unrounded) -> NeededScore:
    """The score that gets this probability beside the rivals' scores."""
    if not 0 < probability < 1:
        raise ValueError("A softmax probability lies strictly between 0 and 1, so no score gives this one.")
    others, odds = softmax(rivals, step), probability / (1 - probability)
    power = step(odds) * others.total
    return NeededScore(others, odds, power, others.shift + log(power))
