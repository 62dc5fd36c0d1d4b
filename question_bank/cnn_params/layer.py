"""The parameters of one convolutional layer."""

from question_bank._cnn_layers import SIZES, WIDTHS, Volume
from question_bank.cnn_params._counts import (
    FORMULA,
    FORMULAS,
    NO_CHANNELS,
    NO_GROUPS,
    count_mistakes,
    fan_in,
    filters_text,
    groups_text,
    working,
)
from quizgen.authoring import Draw, Follows, Givens, Number, Positive, PositivePair, Question, dims, template
from quizgen.solvers.layers import Layer, apply


class Filters(Givens):
    input: Volume
    filters: Positive
    kernel: PositivePair
    groups: Positive = 1
    bias: bool = True


def draw_filters(draw: Draw) -> Filters:
    size, kernel = draw.pick(*SIZES), draw.pick(3, 5, 7)
    if draw.difficulty == "easy":
        return Filters(input=(size, size, 3), filters=draw.pick(*WIDTHS), kernel=(kernel, kernel))
    if draw.difficulty == "medium":
        tall, wide = draw.sample((1, 3, 5, 7), 2)
        return Filters(input=(size, size, draw.pick(*WIDTHS)), filters=draw.pick(*WIDTHS), kernel=(tall, wide))
    channels, filters = draw.pick(16, 24, 32, 48, 64, 96), draw.pick(16, 32, 48, 64, 96, 128)
    groups, bias = draw.pick(2, 4, 8), draw.fixed.coin()
    return Filters(input=(size, size, channels), filters=filters, kernel=(kernel, kernel), groups=groups, bias=bias)


@template("cnn-params/layer", title="Parameters of one convolution", draw=draw_filters, formulas=FORMULAS)
def layer(given: Filters) -> Question:
    convolution = Layer("conv", given.filters, given.kernel, groups=given.groups, bias=given.bias)
    stage = apply(convolution, given.input)
    weights = Number(
        "weights_per_filter",
        "How many weights does one filter have" + ", without its bias" * given.bias + "?",
        stage.fan_in,
        mistakes={
            NO_CHANNELS: given.kernel[0] * given.kernel[1],
            NO_GROUPS: stage.fan_in * given.groups,
            "Counted the weights of all filters.": stage.weights,
            "Counted a bias among the weights.": stage.fan_in + 1,
        },
    )
    total = Number(
        "parameters",
        "How many learnable parameters does the layer have?",
        stage.parameters,
        mistakes=count_mistakes(stage),
        follows=Follows("weights_per_filter", by=lambda each: (each + given.bias) * given.filters),
    )
    return Question(
        f"A convolutional layer has {filters_text(convolution)}, {'each with one bias' if given.bias else 'without biases'}. "
        f"Its input has shape ${dims(*given.input)}$ (height × width × channels).{groups_text(convolution)}",
        parts=[weights, total],
        solution=[
            f"A filter reaches through all the channels that it reads: ${fan_in(stage)} = {stage.fan_in}$ weights.",
            (f"With biases, $K$ filters have ${FORMULA}$ parameters: " if given.bias else "All filters together: ")
            + f"${working(stage)}$. The input's height and width play no part.",
        ],
        room=3,
    )
