"""Numbers, and vectors and matrices as lists. Whole numbers and fractions stay exact."""

from collections.abc import Sequence
from fractions import Fraction
from math import isqrt, lcm, sqrt
from operator import mul
from typing import TypeVar, cast

from quizgen.solvers.steps import Real

Rational = int | Fraction
N = TypeVar("N", int, Fraction, Rational, Real)
R = TypeVar("R", bound=Real)
T = TypeVar("T")

MOST_PRODUCTS = 200_000
MOST_UNKNOWNS = 20


def magnitude(value: R) -> R:
    """`abs`, whose result a type checker cannot follow for a union of number types."""
    return cast(R, value.__abs__())


def root(square: Real) -> Real:
    """A square root, which is exact where it is rational."""
    top, bottom = square.as_integer_ratio()
    guess = Fraction(isqrt(top), isqrt(bottom))
    return guess if guess * guess == square else sqrt(square)


def shape(rows: Sequence[Sequence[object]]) -> tuple[int, int]:
    """The numbers of rows and columns."""
    if not rows or not rows[0]:
        raise ValueError("A matrix needs at least one row and one column.")
    if len(set(map(len, rows))) > 1:
        raise ValueError("The rows of a matrix must all have the same length.")
    return len(rows), len(rows[0])


def transpose(rows: Sequence[Sequence[T]]) -> list[list[T]]:
    shape(rows)  # zip would silently cut ragged rows
    return [list(column) for column in zip(*rows)]


def dot(left: Sequence[N], right: Sequence[N]) -> N:
    if not left or len(left) != len(right):
        raise ValueError(
            f"A dot product needs two vectors of the same length, at least 1, but these have {len(left)} and "
            f"{len(right)} entries."
        )
    if type(left[0]) is not Fraction or float in map(type, (*left, *right)):
        return cast(N, sum(map(mul, left, right)))
    top, bottom = 0, 1  # in whole numbers, since a Fraction reduces itself after every product and sum
    for a, b in zip(left, right):
        (p, q), (r, s) = a.as_integer_ratio(), b.as_integer_ratio()
        common = lcm(bottom, q * s)
        top, bottom = top * (common // bottom) + p * r * (common // (q * s)), common
    return Fraction(top, bottom)


def matvec(rows: Sequence[Sequence[N]], vector: Sequence[N]) -> list[N]:
    height, width = shape(rows)
    if width != len(vector):
        raise ValueError(
            f"A {height} × {width} matrix needs a vector of length {width}, but this one has length {len(vector)}."
        )
    return [dot(row, vector) for row in rows]


def matmul(left: Sequence[Sequence[N]], right: Sequence[Sequence[N]]) -> list[list[N]]:
    (height, inner), (depth, width) = shape(left), shape(right)
    if inner != depth:
        raise ValueError(
            f"A {height} × {inner} matrix cannot multiply a {depth} × {width} matrix: the first needs as many "
            "columns as the second has rows."
        )
    if height * inner * width > MOST_PRODUCTS:
        raise ValueError(f"This matrix product takes more than {MOST_PRODUCTS:,} multiplications, which is the limit.")
    columns = transpose(right)
    return [[dot(row, column) for column in columns] for row in left]


def solve_system(rows: Sequence[Sequence[Rational]], right: Sequence[Rational]) -> list[Fraction]:
    """The one x with `rows` · x = `right`, by Gauss-Jordan elimination. Surplus equations must agree with it."""
    equations, unknowns = shape(rows)
    if equations != len(right):
        raise ValueError(f"The system has {equations} left-hand sides but {len(right)} right-hand sides.")
    if unknowns > MOST_UNKNOWNS:
        raise ValueError(f"The system has more than {MOST_UNKNOWNS} unknowns, which is the limit.")
    waiting = [[Fraction(cell) for cell in (*row, value)] for row, value in zip(rows, right, strict=True)]
    done: list[list[Fraction]] = []
    for column in range(unknowns):
        found = next((row for row in waiting if row[column]), None)
        if found is None:
            continue
        waiting.remove(found)
        pivot = [cell / found[column] for cell in found]
        for row in (*done, *waiting):
            if multiple := row[column]:
                row[:] = [cell - multiple * other for cell, other in zip(row, pivot, strict=True)]
        done.append(pivot)
    if any(row[-1] for row in waiting):
        raise ValueError("The equations contradict each other, so they have no solution.")
    if len(done) < unknowns:
        raise ValueError("Too few of the equations are independent, so they have many solutions.")
    return [row[-1] for row in done]
