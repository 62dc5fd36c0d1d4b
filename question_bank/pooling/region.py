"""RoI pooling: a region of any size becomes a map of fixed size."""

from question_bank._pooling import OTHER_MODE, summary_text
from question_bank._sliding import window_table
from quizgen.authoring import (
    Draw,
    ExactMatrix,
    Givens,
    Grid,
    Positive,
    PositivePair,
    Question,
    dims,
    matrix,
    plural,
    template,
)
from quizgen.solvers.algebra import shape, transpose
from quizgen.solvers.maps import flipped
from quizgen.solvers.pooling import pool_region


class Region(Givens):
    """`rows` and `columns` are the region's first and last, counted from 1."""

    matrix: ExactMatrix
    rows: tuple[Positive, Positive]
    columns: tuple[Positive, Positive]
    output: PositivePair = (2, 2)


def draw_region(draw: Draw) -> Region:
    height, width = draw.by_difficulty(easy=(4, 4), medium=(4, 6), hard=(5, draw.fixed.pick(3, 5)))
    top, left = draw.integer(1, 7 - height), draw.integer(1, 8 - width)
    return Region(matrix=draw.matrix(6, 7, 0, 60), rows=(top, top + height - 1), columns=(left, left + width - 1))


def spans_text(bins: list[range]) -> str:
    return ", ".join(f"{each.start + 1}–{each.stop}" if len(each) > 1 else str(each.stop) for each in bins)


@template("pooling/region", title="Pooling a region of interest", draw=draw_region)
def region(given: Region) -> Question:
    down, across = (range(first - 1, last) for first, last in (given.rows, given.columns))
    result, (height, width) = pool_region(given.matrix, down, across, given.output), shape(given.matrix)
    backwards = range(height - down.stop, height - down.start), range(width - across.stop, width - across.start)
    rounded_up = "Rounded the borders between bins up."
    uneven = bool(len(down) % given.output[0] or len(across) % given.output[1])
    rule = (
        "With an odd number of rows, the upper bins get one row fewer. With an odd number of columns, the left bins get one column fewer."
        if given.output == (2, 2)
        else "Borders between bins are rounded down."
    )
    return Question(
        f"A region of interest (RoI), shaded, covers rows {spans_text([down])} and columns {spans_text([across])} "
        f"of this feature map. "
        f"RoI max pooling cuts the region into {plural(given.output[0], 'row')} and {plural(given.output[1], 'column')} of bins. "
        "The bins do not overlap, and are as equal in size as possible." + f" {rule}" * uneven,
        matrix(given.matrix, shaded=[(i, j) for i in down for j in across]),
        parts=[
            Grid(
                "pooled",
                "Compute the pooled region.",
                result.values,
                mistakes={
                    "Pooled the whole map, not the region.": pool_region(
                        given.matrix, range(height), range(width), given.output
                    ).values,
                    OTHER_MODE["max"]: pool_region(given.matrix, down, across, given.output, "average").values,
                    rounded_up: flipped(pool_region(flipped(given.matrix), *backwards, given.output).values),
                    "Wrote the results column by column.": transpose(result.values),
                },
                weight=2,
            )
        ],
        solution=[
            f"The region is ${dims(len(down), len(across))}$. Its bins take rows {spans_text(result.rows)} and "
            f"columns {spans_text(result.columns)} "
            "of the map. Each bin keeps its largest value.",
            window_table(result.values, "Bin", lambda i, j: summary_text(result.patches[i][j], "max")),
        ],
        must_catch=[rounded_up] * uneven,
        room=1,
    )
