"""Filters that are designed and not learned: Sobel, median, and the patterns that a kernel responds to."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from statistics import median
from typing import Literal

from quizgen.solvers.algebra import Rational, dot, magnitude, shape
from quizgen.solvers.convolution import Border, Windows, padded
from quizgen.solvers.maps import Matrix, Rows, flatten
from quizgen.solvers.tallies import highest

SOBEL_X = ((-1, 0, 1), (-2, 0, 2), (-1, 0, 1))
SOBEL_Y = ((-1, -2, -1), (0, 0, 0), (1, 2, 1))

Pattern = Literal["vertical edge", "horizontal edge", "diagonal edge", "vertical line", "horizontal line"]
_BRIGHT_PIXELS: dict[Pattern, tuple[str, ...]] = {
    "vertical edge": ("..#", "..#", "..#"),
    "horizontal edge": ("...", "...", "###"),
    "diagonal edge": (".##", "..#", "..."),
    "vertical line": (".#.", ".#.", ".#."),
    "horizontal line": ("...", "###", "..."),
}


def pattern_patch(pattern: Pattern, dark: Rational, bright: Rational) -> Matrix:
    return [[bright if pixel == "#" else dark for pixel in row] for row in _BRIGHT_PIXELS[pattern]]


def responses(kernel: Rows, patches: Sequence[Rows]) -> list[Rational]:
    if any(shape(patch) != shape(kernel) for patch in patches):
        raise ValueError("The kernel must have the size of the patches, {} by {}.".format(*shape(patches[0])))
    return [dot(flatten(kernel), flatten(patch)) for patch in patches]


def strongest(values: Sequence[Rational]) -> int:
    """The index of the value of largest magnitude."""
    return highest([magnitude(value) for value in values], "Two patches tie for the strongest response.")


def centred_windows(image: Rows, size: int, border: Border) -> Windows:
    """A window around every pixel."""
    if size % 2 == 0:
        raise ValueError("A window of even size has no centre. Use an odd size.")
    return Windows(padded(image, (size // 2, size // 2), border), (size, size))


def around(image: Rows, row: int, column: int, size: int, border: Border) -> list[Rational]:
    """The values in the window around one pixel, which is counted from 0."""
    height, width = shape(image)
    if not (0 <= row < height and 0 <= column < width):
        raise ValueError(f"That pixel lies outside the image, which is {height} by {width}.")
    return centred_windows(image, size, border).patch(row, column)


def sobel_gradient(patch: Sequence[Rational]) -> tuple[Rational, Rational]:
    """Rightwards and downwards, for the nine values around a pixel."""
    return dot(flatten(SOBEL_X), patch), dot(flatten(SOBEL_Y), patch)


@dataclass(frozen=True, slots=True)
class Smoothed:
    ordered: list[Rational]
    median: Rational
    total: Rational
    mean: Fraction


def smooth(patch: Sequence[Rational]) -> Smoothed:
    total = sum(patch)
    return Smoothed(sorted(patch), median(map(Fraction, patch)), total, Fraction(total, len(patch)))
