"""The parameters of a whole network."""

from question_bank._cnn_layers import (
    WIDTHS,
    AnyLayer,
    BatchNorm,
    Dense,
    Layers,
    Volume,
    conv,
    floor_text,
    layer_table,
    name_of,
    pool,
)
from question_bank.cnn_params._counts import FORMULAS, count_mistakes, total_mistakes, working
from quizgen.authoring import Draw, Follows, Givens, Number, Question, dims, table, template, terms
from quizgen.solvers.layers import trace

MOST_LAYERS_ASKED = 4


class Network(Givens):
    input: Volume
    layers: Layers


def draw_network(draw: Draw) -> Network:
    size, kernel = draw.pick(12, 16, 20, 24, 28, 32), draw.pick(3, 5)
    first, second = sorted(draw.sample(WIDTHS[:9], 2))
    layers: list[AnyLayer] = [conv(first, kernel, padding=kernel // 2), pool(2, 2)]
    if draw.difficulty == "easy":
        layers.append(conv(second, draw.pick(3, 5), padding=1))
    elif draw.difficulty == "medium":
        layers.append(Dense(units=draw.pick(2, 4, 5, 10, 20, 100)))
    else:
        first, second = sorted(draw.sample((8, 16, 24, 32, 48, 64), 2))
        layers = [
            conv(first, kernel, stride=2, padding=kernel // 2, bias=False),
            BatchNorm(),
            conv(second, 3, stride=2, padding=1, groups=draw.pick(2, 4, 8)),
            Dense(units=draw.pick(2, 4, 5, 10)),
        ]
    return Network(input=(size, size, 3), layers=layers)


@template("cnn-params/network", title="Parameters of a network", draw=draw_network, formulas=FORMULAS)
def network(given: Network) -> Question:
    layers = [each.layer() for each in given.layers]
    stages = trace(given.input, layers)
    counts = [stage.parameters for stage in stages]
    learning = [(number, stage) for number, stage in enumerate(stages, 1) if stage.parameters]
    parts = [
        Number(
            f"layer{number}",
            f"How many learnable parameters does layer {number} have?",
            stage.parameters,
            mistakes=count_mistakes(stage),
        )
        for number, stage in learning
        if 1 < len(learning) <= MOST_LAYERS_ASKED
    ]
    total = Number(
        "total",
        "How many learnable parameters does the whole network have?",
        sum(counts),
        mistakes=total_mistakes(stages),
        follows=Follows(*(part.name for part in parts), by=lambda *each: sum(each)) if parts else None,
    )
    kinds = {layer.type for layer in layers}
    some_lack_biases = not all(layer.bias for layer in layers)
    notes = [
        f"Every filter{' and unit' * ('dense' in kinds)} has one bias{', unless stated' * some_lack_biases}.",
        *["A dense layer flattens its input." + floor_text(*(layer.stride for layer in layers))] * ("dense" in kinds),
        *["Batch normalisation learns a scale and a shift per channel."] * ("batchnorm" in kinds),
        *["With groups, a filter reads only its own group's share of the channels."]
        * any(layer.groups > 1 for layer in layers),
    ]
    steps = [
        [f"{number}. {name_of(stage.layer)}", f"${dims(*stage.input)}$", f"${working(stage)}$"]
        for number, stage in enumerate(stages, 1)
    ]
    return Question(
        f"This network reads inputs of shape ${dims(*given.input)}$ (height × width × channels). {' '.join(notes)}",
        layer_table(layers),
        parts=[*parts, total],
        solution=[
            "A layer has (weights per filter or unit + bias) × (filters or units) parameters.",
            table(["Layer", "Its input", "Parameters"], steps),
            f"In all: ${terms(counts)} = {sum(counts)}$.",
        ],
        answers={"parameters": counts},
        room=3,
    )
