"""How questions draw, describe and work through a sliding kernel, and the ways in which it goes wrong."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import islice, product

from question_bank._cnn_layers import each_way, padding_text
from quizgen.authoring import Block, Draw, matrix, num, products, side_by_side, table, terms
from quizgen.solvers.algebra import magnitude, shape, transpose
from quizgen.solvers.convolution import Correlation, correlate
from quizgen.solvers.maps import Matrix, Rows, flatten, flipped, in_rows, unsigned
from quizgen.solvers.windows import Pair

FORMULA = "y_{i,j} = \\sum_{u,v} K_{u,v} \\, x_{Si+u,\\,Sj+v} + b"
FORMULAS = {"Convolution in a CNN ($x$ padded, indices from 0)": FORMULA}
NOT_FLIPPED = "The kernel is not flipped."
MOST_WORKED = 9

FLIPPED = "Flipped the kernel."
STRIDE_IGNORED = "Moved the window one pixel at a time, ignoring the stride."
NO_BIAS = "Left out the bias."


def draw_kernel(draw: Draw, rows: int, columns: int, largest: int = 2) -> list[list[Fraction]]:
    """Weights of both signs, with as many zeros on every version."""
    count = rows * columns
    zeros = count // 3 if count > 4 else 0
    weights = [draw.integer(1, largest), -draw.integer(1, largest), *[0] * zeros]
    weights += [draw.nonzero(-largest, largest) for _ in range(count - len(weights))]
    cells = [Fraction(weight) for weight in draw.shuffled(weights)]
    return in_rows(cells, columns)


def draw_balanced(draw: Draw, rows: int, columns: int, largest: int = 2) -> list[list[Fraction]]:
    """Weights that nearly cancel, so that a ReLU clips about half of the outputs."""
    count = rows * columns
    sizes = [draw.integer(1, largest) for _ in range(count // 3 if count > 4 else count // 2)]
    weights = [*sizes, *(-size for size in sizes), *[0] * (count - 2 * len(sizes))]
    if count == 3:
        weights = [draw.pick(-1, 1), *weights[:2]]
    cells = [Fraction(weight) for weight in draw.shuffled(weights)]
    return in_rows(cells, columns)


def settings_text(stride: Pair, padding: Pair) -> str:
    return f"stride {each_way(stride)} and {padding_text(padding)}{', filled with zeros' * any(padding)}"


def bias_text(bias: Fraction) -> str:
    return f"The bias is ${num(bias)}$." if bias else "There is no bias."


def image_and_kernel(image: Rows, kernel: Rows) -> Block:
    return side_by_side(matrix(image, caption="Image", pixels=True), matrix(kernel, caption="Kernel", pixels=True))


def cropped(rows: Rows, like: Rows) -> Matrix:
    """The part of a wrong map that fills the answer's boxes."""
    height, width = shape(like)
    return [list(row[:width]) for row in rows[:height]]


def map_mistakes(result: Correlation) -> dict[str, Callable[[], Matrix]]:
    windows, kernel, right = result.windows, result.kernel, result.values

    def wrong(weights: Rows = kernel, stride: Pair = windows.stride) -> Matrix:
        return cropped(
            correlate(windows.image, weights, stride, bias=result.bias, dilation=windows.dilation).values, right
        )

    mistakes: dict[str, Callable[[], Matrix]] = {
        FLIPPED: lambda: wrong(flipped(kernel)),
        "Dropped the minus signs of the weights.": lambda: wrong(unsigned(kernel)),
    }
    if len(kernel) == len(kernel[0]):
        mistakes["Paired the kernel's rows with the window's columns."] = lambda: wrong(transpose(kernel))
    if windows.stride != (1, 1):
        mistakes[STRIDE_IGNORED] = lambda: wrong(stride=(1, 1))
    if result.bias:
        mistakes[NO_BIAS] = lambda: [[cell - result.bias for cell in row] for row in right]
    return mistakes


def written_out(result: Correlation, row: int, column: int) -> str:
    """One output as weight times pixel, in LaTeX. Zero weights are left out."""
    pairs = [pair for pair in zip(flatten(result.kernel), result.windows.patch(row, column)) if pair[0]]
    bias = f" {'+' if result.bias > 0 else '-'} {num(magnitude(result.bias))}" if result.bias else ""
    return f"{products(*zip(*pairs)) if pairs else 0}{bias} = {num(result.values[row][column])}"


def window_table(values: Rows, heading: str, working: Callable[[int, int], str]) -> Block:
    """A line of working for each of a map's first cells."""
    height, width = shape(values)
    cells = islice(product(range(height), range(width)), MOST_WORKED)
    lines = [[f"{i + 1}, {j + 1}", f"${working(i, j)}$", f"${num(values[i][j])}$"] for i, j in cells]
    caption = f"The first {MOST_WORKED} cells; the others go the same way." * (height * width > MOST_WORKED)
    return table(["Row, column", heading, "Value"], lines, caption=caption)


def product_table(result: Correlation) -> Block:
    def sums(row: int, column: int) -> str:
        return terms([value for value in (*result.products(row, column), result.bias) if value] or [0])

    return window_table(result.values, "Non-zero products" + " and bias" * bool(result.bias), sums)


def worked_map(result: Correlation, padding: Pair) -> Sequence[Block]:
    image = "Padded image" if any(padding) else "Image"
    return [
        f"Multiply each non-zero weight by the pixel under it, and add up. The first window is shaded: ${written_out(result, 0, 0)}$.",
        side_by_side(
            matrix(result.windows.image, caption=image, shaded=result.windows.cells(0, 0)),
            matrix(result.values, caption="Feature map", shaded=[(0, 0)]),
        ),
        product_table(result),
    ]
