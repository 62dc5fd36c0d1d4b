"""A kernel sliding over an image. As in deep learning, it is not flipped unless the caller flips it."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from operator import mul
from typing import Literal

from quizgen.solvers.algebra import Rational, dot, shape
from quizgen.solvers.maps import LONGEST_SIDE, Matrix, Rows, added, compact, flatten, flipped
from quizgen.solvers.windows import Pair, Slide

Border = Literal["zeros", "replicate"]

MOST_READS = 30_000


def padded(image: Rows, padding: Pair, border: Border = "zeros") -> Matrix:
    (height, width), (above, beside) = shape(image), padding
    if max(height + 2 * above, width + 2 * beside) > LONGEST_SIDE:
        raise ValueError(f"The padded image has more than {LONGEST_SIDE} rows or columns, which is the limit.")
    rows = compact(image)
    if border == "replicate":
        return [[row[0]] * beside + row + [row[-1]] * beside for row in [rows[0]] * above + rows + [rows[-1]] * above]
    nothing: list[Rational] = [0]
    blank = [nothing * width] * above
    return [nothing * beside + row + nothing * beside for row in blank + rows + blank]


@dataclass(frozen=True, slots=True)
class Windows:
    """Every position of a window on an image that already has its padding."""

    image: Matrix
    size: Pair
    stride: Pair = (1, 1)
    dilation: Pair = (1, 1)

    @property
    def slides(self) -> list[Slide]:
        return list(map(Slide, shape(self.image), self.size, (0, 0), self.stride, self.dilation))

    @property
    def output(self) -> Pair:
        down, across = self.slides
        return down.output, across.output

    def cells(self, row: int, column: int) -> list[Pair]:
        """Where the window of one output lies, row by row. All positions count from 0."""
        top, left = row * self.stride[0], column * self.stride[1]
        down, across = self.dilation
        return [(top + i * down, left + j * across) for i in range(self.size[0]) for j in range(self.size[1])]

    def patch(self, row: int, column: int) -> list[Rational]:
        return [self.image[i][j] for i, j in self.cells(row, column)]

    def patches(self, repeats: int = 1) -> list[list[list[Rational]]]:
        """`repeats` says how many such sweeps the caller makes, which the limit counts together."""
        height, width = self.output
        if height * width * self.size[0] * self.size[1] * repeats > MOST_READS:
            raise ValueError(f"The windows hold more than {MOST_READS:,} values in all, which is the limit.")
        return [[self.patch(row, column) for column in range(width)] for row in range(height)]


@dataclass(frozen=True, slots=True)
class Correlation:
    windows: Windows
    kernel: Matrix
    bias: Rational
    values: Matrix

    def products(self, row: int, column: int) -> list[Rational]:
        return list(map(mul, self.windows.patch(row, column), flatten(self.kernel)))


def correlate(
    image: Rows,
    kernel: Rows,
    stride: Pair = (1, 1),
    padding: Pair = (0, 0),
    *,
    bias: Rational = 0,
    dilation: Pair = (1, 1),
    border: Border = "zeros",
    repeats: int = 1,
) -> Correlation:
    windows, kernel = Windows(padded(image, padding, border), shape(kernel), stride, dilation), compact(kernel)
    weights, ((bias,),) = flatten(kernel), compact([[bias]])
    values = [[dot(patch, weights) + bias for patch in row] for row in windows.patches(repeats)]
    return Correlation(windows, kernel, bias, values)


@dataclass(frozen=True, slots=True)
class Filtered:
    """One filter's work: a map for each input channel, and their sum with the bias."""

    channels: list[Correlation]
    bias: Rational
    values: Matrix


def apply_filters(
    image: Sequence[Rows],
    filters: Sequence[Sequence[Rows]],
    biases: Sequence[Rational] = (),
    stride: Pair = (1, 1),
    padding: Pair = (0, 0),
) -> list[Filtered]:
    if len({shape(channel) for channel in image}) > 1:
        raise ValueError("The image's channels differ in size.")
    if any(len(kernels) != len(image) for kernels in filters):
        raise ValueError(f"Each filter needs one kernel for each channel of the image, which has {len(image)}.")
    if len({shape(kernel) for kernels in filters for kernel in kernels}) > 1:
        raise ValueError("The kernels of one layer must all have the same size.")
    if biases and len(biases) != len(filters):
        raise ValueError(f"There must be one bias for each filter, so {len(filters)} and not {len(biases)}.")
    results, sweeps = [], len(image) * len(filters)
    for kernels, bias in zip(filters, compact([biases or [0] * len(filters)])[0]):
        channels = [correlate(*pair, stride, padding, repeats=sweeps) for pair in zip(image, kernels)]
        results.append(Filtered(channels, bias, added([each.values for each in channels], bias)))
    return results


@dataclass(frozen=True, slots=True)
class Recovered:
    """Output number i is `factors[i] * weight + known[i] + bias`."""

    factors: list[Rational]
    known: list[Rational]
    weight: Fraction
    bias: Fraction


def recover_weight(
    image: Rows, kernel: Rows, at: Pair, outputs: Sequence[Rational], bias: Rational | None
) -> Recovered:
    """The kernel's weight `at` a place, and the bias if it is None, from the first outputs of the map's top row."""
    rest = [[0 if (i, j) == at else cell for j, cell in enumerate(row)] for i, row in enumerate(kernel)]
    partial = correlate(image, rest)
    if len(outputs) > len(partial.values[0]):
        raise ValueError(f"There are {len(outputs)} outputs, but a row of the map has only {len(partial.values[0])}.")
    known = partial.values[0][: len(outputs)]
    factors = partial.windows.image[at[0]][at[1] : at[1] + len(outputs)]
    gaps = [output - value for output, value in zip(outputs, known)]
    # Subtracting the first equation from the others removes an unknown bias.
    base_factor, base_gap = (factors[0], gaps[0]) if bias is None else (0, bias)
    found = [Fraction(gap - base_gap, x - base_factor) for x, gap in zip(factors, gaps) if x != base_factor]
    if not found:
        raise ValueError("These outputs do not determine the weight. Give one in which it meets another pixel value.")
    offset = base_gap - base_factor * found[0]
    if any(x * found[0] + offset != gap for x, gap in zip(factors, gaps)):
        raise ValueError("The outputs contradict each other: no weight gives them all.")
    return Recovered(factors, known, found[0], offset)


def map_shift(pixels: int, stride: int) -> int:
    """How far a feature map moves when its input does."""
    if pixels % stride:
        raise ValueError(
            f"A move of {abs(pixels)} is no multiple of the total stride, {stride}, so the map is not merely shifted."
        )
    return pixels // stride


def merged_kernel(first: Sequence[Rational], second: Sequence[Rational]) -> list[Rational]:
    """The one kernel that does what two do in a row, at stride 1 and with nothing between them."""
    return correlate([first], flipped([second]), padding=(0, len(second) - 1)).values[0]
