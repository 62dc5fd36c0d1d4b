"""Which input columns one output column is computed from."""

from question_bank._cnn_layers import SIZES, dilation_text, padding_text
from quizgen.authoring import Count, Draw, Follows, Givens, Number, Positive, Question, dims, template
from quizgen.solvers.windows import Slide


class Position(Givens):
    input: Positive
    kernel: Positive
    column: Count
    padding: Count = 0
    stride: Positive = 1
    dilation: Positive = 1


def draw_position(draw: Draw) -> Position:
    kernel = draw.pick(3, 5, 7)
    return Position(
        input=draw.pick(*SIZES[9:]),
        kernel=kernel,
        column=draw.integer(3, 12),
        padding=0 if draw.difficulty == "easy" else draw.integer(1, kernel // 2),
        stride=draw.integer(2, 4),
        dilation=draw.integer(2, 3) if draw.difficulty == "hard" else 1,
    )


@template("cnn-size/source-pixels", title="The input columns behind one output", draw=draw_position)
def source_pixels(given: Position) -> Question:
    slide = Slide(given.input, given.kernel, given.padding, given.stride, given.dilation)
    first, last = slide.window(given.column)
    shifts = {
        "Counted the output's columns from 1.": -given.stride,
        "Counted the input's columns from 1.": 1,
        "Ignored the stride.": given.column * (1 - given.stride),
        "Counted the padding as columns of the input.": given.padding,
    }
    return Question(
        f"A kernel of size ${dims(given.kernel, given.kernel)}$ moves over an input {given.input} pixels wide, with stride "
        f"{given.stride} and {padding_text((given.padding, given.padding))}.{dilation_text((given.dilation, given.dilation))} "
        f"Columns count from 0{', and input column 0 is the first one after the padding' * (given.padding > 0)}. "
        f"Consider a value in column {given.column} of the feature map.",
        parts=[
            Number(
                "first",
                "Which is the first input column that it reads?",
                first,
                mistakes={diagnosis: first + shift for diagnosis, shift in shifts.items()},
            ),
            Number(
                "last",
                "Which is the last input column that it reads?",
                last,
                mistakes={
                    **{diagnosis: last + shift for diagnosis, shift in shifts.items()},
                    "Went one column too far: the first column is part of the window.": last + 1,
                    "Ignored the dilation.": first + given.kernel - 1,
                },
                follows=Follows("first", by=lambda start: start + slide.span - 1),
            ),
        ],
        solution=[
            rf"Output column $i$ starts at input column $i S - P = {given.column} \cdot {given.stride} - {given.padding} = {first}$.",
            f"The kernel spans {slide.span} columns, so it ends at ${first} + {slide.span} - 1 = {last}$.",
        ],
        flaws={"The window reaches into the padding.": first < 0 or last >= given.input},
        room=2,
    )
