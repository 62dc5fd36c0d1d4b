"""Phrases and pieces of formulas that any topic may need."""

from collections.abc import Sequence
from fractions import Fraction

from quizgen.authoring import Real, factor, num
from quizgen.solvers.algebra import magnitude

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def listed(words: Sequence[str]) -> str:
    """`a, b and c`."""
    return " and ".join(filter(None, (", ".join(words[:-1]), words[-1])))


def equals(value: Real, places: int | None = None) -> str:
    """The end of a calculation, in LaTeX: `= 2` where that is exact, and otherwise `≈ 2.83`."""
    if places is None:
        return rf"\approx {num(value)}" if isinstance(value, float) else f"= {num(value)}"
    rounded = num(value, places)
    return f"= {num(value)}" if Fraction(rounded) == value else rf"\approx {rounded}"


def linear_text(coefficients: Sequence[Real], symbols: Sequence[str]) -> str:
    """A linear expression as it is written on a board, in LaTeX. The constant's symbol is empty."""
    pieces = []
    for value, symbol in zip(coefficients, symbols, strict=True):
        size = magnitude(value)
        written = num(size) if not symbol else symbol if size == 1 else factor(size) + symbol
        if value:
            pieces.append(f"{'-' if value < 0 else '+'} {written}")
    return " ".join(pieces).removeprefix("+ ") or "0"


def squares_text(values: Sequence[Real]) -> str:
    """A sum of squares written out, in LaTeX."""
    return " + ".join(f"{factor(value)}^2" for value in values)


def subscript(number: int) -> str:
    """For a figure, which has no LaTeX."""
    return str(number).translate(_SUBSCRIPTS)
