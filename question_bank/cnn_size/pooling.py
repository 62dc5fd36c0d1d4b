"""The shape after one or several pooling layers."""

from dataclasses import replace

from question_bank._cnn_layers import SIZES, WIDTHS, Volume, each_axis, each_way, floor_text, padding_text
from question_bank.cnn_size._sizes import FORMULA, FORMULAS, ROUNDED_UP, size_mistakes
from quizgen.authoring import CountPair, Draw, Field, Givens, PositivePair, Question, Shape, dims, template
from quizgen.solvers.layers import Layer, trace

ALL_AT_ONCE = "Divided by all the strides at once, without subtracting the window each time."


class Pooling(Givens):
    input: Volume
    kernel: PositivePair
    stride: PositivePair
    padding: CountPair = (0, 0)
    repeats: int = Field(1, ge=1, le=20)


def draw_pooling(draw: Draw) -> Pooling:
    kernel = draw.pick(2, 3, 4) if draw.difficulty == "easy" else 3
    stride = kernel if draw.difficulty == "easy" else 2
    height, width = [draw.pick(*SIZES)] * 2 if draw.difficulty == "easy" else draw.sample(SIZES, 2)
    return Pooling(
        input=(height, width, draw.pick(*WIDTHS)),
        kernel=(kernel, kernel),
        stride=(stride, stride),
        repeats=draw.by_difficulty(1, 1, 3),
    )


@template("cnn-size/pooling", title="Shape after pooling", draw=draw_pooling, formulas=FORMULAS)
def pooling(given: Pooling) -> Question:
    layer = Layer("pool", 0, given.kernel, given.stride, given.padding)
    stages = trace(given.input, [layer] * given.repeats)
    last, channels = stages[-1], given.input[2]
    mistakes = size_mistakes(last.slides, lambda sizes: (*sizes, channels))
    mistakes["Shrank the channels too; pooling treats each one by itself."] = lambda: (
        *last.output[:2],
        max(1, channels // given.stride[0] ** given.repeats),
    )
    mistakes["Moved the window by its own size, not by the stride."] = lambda: (
        trace(given.input, [replace(layer, stride=given.kernel)] * given.repeats)[-1].output
    )
    if given.repeats > 1:
        mistakes[ALL_AT_ONCE] = lambda: (*(n // s**given.repeats for n, s in zip(given.input, given.stride)), channels)
    layers = "a max-pooling layer" if given.repeats == 1 else f"{given.repeats} max-pooling layers in a row, each"
    return Question(
        f"A feature map of shape ${dims(*given.input)}$ (height × width × channels) goes through {layers} with window "
        f"${dims(*given.kernel)}$, stride {each_way(given.stride)} and {padding_text(given.padding)}."
        + floor_text(given.stride),
        parts=[Shape("output", "Give the shape of the result.", last.output, mistakes=mistakes, weight=2)],
        solution=[
            f"Pooling follows the size formula of a convolution, ${FORMULA}$.",
            *(
                f"Layer {number}. " * (given.repeats > 1) + each_axis(stage.slides)
                for number, stage in enumerate(stages, 1)
            ),
            f"Each channel is pooled by itself, so the shape is ${dims(*last.output)}$.",
        ],
        must_catch=[ROUNDED_UP] if given.kernel != given.stride and given.repeats == 1 else [],
    )
