"""The hook through which a caller can round a solver's intermediate results, as a student would."""

from collections.abc import Callable
from fractions import Fraction

Real = int | Fraction | float
Step = Callable[[Real], Real]


def unrounded(value: Real) -> Real:
    return value
