"""A whole feature map, with stride and padding."""

from fractions import Fraction

from question_bank._sliding import (
    FLIPPED,
    FORMULAS,
    NOT_FLIPPED,
    bias_text,
    cropped,
    draw_kernel,
    image_and_kernel,
    map_mistakes,
    settings_text,
    worked_map,
)
from quizgen.authoring import (
    CountPair,
    Draw,
    Exact,
    ExactMatrix,
    Givens,
    Grid,
    PositivePair,
    Question,
    matrix,
    template,
)
from quizgen.solvers.convolution import correlate, padded
from quizgen.solvers.maps import flatten, flipped, relu


class Convolution(Givens):
    image: ExactMatrix
    kernel: ExactMatrix
    stride: PositivePair = (1, 1)
    padding: CountPair = (0, 0)
    bias: Exact = Fraction(0)
    flip: bool = False


def draw_convolution(draw: Draw) -> Convolution:
    height, width, size, stride, padding = draw.fixed.pick(
        *draw.by_difficulty(
            easy=[(3, 4, 2, 1, 0), (4, 4, 3, 1, 0)],
            medium=[(5, 5, 3, 1, 0), (5, 7, 3, 2, 0)],
            hard=[(5, 5, 3, 2, 1), (4, 6, 3, 2, 1)],
        )
    )
    return Convolution(
        image=draw.matrix(height, width, 0, 5),
        kernel=draw_kernel(draw, size, size),
        stride=(stride, stride),
        padding=(padding, padding),
        bias=Fraction(draw.nonzero(-3, 3) if draw.difficulty == "hard" else 0),
    )


@template("convolution/feature-map", title="A feature map by hand", draw=draw_convolution, formulas=FORMULAS)
def feature_map(given: Convolution) -> Question:
    kernel = flipped(given.kernel) if given.flip else given.kernel
    result = correlate(given.image, kernel, given.stride, given.padding, bias=given.bias)
    mistakes = map_mistakes(result)
    mistakes["Set the negative values to 0, though there is no ReLU."] = lambda: relu(result.values)
    if given.flip:
        mistakes["Did not flip the kernel."] = mistakes.pop(FLIPPED)
    if any(given.padding):
        above, beside = given.padding
        late = [row[2 * beside :] for row in padded(given.image, (2 * above, 2 * beside))[2 * above :]]
        mistakes["Began at the image's corner, not at the padding's."] = lambda: cropped(
            correlate(late, kernel, given.stride, bias=given.bias).values, result.values
        )
    return Question(
        f"The kernel slides over the image with {settings_text(given.stride, given.padding)}. "
        + ("The kernel is first flipped, that is, turned by 180°." if given.flip else NOT_FLIPPED)
        + f" {bias_text(given.bias)}",
        image_and_kernel(given.image, given.kernel),
        parts=[
            Grid(
                "feature_map",
                "Compute the feature map, before any activation.",
                result.values,
                mistakes=mistakes,
                weight=4,
            )
        ],
        solution=[
            *[matrix(kernel, caption="Flipped kernel", pixels=True)] * given.flip,
            *worked_map(result, given.padding),
        ],
        flaws={"The map has fewer than three different values.": len(set(flatten(result.values))) < 3},
    )
