"""One value of a feature map: find its window, then take the dot product."""

from fractions import Fraction

from question_bank._cnn_layers import each_way
from question_bank._sliding import (
    FLIPPED,
    FORMULAS,
    NO_BIAS,
    NOT_FLIPPED,
    STRIDE_IGNORED,
    draw_kernel,
    image_and_kernel,
    settings_text,
    written_out,
)
from quizgen.authoring import (
    CountPair,
    Draw,
    Exact,
    ExactMatrix,
    Givens,
    Number,
    Positive,
    PositivePair,
    Question,
    matrix,
    num,
    template,
)
from quizgen.solvers.algebra import Rational, dot, shape
from quizgen.solvers.convolution import Windows, correlate
from quizgen.solvers.maps import flatten


class Cell(Givens):
    image: ExactMatrix
    kernel: ExactMatrix
    row: Positive
    column: Positive
    stride: PositivePair = (1, 1)
    padding: CountPair = (0, 0)
    dilation: PositivePair = (1, 1)
    bias: Exact = Fraction(0)


def draw_cell(draw: Draw) -> Cell:
    side, stride, padding, dilation = draw.by_difficulty(easy=(5, 1, 0, 1), medium=(6, 2, 1, 1), hard=(7, 2, 1, 2))
    row, column = draw.shuffled((2, 3)) if padding else draw.sample((1, 2, 3), 2)
    return Cell(
        image=draw.matrix(side, side, 0, 9),
        kernel=draw_kernel(draw, 3, 3),
        row=row,
        column=column,
        stride=(stride, stride),
        padding=(padding, padding),
        dilation=(dilation, dilation),
        bias=Fraction(draw.nonzero(-5, 5)),
    )


@template("convolution/one-cell", title="One value of a feature map", draw=draw_cell, formulas=FORMULAS)
def one_cell(given: Cell) -> Question:
    result = correlate(given.image, given.kernel, given.stride, given.padding, bias=given.bias, dilation=given.dilation)
    (height, width), row, column = shape(result.values), given.row - 1, given.column - 1
    if row >= height or column >= width:
        raise ValueError(
            f"The feature map is {height} by {width}, so it has no row {given.row}, column {given.column}."
        )
    value, windows, weights = result.values[row][column], result.windows, flatten(result.kernel)

    def read(wrong: Windows, down: int = row, across: int = column) -> Rational | None:
        fits = down < wrong.output[0] and across < wrong.output[1]
        return dot(weights, wrong.patch(down, across)) + given.bias if fits else None

    mistakes = {
        NO_BIAS: value - given.bias,
        FLIPPED: dot(weights[::-1], windows.patch(row, column)) + given.bias,
        "Swapped the row and the column.": read(windows, column, row),
        "Counted rows and columns from 0.": read(windows, row + 1, column + 1),
        STRIDE_IGNORED: read(Windows(windows.image, windows.size, dilation=given.dilation)),
        "Ignored the dilation.": read(Windows(windows.image, windows.size, given.stride)),
    }
    cells, image = windows.cells(row, column), "padded image" if any(given.padding) else "image"
    spread = (
        f" The dilation is {each_way(given.dilation)}: that is how many pixels apart neighbouring weights are placed, "
        "where 1 would mean side by side."
    ) * (given.dilation != (1, 1))
    return Question(
        f"The kernel slides over the image with {settings_text(given.stride, given.padding)}.{spread} "
        f"{NOT_FLIPPED} The bias is ${num(given.bias)}$. Rows and columns count from 1, from the top left.",
        image_and_kernel(given.image, given.kernel),
        parts=[
            Number(
                "value",
                f"What is the value in row {given.row}, column {given.column} of the feature map, before any activation?",
                value,
                mistakes=mistakes,
                weight=2,
            )
        ],
        solution=[
            rf"The window starts in row $1 + {row} \cdot {given.stride[0]} = {cells[0][0] + 1}$ and column "
            rf"$1 + {column} \cdot {given.stride[1]} = {cells[0][1] + 1}$ of the {image}."
            + " Dilation spreads the weights apart, so they skip pixels."
            * (given.dilation != (1, 1)),
            matrix(windows.image, caption=image.capitalize(), shaded=cells),
            f"Multiply each non-zero weight by its shaded pixel, and add the bias: ${written_out(result, row, column)}$.",
        ],
        flaws={"The value is 0.": value == 0},
        room=3,
    )
