"""Pooling: over sliding windows, over a region of interest, and backwards."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from quizgen.solvers.algebra import Rational, shape
from quizgen.solvers.convolution import Windows
from quizgen.solvers.maps import Matrix, Rows, compact
from quizgen.solvers.windows import Pair

Mode = Literal["max", "average"]


def summary(values: Sequence[Rational], mode: Mode) -> Rational:
    return max(values) if mode == "max" else Fraction(sum(values), len(values))


@dataclass(frozen=True, slots=True)
class Pooled:
    windows: Windows
    patches: list[list[list[Rational]]]
    values: Matrix


def pool(rows: Rows, mode: Mode, size: Pair, stride: Pair, repeats: int = 1) -> Pooled:
    """A window that does not fit is dropped. `repeats` maps like this one share the limit on the work."""
    height, width = shape(rows)
    if size[0] > height or size[1] > width:
        raise ValueError(f"The pooling window is {size[0]} by {size[1]}, but its map is only {height} by {width}.")
    windows = Windows(compact(rows), size, stride)
    patches = windows.patches(repeats)
    return Pooled(windows, patches, [[summary(patch, mode) for patch in row] for row in patches])


@dataclass(frozen=True, slots=True)
class RegionPooled:
    """`rows` and `columns` hold the extent of each bin, counted from 0."""

    rows: list[range]
    columns: list[range]
    patches: list[list[list[Rational]]]
    values: Matrix


def _bins(span: range, count: int, side: int) -> list[range]:
    if not span or span.stop > side:
        raise ValueError("The region must lie inside the map, with its first row and column before its last.")
    if count > len(span):
        raise ValueError(f"A region {len(span)} cells across cannot be cut into {count} bins.")
    return [span[len(span) * index // count : len(span) * (index + 1) // count] for index in range(count)]


def pool_region(rows: Rows, down: range, across: range, output: Pair, mode: Mode = "max") -> RegionPooled:
    """Bins do not overlap, and their borders are rounded down."""
    cells = compact(rows)
    row_bins, column_bins = map(_bins, (down, across), output, shape(cells))
    patches = [[[cells[i][j] for i in tall for j in wide] for wide in column_bins] for tall in row_bins]
    return RegionPooled(row_bins, column_bins, patches, [[summary(patch, mode) for patch in row] for row in patches])


@dataclass(frozen=True, slots=True)
class Routed:
    """`shares` lists what each window sends back: to which cells, and how much to each."""

    shares: list[tuple[list[Pair], Rational]]
    gradient: Matrix


def pool_backward(rows: Rows, upstream: Rows, mode: Mode, size: Pair, stride: Pair) -> Routed:
    forward = pool(rows, mode, size, stride)
    if shape(upstream) != shape(forward.values):
        raise ValueError("The gradient must have the size of the pooled map, {} by {}.".format(*shape(forward.values)))
    gradient: Matrix = [[0] * len(row) for row in rows]
    shares: list[tuple[list[Pair], Rational]] = []
    for i, row in enumerate(compact(upstream)):
        for j, incoming in enumerate(row):
            cells = forward.windows.cells(i, j)
            if mode == "max":
                cells = [cell for cell, value in zip(cells, forward.patches[i][j]) if value == forward.values[i][j]]
                if len(cells) > 1:
                    raise ValueError("A window holds its maximum twice, so its gradient has no single place to go.")
            share = Fraction(incoming, len(cells)) if len(cells) > 1 else incoming
            shares.append((cells, share))
            for down, across in cells:
                gradient[down][across] += share
    return Routed(shares, gradient)
