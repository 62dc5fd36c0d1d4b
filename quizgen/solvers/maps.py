"""Images, kernels and feature maps as lists of rows: rearranging them, and changing each cell."""

from collections.abc import Sequence
from math import lcm
from typing import TypeVar

from quizgen.solvers.algebra import Rational, magnitude, shape

Rows = Sequence[Sequence[Rational]]
Matrix = list[list[Rational]]
T = TypeVar("T")


LONGEST_SIDE = 40
FINEST_DIVISION = 10**30


def compact(rows: Rows) -> Matrix:
    """A matrix within the limits, with its whole numbers as ints, which multiply much faster."""
    if max(shape(rows)) > LONGEST_SIDE:
        raise ValueError(f"A matrix has more than {LONGEST_SIDE} rows or columns, which is the limit.")
    if lcm(*{cell.denominator for cell in flatten(rows)}) > FINEST_DIVISION:
        raise ValueError("The common denominator of a matrix is above 10^30, which is the limit.")
    return [[cell.numerator if cell.denominator == 1 else cell for cell in row] for row in rows]


def flatten(*maps: Rows) -> list[Rational]:
    """Map by map, then row by row."""
    return [cell for rows in maps for row in rows for cell in row]


def interleaved(maps: Sequence[Rows]) -> list[Rational]:
    """Flattened position by position, with the channels of one position together."""
    return [cell for cells in zip(*map(flatten, maps)) for cell in cells]


def in_rows(cells: Sequence[T], columns: int) -> list[list[T]]:
    return [list(cells[start : start + columns]) for start in range(0, len(cells), columns)]


def flipped(kernel: Rows) -> Matrix:
    """Turned by 180 degrees."""
    return [list(reversed(row)) for row in reversed(kernel)]


def added(maps: Sequence[Rows], bias: Rational = 0) -> Matrix:
    return [[sum(cells, bias) for cells in zip(*rows)] for rows in zip(*maps)]


def unsigned(rows: Rows) -> Matrix:
    return [list(map(magnitude, row)) for row in rows]


def relu(rows: Rows) -> Matrix:
    return [[max(cell, 0) for cell in row] for row in rows]
