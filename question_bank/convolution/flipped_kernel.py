"""Convolution in the strict sense, which flips the kernel."""

from question_bank._sliding import draw_kernel, image_and_kernel, settings_text, worked_map
from quizgen.authoring import (
    CountPair,
    Draw,
    ExactMatrix,
    Follows,
    Givens,
    Grid,
    Question,
    matrix,
    template,
)
from quizgen.solvers.algebra import transpose
from quizgen.solvers.convolution import correlate
from quizgen.solvers.maps import Matrix, Rows, flipped

UNFLIPPED = "Did not flip the kernel, which gives the cross-correlation."


class Strict(Givens):
    image: ExactMatrix
    kernel: ExactMatrix
    padding: CountPair = (0, 0)


def draw_strict(draw: Draw) -> Strict:
    side, size, padding = draw.by_difficulty(easy=(3, 2, 0), medium=(4, 3, 0), hard=(2, 2, 1))
    return Strict(
        image=draw.matrix(side, side, padding, 6), kernel=draw_kernel(draw, size, size, 3), padding=(padding, padding)
    )


@template(
    "convolution/flipped-kernel",
    title="Convolution with the kernel flipped",
    draw=draw_strict,
    formulas={"Convolution in the strict sense": r"(x * K)_{i,j} = \sum_{u,v} K_{u,v} \, x_{i-u,\,j-v}"},
)
def flipped_kernel(given: Strict) -> Question:
    turned = flipped(given.kernel)
    result = correlate(given.image, turned, padding=given.padding)
    wrong: dict[str, Rows] = {
        UNFLIPPED: given.kernel,
        "Mirrored the kernel left to right only.": turned[::-1],
        "Mirrored the kernel top to bottom only.": given.kernel[::-1],
    }
    if len(turned) == len(turned[0]):
        wrong["Transposed the kernel, which is not a flip."] = transpose(given.kernel)

    def slide(kernel: Rows) -> Matrix:
        return correlate(given.image, kernel, padding=given.padding).values

    return Question(
        "The image is convolved with the kernel in the strict sense of signal processing: unlike in a CNN, the kernel "
        f"is flipped along both axes before it slides. Use {settings_text((1, 1), given.padding)}.",
        image_and_kernel(given.image, given.kernel),
        parts=[
            Grid("flipped", "Write down the flipped kernel.", turned, mistakes=wrong),
            Grid(
                "feature_map",
                "Compute the result of the convolution.",
                result.values,
                mistakes={diagnosis: slide(kernel) for diagnosis, kernel in wrong.items()},
                follows=Follows("flipped", by=slide),
                weight=3,
            ),
        ],
        solution=[
            "Reverse the order of the rows and of the columns, which turns the kernel by 180°. Then slide it as a CNN does.",
            matrix(turned, caption="Flipped kernel", pixels=True),
            *worked_map(result, given.padding),
        ],
        must_catch=[UNFLIPPED],
    )
