"""The few textbook statistics that the report needs. Each gives None where the data cannot define it."""

from collections.abc import Sequence
from math import atan, cos, fsum, pi, sin, sqrt
from statistics import correlation, fmean, linear_regression

_NO_SPREAD = 1e-12


def variance(values: Sequence[float]) -> float:
    """Of a sample: it divides by n − 1."""
    mean = fmean(values)
    return fsum((value - mean) ** 2 for value in values) / max(len(values) - 1, 1)


def pearson(xs: Sequence[float], ys: Sequence[float]) -> float | None:
    return correlation(xs, ys) if min(variance(xs), variance(ys)) > _NO_SPREAD else None


def cronbach_alpha(columns: Sequence[Sequence[float]]) -> float | None:
    """`columns` holds each question's points, student by student."""
    count = len(columns)
    if count < 2 or (total := variance([fsum(row) for row in zip(*columns)])) <= _NO_SPREAD:
        return None
    return count / (count - 1) * (1 - fsum(map(variance, columns)) / total)


def two_sided_p(t: float, freedom: int) -> float:
    """Student's t, by the finite series for whole degrees of freedom."""
    angle, odd = atan(abs(t) / sqrt(freedom)), freedom % 2
    term, total = cos(angle) if odd else 1.0, 0.0
    for power in range(odd, freedom - 1, 2):
        total += term
        term *= cos(angle) ** 2 * (power + 1) / (power + 2)
    within = 2 / pi * (angle + sin(angle) * total) if odd else sin(angle) * total
    return max(0.0, 1 - within)


def correlation_p(r: float, count: int) -> float:
    return two_sided_p(r * sqrt((count - 2) / max(1 - r * r, _NO_SPREAD)), count - 2)


def difference_p(group: Sequence[float], others: Sequence[float]) -> float:
    """The two-sample t-test, with a pooled variance."""
    freedom = len(group) + len(others) - 2
    pooled = (variance(group) * (len(group) - 1) + variance(others) * (len(others) - 1)) / freedom
    error = sqrt(max(pooled, _NO_SPREAD) * (1 / len(group) + 1 / len(others)))
    return two_sided_p((fmean(group) - fmean(others)) / error, freedom)


def residuals(xs: Sequence[float], ys: Sequence[float]) -> list[float]:
    """What is left of each y after its least-squares line on x."""
    slope, intercept = linear_regression(xs, ys) if variance(xs) > _NO_SPREAD else (0.0, fmean(ys))
    return [y - slope * x - intercept for x, y in zip(xs, ys)]
