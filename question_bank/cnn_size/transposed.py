"""The size of a transposed convolution's output."""

from question_bank._cnn_layers import dilation_text, each_way, padding_text
from quizgen.authoring import AnyPart, CountPair, Draw, Givens, Number, PositivePair, Question, Shape, dims, template
from quizgen.solvers.windows import Slide, span, transposed_size

FORMULA = "O = (N - 1) S - 2P + F + Q"


class Upsampling(Givens):
    input: PositivePair
    kernel: PositivePair
    stride: PositivePair = (1, 1)
    padding: CountPair = (0, 0)
    output_padding: CountPair = (0, 0)
    dilation: PositivePair = (1, 1)


def draw_upsampling(draw: Draw) -> Upsampling:
    sizes = (*range(4, 33), 38, 40, 48, 56, 64)
    height, width = draw.sample(sizes, 2) if draw.difficulty == "hard" else [draw.pick(*sizes)] * 2
    stride = draw.integer(2, 4)
    kernel = draw.integer(max(stride, draw.by_difficulty(2, 3, 3)), 8)
    padding = 0 if draw.difficulty == "easy" else draw.integer(1, (kernel - 1) // 2)
    extra = draw.integer(1, stride - 1) if draw.difficulty == "hard" else 0
    return Upsampling(
        input=(height, width),
        kernel=(kernel, kernel),
        stride=(stride, stride),
        padding=(padding, padding),
        output_padding=(extra, extra),
    )


@template(
    "cnn-size/transposed",
    title="Output size of a transposed convolution",
    draw=draw_upsampling,
    formulas={"Transposed convolution, with output padding $Q$": FORMULA},
)
def transposed(given: Upsampling) -> Question:
    axes = list(zip(given.input, given.kernel, given.stride, given.padding, given.output_padding, given.dilation))
    output = [transposed_size(*axis) for axis in axes]
    wrong = {
        "Multiplied $N$ by the stride, not $N - 1$.": [size + s for size, s in zip(output, given.stride)],
        "Added the padding; here it crops the output.": [size + 4 * p for size, p in zip(output, given.padding)],
        "Removed the padding on one side only.": [size + p for size, p in zip(output, given.padding)],
        "Left out the output padding.": [size - q for size, q in zip(output, given.output_padding)],
        "Left out the kernel's size.": [size - span(f, d) + 1 for size, (_, f, *_, d) in zip(output, axes)],
    }
    if all(n + 2 * p >= span(f, d) for n, f, _, p, _, d in axes):
        wrong["Used the formula of an ordinary convolution."] = [
            Slide(n, f, p, s, d).output for n, f, s, p, _, d in axes
        ]
    square = axes[0] == axes[1]
    part: AnyPart
    if square:
        widths = {diagnosis: sizes[1] for diagnosis, sizes in wrong.items()}
        part = Number("output", "How wide is the output?", output[1], mistakes=widths, weight=2)
    else:
        part = Shape("output", "Give the height and width of the output.", output, mistakes=wrong, weight=2)
    sums = [
        rf"$({n} - 1) \cdot {s} - 2 \cdot {p} + {span(f, d)} + {q} = {size}$."
        for size, (n, f, s, p, q, d) in zip(output, axes)
    ]
    extra = f" Its output padding, added at one end of each axis, is {each_way(given.output_padding)}."
    return Question(
        f"A decoder enlarges a map of size ${dims(*given.input)}$ with a transposed convolution. It has a kernel of size "
        f"${dims(*given.kernel)}$, stride {each_way(given.stride)} and {padding_text(given.padding)}"
        f"{', which is cropped from the output' * (given.padding != (0, 0))}."
        f"{extra if any(given.output_padding) else ' There is no output padding.'}{dilation_text(given.dilation)}",
        parts=[part],
        solution=[
            f"The $N$ inputs stamp the kernel $S$ apart, and the padding is cropped off: ${FORMULA}$, "
            "where $Q$ is the output padding.",
            f"Height and width: {sums[0]}" if square else f"Height: {sums[0]} Width: {sums[1]}",
        ],
        answers={"output": output},
    )
