"""A convolution worked backwards: a weight, and perhaps the bias, from the outputs."""

from collections.abc import Callable
from fractions import Fraction

from question_bank._sliding import FLIPPED, FORMULAS, NO_BIAS, NOT_FLIPPED, bias_text, draw_kernel
from quizgen.authoring import (
    Draw,
    Exact,
    ExactMatrix,
    ExactVector,
    Field,
    Follows,
    Givens,
    Number,
    Question,
    factor,
    matrix,
    num,
    products,
    side_by_side,
    template,
    terms,
)
from quizgen.solvers.algebra import shape
from quizgen.solvers.convolution import Recovered, Windows, correlate, recover_weight
from quizgen.solvers.maps import Rows, compact, flatten, flipped

LOST_SIGN = "Lost a minus sign while solving the equation."


class Gap(Givens):
    """`null` marks what is unknown: one weight, and the bias if you like. `outputs` begin the map's top row."""

    image: ExactMatrix
    kernel: list[list[Exact | None]] = Field(min_length=1)
    outputs: ExactVector
    bias: Exact | None = Fraction(0)


def draw_gap(draw: Draw) -> Gap:
    size, hard = draw.by_difficulty(2, 3, 2), draw.difficulty == "hard"
    image, kernel = draw.matrix(size + 1, size + 1, 1, 7), draw_kernel(draw, size, size)
    row, column = draw.integer(0, size - 1), draw.integer(0, size - 1)
    kernel[row][column] = Fraction(draw.nonzero(-6, 6))
    bias = Fraction(0 if draw.difficulty == "easy" else draw.nonzero(-6, 6))
    outputs = correlate(image, kernel, bias=bias).values[0][: 1 + hard]
    return Gap(
        image=image,
        kernel=[
            [None if (i, j) == (row, column) else cell for j, cell in enumerate(cells)]
            for i, cells in enumerate(kernel)
        ],
        outputs=[Fraction(value) for value in outputs],
        bias=None if hard else bias,
    )


@template("convolution/missing-weight", title="A kernel's weight from its outputs", draw=draw_gap, formulas=FORMULAS)
def missing_weight(given: Gap) -> Question:
    gaps = [(i, j) for i, row in enumerate(given.kernel) for j, cell in enumerate(row) if cell is None]
    if len(gaps) != 1 or len({len(row) for row in given.kernel}) > 1:
        raise ValueError("The kernel needs rows of equal length, and exactly one weight written as null.")
    kernel = [[cell or 0 for cell in row] for row in given.kernel]
    found = recover_weight(given.image, kernel, gaps[0], given.outputs, given.bias)
    x, known, output = found.factors[0], found.known[0], given.outputs[0]

    def when_flipped() -> Fraction:
        (height, width), (row, column) = shape(kernel), gaps[0]
        opposite = (height - 1 - row, width - 1 - column)
        return recover_weight(given.image, flipped(kernel), opposite, given.outputs, given.bias).weight

    divisor = found.factors[1] - x if given.bias is None else x
    mistakes: dict[str, Fraction | Callable[[], Fraction]] = {
        FLIPPED: when_flipped,
        NO_BIAS: lambda: (output - known) / x,
        LOST_SIGN: -found.weight,
        "Did not divide by the factor in front of the unknown weight.": found.weight * divisor,
    }
    parts = [Number("weight", "Find the weight $w$.", found.weight, mistakes=mistakes, weight=2)]
    if given.bias is None:
        wrong = {
            "Left out the unknown weight's product.": output - known,
            "Left out the known weights' products.": output - x * found.weight,
            LOST_SIGN: -found.bias,
        }
        follows = Follows("weight", by=lambda w: output - known - x * w)
        parts.append(Number("bias", "Find the bias $b$.", found.bias, mistakes=wrong, follows=follows))
    bias = "The bias $b$ is unknown too." if given.bias is None else bias_text(given.bias)
    shown: list[list[Fraction | str]] = [["w" if cell is None else cell for cell in row] for row in given.kernel]
    return Question(
        f"The kernel, with one unknown weight $w$, slides over the image with stride 1 and no padding. {NOT_FLIPPED} {bias} "
        f"Before any activation, the top row of the feature map begins with "
        f"{' and then '.join(f'${num(value)}$' for value in given.outputs)}.",
        side_by_side(matrix(given.image, caption="Image", pixels=True), matrix(shown, caption="Kernel", shaded=gaps)),
        parts=parts,
        solution=working(given, kernel, found),
        answers={"bias": found.bias},
        room=4,
    )


def working(given: Gap, kernel: Rows, found: Recovered) -> list[str]:
    windows, equations = Windows(compact(given.image), shape(kernel)), []
    for index, (pixel, rest, value) in enumerate(zip(found.factors, found.known, given.outputs)):
        pairs = [pair for pair in zip(flatten(kernel), windows.patch(0, index)) if pair[0]] or [(0, 0)]
        total = f"{num(rest)} + b" if given.bias is None else terms([rest, given.bias] if given.bias else [rest])
        equations.append(
            f"Window {index + 1}: the known weights give ${products(*zip(*pairs))} = {num(rest)}$, and $w$ lies on "
            rf"the pixel ${num(pixel)}$. So ${factor(pixel)} \cdot w + {total} = {num(value)}$.".replace("+ -", "- ")
        )
    if given.bias is not None:
        return [*equations, f"Solving gives $w = {num(found.weight)}$."]
    return [
        *equations,
        f"Subtracting one equation from another removes $b$ and gives $w = {num(found.weight)}$. The first "
        f"equation then gives $b = {num(found.bias)}$.",
    ]
