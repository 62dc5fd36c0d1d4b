"""Max or average pooling of one map."""

from collections.abc import Callable

from question_bank._pooling import OTHER, OTHER_MODE, Pool, summary_text
from question_bank._sliding import cropped, window_table
from quizgen.authoring import Draw, ExactMatrix, Grid, Question, matrix, side_by_side, template
from quizgen.solvers.algebra import Rational, magnitude, transpose
from quizgen.solvers.maps import Matrix, flatten
from quizgen.solvers.pooling import Mode, pool

SUMMED: dict[Mode, str] = {
    "max": "Added the values of each window.",
    "average": "Added the values, and did not divide by their number.",
}


class Pooling(Pool):
    matrix: ExactMatrix


def draw_pooling(draw: Draw) -> Pooling:
    modes: tuple[Mode, ...] = ("max", "average")
    mode = draw.fixed.pick(*modes)
    height, width, size, stride = draw.by_difficulty(
        easy=(4, 4, 2, 2),
        medium=(5, 5, 3, 2) if mode == "max" else (3, 4, 2, 1),
        hard=(6, 7, 3, 2) if mode == "max" else (5, 7, 2, 2),
    )
    high = 9 if mode == "average" else 30
    low = -high if draw.difficulty == "hard" else 0
    return Pooling(matrix=draw.matrix(height, width, low, high), mode=mode, size=(size, size), stride=(stride, stride))


@template("pooling/window", title="Max and average pooling", draw=draw_pooling)
def window(given: Pooling) -> Question:
    result = given.of(given.matrix)

    def each_window(method: Callable[[list[Rational]], Rational]) -> Matrix:
        return [[method(patch) for patch in row] for row in result.patches]

    mistakes = {
        "Moved the window one cell at a time, ignoring the stride.": lambda: cropped(
            pool(given.matrix, given.mode, given.size, (1, 1)).values, result.values
        ),
        "Wrote the results column by column.": lambda: transpose(result.values),
        SUMMED[given.mode]: lambda: each_window(sum),
        OTHER_MODE[given.mode]: lambda: given.of(given.matrix, OTHER[given.mode]).values,
    }
    if given.mode == "max":
        mistakes["Took the value of largest magnitude, ignoring its sign."] = lambda: each_window(
            lambda patch: max(patch, key=magnitude)
        )
    uneven = any(slide.left_over for slide in result.windows.slides)
    return Question(
        f"This feature map goes through {given.text()}." + " A window that does not fit is dropped." * uneven,
        matrix(given.matrix, pixels=True),
        parts=[Grid("pooled", "Compute the pooled map.", result.values, mistakes=mistakes, weight=3)],
        solution=[
            f"Each output is the {'largest value in' if given.mode == 'max' else 'mean of'} its window. The first window is shaded.",
            side_by_side(
                matrix(given.matrix, caption="Input", shaded=result.windows.cells(0, 0)),
                matrix(result.values, caption="Pooled map", shaded=[(0, 0)]),
            ),
            window_table(result.values, "Window", lambda i, j: summary_text(result.patches[i][j], given.mode)),
        ],
        flaws={"The pooled map has fewer than three different values.": len(set(flatten(result.values))) < 3},
        room=1 if given.mode == "max" else 3,
    )
