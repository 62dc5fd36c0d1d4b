"""Backpropagation through a pooling layer."""

from collections.abc import Callable
from fractions import Fraction

from question_bank._pooling import Pool
from quizgen.authoring import Draw, ExactMatrix, Grid, Question, matrix, num, side_by_side, template
from quizgen.solvers.maps import Matrix, Rows, in_rows
from quizgen.solvers.pooling import Mode, pool_backward


class Backward(Pool):
    matrix: ExactMatrix
    upstream: ExactMatrix


def draw_backward(draw: Draw) -> Backward:
    height, width, stride = (2, 4, 2) if draw.difficulty == "easy" else (3, 3, 1)
    values, slopes = draw.sample(range(1, 21), height * width), draw.sample((-8, -6, -4, -2, 2, 4, 6, 8, 10, 12), 4)
    return Backward(
        matrix=in_rows(list(map(Fraction, values)), width),
        upstream=in_rows(list(map(Fraction, slopes)), 2)[: height - 1],
        mode="average" if draw.difficulty == "hard" else "max",
        stride=(stride, stride),
    )


@template("pooling/gradient", title="The gradient through a pooling layer", draw=draw_backward)
def gradient(given: Backward) -> Question:
    def back(mode: Mode, upstream: Rows = given.upstream) -> Matrix:
        return pool_backward(given.matrix, upstream, mode, given.size, given.moves).gradient

    result = pool_backward(given.matrix, given.upstream, given.mode, given.size, given.moves)
    area, last = given.size[0] * given.size[1], {cell: share for cells, share in result.shares for cell in cells}
    overwritten = "Kept only the last window's share where windows overlap; the shares add up."
    mistakes: dict[str, Callable[[], Rows]] = {
        "Gave every cell of a window the whole gradient.": lambda: back(
            "average", [[g * area for g in row] for row in given.upstream]
        ),
        "Shared the gradient equally, as average pooling does.": lambda: back("average"),
        "Sent the gradient to the maximum only, as max pooling does.": lambda: back("max"),
        "Multiplied the gradient by the input's value.": lambda: [
            [g * x for g, x in zip(*rows)] for rows in zip(result.gradient, given.matrix)
        ],
        overwritten: lambda: [[last.get((i, j), 0) for j in range(len(row))] for i, row in enumerate(given.matrix)],
    }
    overlapping = given.moves[0] < given.size[0] or given.moves[1] < given.size[1]
    if given.mode == "max":
        rule = (
            "Only the largest value of a window affects its output, so that cell receives the window's whole gradient."
        )
    else:
        rule = f"Each value counts for $1/{area}$ of its window's mean, so it receives that share of the window's gradient."
    sent = [
        f"- Window {number} sends ${num(share)}$ to "
        f"{'each of ' * (len(cells) > 1)}{', '.join(f'({i + 1}, {j + 1})' for i, j in cells)}."
        for number, (cells, share) in enumerate(result.shares[:9], 1)
    ]
    return Question(
        f"The map $X$ goes through {given.text()}, which gives $Y$. The gradient of the loss $L$ with respect to $Y$ is shown.",
        side_by_side(
            matrix(given.matrix, caption="$X$", pixels=True),
            matrix(given.upstream, caption=r"$\partial L / \partial Y$", pixels=True),
        ),
        parts=[Grid("gradient", r"Compute $\partial L / \partial X$.", result.gradient, mistakes=mistakes, weight=3)],
        solution=[
            f"{rule} Cells are written (row, column), from 1.",
            "\n".join(sent + ["- The other windows go the same way."] * (len(result.shares) > len(sent))),
            "Add up what each cell receives. A cell that receives nothing has gradient 0.",
            matrix(result.gradient, caption=r"$\partial L / \partial X$", pixels=True),
        ],
        must_catch=[overwritten] * overlapping,
        room=3,
    )
