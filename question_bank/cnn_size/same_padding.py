"""The padding that keeps a feature map's size."""

from collections.abc import Callable

from question_bank._cnn_layers import SIZES, dilation_text, each_axis
from question_bank.cnn_size._sizes import NO_DILATION
from quizgen.authoring import Draw, Follows, Givens, Number, PositivePair, Question, Shape, dims, template
from quizgen.solvers.windows import Slide, same_padding, span


class Kernel(Givens):
    input: PositivePair
    kernel: PositivePair
    dilation: PositivePair = (1, 1)


def draw_kernel(draw: Draw) -> Kernel:
    tall, wide = draw.sample((3, 5, 7, 9, 11), 2)
    dilation = draw.integer(2, 6) if draw.difficulty == "hard" else 1
    return Kernel(
        input=(draw.pick(*SIZES), draw.pick(*SIZES)),
        kernel=(tall, wide) if draw.difficulty == "medium" else (tall, tall),
        dilation=(dilation, dilation),
    )


def _padding_part(name: str, prompt: str, kernel: int, dilation: int) -> Number:
    padding = same_padding(kernel, dilation)
    mistakes: dict[str, int | Callable[[], int]] = {
        "Gave the total for both sides.": 2 * padding,
        "Rounded half the kernel's size up.": padding + 1,
        "Padded by 1, which suits only a kernel of size 3.": 1,
        "Took 'same' to mean no padding.": 0,
        NO_DILATION: lambda: same_padding(kernel),
    }
    return Number(name, prompt, padding, mistakes=mistakes)


@template(
    "cnn-size/same-padding",
    title="Padding that keeps the size",
    draw=draw_kernel,
    formulas={"Same padding, for an odd span $F$": "P = (F - 1) / 2"},
    unbalanced="A padding of 1 or 2 has too few smaller values beside it.",
)
def keep_size(given: Kernel) -> Question:
    axes = list(zip(given.kernel, given.dilation))
    paddings = [same_padding(*axis) for axis in axes]
    if axes[0] == axes[1]:
        parts = [_padding_part("per_side", "How many pixels of padding are needed on each side?", *axes[0])]
    else:
        parts = [
            _padding_part(
                "rows", "How many rows of padding are needed at the top (and as many at the bottom)?", *axes[0]
            ),
            _padding_part(
                "columns", "How many columns of padding are needed at the left (and at the right)?", *axes[1]
            ),
        ]

    def padded(*sides: int) -> list[int]:
        return [given.input[0] + 2 * sides[0], given.input[1] + 2 * sides[-1]]

    size = Shape(
        "padded",
        "Give the height and width of the padded input.",
        padded(*paddings),
        mistakes={
            "Added the padding once, not on both sides.": [n + p for n, p in zip(given.input, paddings)],
            "Added the kernel's whole size.": [n + span(*axis) for n, axis in zip(given.input, axes)],
        },
        follows=Follows(*(part.name for part in parts), by=padded),
    )
    spans = " and ".join(dict.fromkeys(rf"$F = {d} \cdot ({k} - 1) + 1 = {span(k, d)}$" for k, d in axes))
    halves = " and ".join(dict.fromkeys(f"$P = ({span(*axis)} - 1) / 2 = {p}$" for axis, p in zip(axes, paddings)))
    return Question(
        f"A convolution with stride 1 and a kernel of size ${dims(*given.kernel)}$ (height × width) must return a map "
        f"as large as its input, which is ${dims(*given.input)}$.{dilation_text(given.dilation)}",
        parts=[*parts, size],
        solution=[
            f"The dilated kernel spans {spans}. " * (given.dilation != (1, 1))
            + f"At stride 1 the output is $N + 2P - F + 1$. That equals $N$ when $P = (F - 1) / 2$, so {halves}.",
            f"The padded input is ${dims(*padded(*paddings))}$. Check. "
            + each_axis(list(map(Slide, given.input, given.kernel, paddings, (1, 1), given.dilation))),
        ],
        answers={"padding": paddings},
        room=2,
    )
