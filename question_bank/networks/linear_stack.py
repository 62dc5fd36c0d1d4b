"""The single layer that equals a stack of linear layers."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from question_bank._dense_layers import MOST_LAYERS, Layer, matrices
from question_bank._rows import draw_weights, row_part
from quizgen.authoring import AnyPart, Draw, Field, Givens, Grid, Question, bmatrix, template
from quizgen.solvers.networks import Dense, merged


class Stack(Givens):
    layers: list[Layer] = Field(min_length=2, max_length=MOST_LAYERS)


def draw_stack(draw: Draw) -> Stack:
    sizes = draw.by_difficulty([2, 2, 2], [2, draw.fixed.pick(2, 3), 2], [2, 2, 2, 2])
    most = draw.by_difficulty(3, 3, 2)
    return Stack(
        layers=[
            Layer(
                weights=[draw_weights(draw, before, most, 1) for _ in range(units)],
                bias=None if draw.difficulty == "easy" else draw_weights(draw, units, most, 1),
            )
            for before, units in pairwise(sizes)
        ]
    )


def entrywise(layers: Sequence[Dense]) -> Dense:
    weights = layers[0].weights
    for layer in layers[1:]:
        weights = [[a * b for a, b in zip(*rows, strict=True)] for rows in zip(weights, layer.weights, strict=True)]
    return Dense(weights, ())


def column(layer: Dense) -> str:
    return bmatrix([each] for each in layer.bias)


@template("networks/linear-stack", title="Stacked linear layers as one", draw=draw_stack)
def linear_stack(given: Stack) -> Question:
    if any(layer.activation != "linear" for layer in given.layers):
        raise ValueError("A layer has a non-linear activation, so no single linear layer equals the stack.")
    layers = [layer.dense for layer in given.layers]
    so_far, biased = merged(layers), any(any(layer.bias) for layer in layers)
    whole, last = so_far[-1], layers[-1]
    single = f"$y = W x{' + b' * biased}$"
    parts: list[AnyPart] = [
        Grid(
            "weights",
            f"Give $W$ of the single layer {single} that computes the same function.",
            whole.weights,
            weight=2,
            mistakes={
                "Multiplied the matrices in the wrong order.": lambda: merged(layers[::-1])[-1].weights,
                "Multiplied entry by entry.": lambda: entrywise(layers).weights,
                "Wrote the rows as columns.": whole.columns,
                "Multiplied rows by rows.": lambda: (
                    merged([replace(so_far[-2], weights=so_far[-2].columns), last])[-1].weights
                ),
            },
        )
    ]
    if biased:
        mistakes = {
            "Added the biases without passing them through the later weights.": lambda: [
                sum(each) for each in zip(*(layer.bias for layer in layers), strict=True)
            ],
            "Kept only the last bias.": lambda: last.bias,
            "Left out the last bias.": lambda: [a - b for a, b in zip(whole.bias, last.bias)],
            "Took the layers in the wrong order.": lambda: merged(layers[::-1])[-1].bias,
        }
        parts.append(
            row_part(
                "bias",
                f"Give $b$ of the single layer {single} that computes the same function.",
                whole.bias,
                labels=[f"unit {n}" for n in range(1, len(whole.bias) + 1)],
                mistakes=mistakes,
            )
        )
    solution = [
        "Putting one layer into the next gives $W_2 (W_1 x + b_1) + b_2 = (W_2 W_1) x + (W_2 b_1 + b_2)$, which is one linear layer."
        if biased
        else "Putting one layer into the next gives $W_2 (W_1 x) = (W_2 W_1) x$, which is one linear layer."
    ]
    for number, (layer, (before, after)) in enumerate(zip(layers[1:], pairwise(so_far)), 2):
        line = (
            f"Layers 1 to {number}: $W = {bmatrix(layer.weights)} {bmatrix(before.weights)} = {bmatrix(after.weights)}$"
        )
        solution.append(
            line + f" and $b = {bmatrix(layer.weights)} {column(before)} + {column(layer)} = {column(after)}$" * biased
        )
    names = ["x", *(f"h_{number}" for number in range(1, len(layers))), "y"]
    steps = (f"${out} = W_{n} {into}{f' + b_{n}' * biased}$" for n, (into, out) in enumerate(pairwise(names), 1))
    return Question(
        f"A network without activation functions computes {', then '.join(steps)}.",
        *matrices(layers, biases=biased),
        parts=parts,
        solution=solution,
        final="weights",
        answers={"bias": whole.bias},
        flaws={"A row of the product is all zeros.": not all(map(any, whole.weights))},
    )
