"""A forward pass through a small fully connected network."""

from dataclasses import replace
from functools import partial

from question_bank._activations import places
from question_bank._dense_layers import (
    Layers,
    diagram,
    draw_layer,
    forward_lookups,
    forward_working,
    matrices,
    misread,
    network_text,
    outputs_of,
)
from question_bank._rows import Row, draw_weights, from_row, labels, row_part
from quizgen.authoring import Draw, ExactVector, Givens, Question, Step, template
from quizgen.solvers.activations import RELU, Kind
from quizgen.solvers.algebra import magnitude
from quizgen.solvers.networks import forward


class Network(Givens):
    x: ExactVector
    layers: Layers


def draw_network(draw: Draw) -> Network:
    plan: list[tuple[list[int], Kind]] = draw.by_difficulty(
        easy=[([1, -1], "relu"), ([draw.pick(-1, 1)], "linear")],
        medium=[([1, 1, -1], draw.fixed.pick("relu", "leaky-relu")), ([draw.pick(-1, 1), draw.pick(-1, 1)], "linear")],
        hard=[
            ([1, 1, -1], "relu"),
            ([1, -1], "leaky-relu"),
            ([draw.pick(-1, 1)], "sigmoid" if draw.calculator else "softsign"),
        ],
    )
    x = draw_weights(draw, 2, draw.by_difficulty(4, 3, 2), 1)
    layers = []
    signal: Row = x
    for signs, kind in plan:
        squashed = kind in ("sigmoid", "softsign")
        layers.append(draw_layer(draw, signal, draw.shuffled(signs), kind, *((1, 2) if squashed else (2, 1))))
        seen = forward(signal, [layers[-1].dense])[0]
        draw.require(not squashed or magnitude(seen.nets[0]) <= 3, "The output unit is saturated.")
        signal = seen.outputs
    return Network(x=x, layers=layers)


@template(
    "networks/forward", title="Forward pass", draw=draw_network, formulas={"Layer": "a = f(W u + b)"}, calculator=True
)
def forward_pass(given: Network, step: Step) -> Question:
    layers = [layer.dense for layer in given.layers]
    passed = forward(given.x, layers, step)
    wrong = {
        **misread(layers),
        "Used ReLU in every layer.": [replace(layer, activation=RELU) for layer in layers],
        "Read a unit's weights from a column, not a row.": [
            replace(layer, weights=layer.columns) if len(layer.columns) == len(layer.bias) else layer
            for layer in layers
        ],
    }
    parts = [
        row_part(
            "output" if number == len(layers) else f"layer_{number}",
            "Give the network's output." if number == len(layers) else f"Give the outputs of layer {number}.",
            seen.outputs,
            labels=labels("a", len(seen.outputs)),
            places=places(*(layer.activation for layer in layers[:number])),
            mistakes={diagnosis: partial(outputs_of, other[:number], given.x) for diagnosis, other in wrong.items()},
            follows=from_row(f"layer_{number - 1}", partial(outputs_of, [layers[number - 1]])) if number > 1 else None,
        )
        for number, seen in enumerate(passed, 1)
    ]
    return Question(
        network_text(given.x, layers),
        *matrices(layers, *diagram([len(given.x), *(len(layer.bias) for layer in layers)])),
        parts=parts,
        solution=forward_working(layers, passed),
        answers={
            "output": passed[-1].outputs,
            "nets": [seen.nets for seen in passed],
            "outputs": [seen.outputs for seen in passed],
        },
        lookups=lambda: forward_lookups(layers, passed),
    )
