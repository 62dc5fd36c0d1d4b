"""How often a layer can be repeated before the map is too small for it."""

from question_bank._cnn_layers import padding_text, size_working
from question_bank.cnn_size._sizes import FORMULA, FORMULAS, NO_PLUS_ONE
from quizgen.authoring import Count, Draw, Givens, Number, Positive, Question, dims, template
from quizgen.solvers.windows import Slide, shrinking


class Repeated(Givens):
    input: Positive
    kernel: Positive
    stride: Positive = 1
    padding: Count = 0


def draw_repeated(draw: Draw) -> Repeated:
    if draw.difficulty == "medium":
        kernel = draw.pick(5, 7, 9, 11)
        return Repeated(input=draw.integer(28, 128), kernel=kernel, padding=draw.fixed.integer(0, 1))
    given = Repeated(input=draw.integer(48, 320), kernel=draw.pick(3, 5, 7), stride=2)
    layers = len(shrinking(Slide(given.input, given.kernel, 0, 2)))
    draw.require(abs(layers - draw.fixed.pick(4, 5)) <= 1, "It takes another amount of work than the other versions.")
    return given


@template(
    "cnn-size/repeats",
    title="How many layers fit",
    draw=draw_repeated,
    difficulties=("medium", "hard"),
    formulas=FORMULAS,
    unbalanced="The last map is smaller than the kernel, so its size has too few smaller values beside it.",
)
def repeats(given: Repeated) -> Question:
    slide = Slide(given.input, given.kernel, given.padding, given.stride)
    sizes = shrinking(slide)
    count, before = len(sizes), [given.input, *sizes][-2]
    loss = given.kernel - 1 - 2 * given.padding
    if given.stride == 1:
        solution = [
            f"At stride 1 each layer takes $F - 1 - 2P = {loss}$ pixels off the width, and at least one must remain.",
            rf"That allows $\lfloor ({given.input} - 1) / {loss} \rfloor = {count}$ layers, which leave "
            rf"${given.input} - {count} \cdot {loss} = {sizes[-1]}$.",
        ]
    else:
        chain = r" \to ".join(map(str, [given.input, *sizes]))
        solution = [
            f"Apply ${FORMULA}$ again and again, starting with ${size_working(slide)}$.",
            f"The widths are ${chain}$. The kernel no longer fits after layer {count}.",
        ]
    layers = {
        "Stopped one layer early.": count - 1,
        "Counted the input as a layer.": count + 1,
        NO_PLUS_ONE: given.input // (loss + 1) if given.stride == 1 else None,
    }
    width = {"Stopped one layer early.": before, NO_PLUS_ONE: sizes[-1] - 1}
    return Question(
        f"A network repeats one convolution, with a kernel of size ${dims(given.kernel, given.kernel)}$, stride "
        f"{given.stride} and {padding_text((given.padding, given.padding))}, for as long as the kernel fits inside its "
        f"{'padded ' * (given.padding > 0)}input. The image is ${dims(given.input, given.input)}$."
        + " Sizes are rounded down."
        * (given.stride > 1),
        parts=[
            Number("layers", "How many layers does the network have?", count, mistakes=layers),
            Number("width", "How wide is the last feature map?", sizes[-1], mistakes=width),
        ],
        solution=solution,
        final="layers",
        room=3,
    )
