"""The hook through which a caller can round a solver's intermediate results, as a student would."""

from collections.abc import Callable
from fractions import Fraction

Real = int | Fraction | float
Step = Callable[[Real], Real]


def unrounded(value: Real) -> Real:
    return value


def signed(step: Step, sign: Real) -> Step:
    """The step for a result that counts in the answer with this sign.

    Rounding is symmetric about 0, so a student's result is the same either way. But ranges are measured by rounding only
    upwards and only downwards, and those are the extremes only if every step pulls the answer the same way.
    """
    return step if step is unrounded or sign >= 0 else lambda value: -step(-value)


def by_size(step: Step) -> Step:
    """The step for the factors of a product, whose size grows with theirs whatever their signs."""
    return step if step is unrounded else lambda value: signed(step, value)(value)
