"""The multiply-accumulates of a forward pass."""

from math import prod

from question_bank._cnn_layers import (
    WIDTHS,
    Conv,
    Volume,
    conv,
    dilation_text,
    each_axis,
    each_way,
    floor_text,
    padding_text,
)
from question_bank.cnn_params._counts import NO_CHANNELS, NO_GROUPS, fan_in, filters_text, groups_text
from quizgen.authoring import Draw, Follows, Givens, Number, Question, dims, template
from quizgen.solvers.layers import apply

FORMULA = r"F_h \cdot F_w \cdot C_{\text{in}} \cdot H_{\text{out}} \cdot W_{\text{out}} \cdot K"


class Pass(Givens):
    input: Volume
    layer: Conv


def draw_pass(draw: Draw) -> Pass:
    size, kernel = draw.pick(10, 12, 14, 15, 16, 18, 20, 22, 24, 26, 28, 30, 32), draw.pick(3, 5, 7)
    if draw.difficulty == "hard":
        layer = conv(draw.pick(16, 24, 32, 48, 64), kernel, stride=2, padding=kernel // 2, groups=draw.pick(2, 4, 8))
        return Pass(input=(size, size, draw.pick(16, 24, 32, 64)), layer=layer)
    easy = draw.difficulty == "easy"
    layer = conv(draw.pick(*WIDTHS[:10]), kernel, stride=1 if easy else 2, padding=0 if easy else draw.integer(0, 1))
    return Pass(input=(size, size, draw.pick(3, 4) if easy else draw.pick(8, 10, 16, 20, 32)), layer=layer)


@template(
    "cnn-params/macs",
    title="Multiply-accumulates of a convolution",
    draw=draw_pass,
    formulas={"Multiply-accumulates of $K$ filters": FORMULA},
)
def macs(given: Pass) -> Question:
    layer = given.layer.layer()
    stage = apply(layer, given.input)
    wrong_per_value = {
        NO_CHANNELS: prod(layer.kernel),
        NO_GROUPS: stage.fan_in * layer.groups,
        "Counted FLOPs: a multiply and its add are one multiply-accumulate.": 2 * stage.fan_in,
        "Counted adding the bias.": stage.fan_in + 1,
    }
    total = Number(
        "macs",
        "How many multiply-accumulates does the whole layer need for one input?",
        stage.macs,
        mistakes={
            **{diagnosis: each * stage.values for diagnosis, each in wrong_per_value.items()},
            "Used the input's height and width, not the output's.": stage.weights * prod(given.input[:2]),
            "Counted each weight once, not once per position.": stage.weights,
        },
        follows=Follows("per_value", by=lambda each: each * stage.values),
        weight=2,
    )
    return Question(
        f"A convolution with {filters_text(layer)}, stride {each_way(layer.stride)} and {padding_text(layer.padding)} reads "
        f"an input of shape ${dims(*given.input)}$ (height × width × channels)."
        f"{groups_text(layer)}{dilation_text(layer.dilation)}{floor_text(layer.stride)} "
        f"Count one multiply-accumulate for each use of a weight{', on padding too' * (layer.padding != (0, 0))}, and none for biases.",
        parts=[
            Number(
                "per_value",
                "How many multiply-accumulates does one output value need?",
                stage.fan_in,
                mistakes=wrong_per_value,
            ),
            total,
        ],
        solution=[
            f"One output value uses each weight of one filter once: ${fan_in(stage)} = {stage.fan_in}$.",
            f"{each_axis(stage.slides)} So the output has ${dims(*stage.output)} = {stage.values}$ values.",
            rf"In all: ${stage.fan_in} \cdot {stage.values} = {stage.macs}$.",
        ],
    )
