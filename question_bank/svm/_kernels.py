"""The kernels in formulas, and the values of exp that they need."""

from collections.abc import Iterable
from fractions import Fraction
from math import exp
from typing import Annotated

from quizgen.authoring import Field, Positive, Real, num

Degree = Annotated[Positive, Field(le=10)]
FORMULAS = {"Polynomial kernel": r"k(x, z) = (x \cdot z + c)^d", "RBF kernel": r"k(x, z) = \exp(-\gamma \|x - z\|^2)"}


def polynomial_formula(degree: int, constant: Fraction) -> str:
    inner = r"x \cdot z" + f" + {num(constant)}".replace("+ -", "- ") * bool(constant)
    return inner if degree == 1 else f"({inner})^{{{degree}}}"


def exp_lookups(exponents: Iterable[Real]) -> dict[str, Real]:
    """The needed powers among those that slips lead to, so that the list does not hand over the answer."""
    wanted = {exponent * times for exponent in exponents for times in (Fraction(1, 2), 1, 2)}
    return {rf"\exp(-{num(each)})": exp(-each) for each in sorted(wanted) if 0 < each < 20}
