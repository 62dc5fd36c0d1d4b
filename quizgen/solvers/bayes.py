"""Bayes' rule, naive Bayes, and classifiers with Gaussian classes."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import exp, isclose, log, pi, prod, sqrt

from quizgen.solvers.algebra import dot, transpose
from quizgen.solvers.steps import Real, Step, unrounded

Exacts = Sequence[Fraction]


def check_priors(priors: Exacts, classes: int) -> None:
    if len(priors) != classes:
        raise ValueError(f"There are {classes} classes, but {len(priors)} priors.")
    if sum(priors) != 1:
        raise ValueError(f"The priors sum to {float(sum(priors)):.13g}, and not to 1.")


def joints(priors: Sequence[Real], factors: Sequence[Sequence[Real]], step: Step = unrounded) -> list[Real]:
    """Each class's prior times its `factors`: the likelihoods of observations that are independent given the class."""
    return [step(step(prior) * prod(map(step, own))) for prior, own in zip(priors, factors, strict=True)]


def posteriors(joint: Sequence[Real], step: Step = unrounded) -> list[Real]:
    evidence = step(sum(joint))
    if not evidence:
        raise ValueError("Every class gives the observation probability 0, so there is no posterior.")
    return [value / evidence for value in joint]


def most_probable(scores: Sequence[Real]) -> int:
    best = max(scores)
    if sum(isclose(score, best, rel_tol=1e-12) if isinstance(best, float) else score == best for score in scores) > 1:
        raise ValueError("Two classes tie for the highest probability.")
    return scores.index(best)


def count_likelihoods(
    class_counts: Sequence[int], matching: Sequence[Sequence[int]], added: int = 0, values: int = 2
) -> list[list[Fraction]]:
    """P(feature matches | class), class by class, from `matching[feature][class]`.

    Smoothing adds `added` to the count of each of a feature's `values`.
    """
    if any(len(row) != len(class_counts) for row in matching):
        raise ValueError(f"Each feature needs {len(class_counts)} matching counts, one for each class.")
    if any(count > total for row in matching for count, total in zip(row, class_counts)):
        raise ValueError("A matching count is larger than the number of samples in its class.")
    return [
        [Fraction(count + added, total + added * values) for count in counts]
        for counts, total in zip(transpose(matching), class_counts)
    ]


@dataclass(frozen=True, slots=True)
class Density:
    """A Gaussian with independent features, at one point: exp(-exponent) / normaliser."""

    exponent: Fraction
    normaliser: Real
    decay: Real

    @property
    def value(self) -> Real:
        return self.decay / self.normaliser

    @property
    def logarithm(self) -> float:
        """Still tells classes apart where the density underflows to 0."""
        return -float(self.exponent) - log(self.normaliser)


def density(x: Exacts, means: Exacts, variances: Exacts, step: Step = unrounded) -> Density:
    if not len(x) == len(means) == len(variances):
        raise ValueError(f"Each class needs {len(x)} means and {len(x)} variances, one for each feature of x.")
    if min(variances) <= 0:
        raise ValueError("A variance must be greater than 0.")
    exponent = sum(((value - mean) ** 2 / (2 * var) for value, mean, var in zip(x, means, variances)), Fraction(0))
    normaliser = prod(sqrt(2 * pi * variance) for variance in variances)
    if not 1e-100 < normaliser < 1e100:
        raise ValueError("The variances are too large or too small to compute with. Rescale the features.")
    return Density(exponent, step(normaliser), step(exp(-exponent)))


@dataclass(frozen=True, slots=True)
class Fit:
    """`deviations[feature][sample]` is a value less its mean. The covariance divides by n, for maximum likelihood."""

    means: Exacts
    deviations: list[list[Fraction]]
    covariance: list[list[Fraction]]

    @property
    def variances(self) -> list[Fraction]:
        return [row[feature] for feature, row in enumerate(self.covariance)]


def fit_gaussian(samples: Sequence[Exacts], means: Exacts = ()) -> Fit:
    """The spread is taken about `means`, where they are given."""
    features, count = transpose(samples), len(samples)
    means = means or [sum(values, Fraction(0)) / count for values in features]
    deviations = [[value - mean for value in values] for values, mean in zip(features, means)]
    return Fit(means, deviations, [[dot(left, right) / count for right in deviations] for left in deviations])


@dataclass(frozen=True, slots=True)
class Threshold:
    midpoint: Fraction
    log_ratio: Real
    shift: Real

    @property
    def value(self) -> Real:
        return self.midpoint + self.shift


def threshold(means: Exacts, variance: Fraction, ratio: Fraction, step: Step = unrounded) -> Threshold:
    """Where two Gaussians of one variance cross, when the first is weighted `ratio` times as much as the second."""
    first, second = means
    if first == second:
        raise ValueError("The classes have the same mean, so no threshold separates them.")
    if variance > 10**12 * abs(second - first):
        raise ValueError("The means are too close, for this variance, to compute a threshold. Rescale the feature.")
    log_ratio = step(log(step(ratio)))
    return Threshold((first + second) / 2, log_ratio, step(variance * log_ratio / (second - first)))
