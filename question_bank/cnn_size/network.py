"""The shapes through a network, and the length of its flattened output."""

from functools import partial
from math import prod

from question_bank._cnn_layers import (
    SIZES,
    WIDTHS,
    AnyLayer,
    Layers,
    Volume,
    conv,
    floor_text,
    layer_table,
    name_of,
    pool,
    size_working,
)
from question_bank.cnn_size._sizes import FORMULA, FORMULAS, KEPT_DEPTH, size_mistakes
from quizgen.authoring import Draw, Follows, Givens, Number, Question, Shape, dims, table, template
from quizgen.solvers.layers import Layer, Stage, apply, trace

MOST_SHAPES_ASKED = 4


class Network(Givens):
    input: Volume
    layers: Layers


def draw_network(draw: Draw) -> Network:
    first, second = sorted(draw.sample(WIDTHS[:10], 2))
    height, width = draw.sample(SIZES[:17], 2) if draw.difficulty == "hard" else [draw.pick(*SIZES[:19])] * 2
    kernel = draw.pick(3, 5, 7)
    layers: list[AnyLayer] = [
        conv(first, kernel, stride=draw.by_difficulty(1, 1, 2), padding=draw.pick(0, kernel // 2)),
        pool(draw.by_difficulty(2, 2, 3), 2),
    ]
    if draw.difficulty != "easy":
        layers.append(conv(second, draw.pick(3, 5), stride=draw.fixed.pick(1, 2), padding=draw.integer(0, 1)))
    return Network(input=(height, width, draw.pick(1, 3)), layers=layers)


def _shape_part(number: int, stage: Stage, follows: bool) -> Shape:
    def after(layer: Layer, shape: list[int]) -> tuple[int, ...]:
        return apply(layer, tuple(shape)).output

    mistakes = size_mistakes(stage.slides, lambda sizes: (*sizes, stage.output[-1])) if stage.slides else {}
    if stage.layer.type == "conv":
        mistakes[KEPT_DEPTH] = lambda: (*stage.output[:2], stage.input[2])
    return Shape(
        f"shape{number}",
        f"Give the shape after layer {number}.",
        stage.output,
        mistakes=mistakes,
        follows=Follows(f"shape{number - 1}", by=partial(after, stage.layer)) if follows else None,
    )


@template("cnn-size/network", title="Shapes through a network", draw=draw_network, formulas=FORMULAS)
def network(given: Network) -> Question:
    layers = [each.layer() for each in given.layers]
    stages = trace(given.input, layers)
    asked = list(enumerate(stages, 1))[-MOST_SHAPES_ASKED:]
    last = stages[-1]
    flattened = Number(
        "flattened",
        "How many values does the last output hold when flattened?",
        last.values,
        mistakes={
            "Left out the channels.": prod(last.output[:2]),
            "Flattened the last layer's input, not its output.": prod(last.input),
            "Multiplied by the image's channels as well.": last.values * given.input[2],
            **(size_mistakes(last.slides, lambda sizes: prod(sizes) * last.output[-1]) if last.slides else {}),
        },
        follows=Follows(f"shape{len(stages)}", by=prod),
    )
    steps = [
        [
            f"{number}. {name_of(stage.layer)}",
            "; ".join(dict.fromkeys(f"${size_working(slide)}$" for slide in stage.slides)),
            f"${dims(*stage.output)}$",
        ]
        for number, stage in enumerate(stages, 1)
    ]
    return Question(
        f"An input of shape ${dims(*given.input)}$ (height × width × channels) passes through these layers."
        + floor_text(*(layer.stride for layer in layers)),
        layer_table(layers),
        parts=[*(_shape_part(number, stage, follows=number > asked[0][0]) for number, stage in asked), flattened],
        solution=[
            f"Each side follows ${FORMULA}$. A convolution gives one channel per filter; pooling keeps the channels.",
            table(["Layer", "Height and width", "Shape"], steps),
            f"Flattened: ${dims(*last.output)} = {last.values}$.",
        ],
        answers={"shapes": [stage.output for stage in stages]},
        room=2,
    )
