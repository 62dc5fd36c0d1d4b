"""A fully connected network as givens, on the page and in a worked solution."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, pairwise
from typing import Annotated

from question_bank._activations import Activated, described, draw_alpha, lookups, working
from question_bank._rows import Row, draw_weights, row_text, weighted_sum
from question_bank._wording import equals, subscript
from quizgen.authoring import (
    GREY,
    Block,
    Canvas,
    Draw,
    ExactMatrix,
    ExactVector,
    Field,
    Figure,
    Matrix,
    Real,
    matrix,
    side_by_side,
)
from quizgen.solvers.activations import LINEAR, Kind
from quizgen.solvers.networks import Dense, Signals, forward, net_input

NO_ACTIVATION = "Left out the activations."
MOST_DRAWN = 8
MOST_LAYERS = 8


class Layer(Activated):
    weights: ExactMatrix
    bias: ExactVector | None = None
    activation: Kind = "linear"

    @property
    def dense(self) -> Dense:
        return Dense(self.weights, self.bias or [0] * len(self.weights), self.f)


Layers = Annotated[list[Layer], Field(min_length=1, max_length=MOST_LAYERS)]


def draw_layer(draw: Draw, x: Row, signs: Sequence[int], kind: Kind, most: int = 2, parts: int = 2) -> Layer:
    """A layer with one unit per sign, whose net input for `x` has that sign."""
    rows = []
    for sign in signs:
        row = draw_weights(draw, len(x) + 1, most, parts)
        if net_input(x, row[:-1], row[-1]) == 0:
            row[-1] = -row[-1]
        rows.append(row if net_input(x, row[:-1], row[-1]) * sign > 0 else [-each for each in row])
    weights, bias = [row[:-1] for row in rows], [row[-1] for row in rows]
    return Layer(weights=weights, bias=bias, activation=kind, alpha=draw_alpha(draw, kind))


def outputs_of(layers: Sequence[Dense], x: Row) -> Row:
    return forward(x, layers)[-1].outputs


def misread(layers: Sequence[Dense]) -> dict[str, list[Dense]]:
    """The networks that students work through by mistake."""
    return {
        NO_ACTIVATION: [replace(layer, activation=LINEAR) for layer in layers],
        "Left out the biases.": [replace(layer, bias=[0] * len(layer.bias)) for layer in layers],
        "Subtracted the biases.": [replace(layer, bias=[-each for each in layer.bias]) for layer in layers],
    }


def network_text(x: Row, layers: Sequence[Dense]) -> str:
    start = f"A network receives $x = {row_text(x)}$."
    if len(layers) == 1 and layers[0].activation.kind == "linear":
        return f"{start} Its one layer has no activation, and outputs $W_1 x + b_1$, with one row of $W_1$ per unit."
    uses = [
        f"Layer {number} has no activation, so $a = n$."
        if layer.activation.kind == "linear"
        else f"Layer {number} uses {described(layer.activation, 'n')}."
        for number, layer in enumerate(layers, 1)
    ]
    return (
        f"{start} A layer with input $u$ computes the net inputs $n = W u + b$, "
        f"with one row of $W$ per unit, and outputs $a = f(n)$. {' '.join(uses)}"
    )


def matrices(layers: Sequence[Dense], *figures: Figure, biases: bool = True) -> list[Block]:
    """At most two layers to a line, or a figure and a layer, so that no bias wraps away from its weights."""
    groups: list[list[Figure | Matrix]] = [[figure] for figure in figures]
    for number, layer in enumerate(layers, 1):
        bias = [matrix([[each] for each in layer.bias], f"b_{number}")] * biases
        groups.append([matrix(layer.weights, f"W_{number}"), *bias])
    return [side_by_side(*chain(*groups[at : at + 2])) for at in range(0, len(groups), 2)]


def forward_working(layers: Sequence[Dense], passed: Sequence[Signals]) -> list[str]:
    lines = []
    for number, (layer, seen) in enumerate(zip(layers, passed), 1):
        for index, (row, bias, unit) in enumerate(zip(layer.weights, layer.bias, seen.units), 1):
            line = f"Layer {number}{f', unit {index}' * (len(seen.units) > 1)}: "
            line += f"$n = {weighted_sum(row, seen.inputs, bias)} {equals(unit.x)}$"
            linear = layer.activation.kind == "linear"
            lines.append(
                line + (", which is its output." if linear else f", so $a = {working(layer.activation, unit)}$.")
            )
    return lines


def forward_lookups(layers: Sequence[Dense], passed: Sequence[Signals]) -> dict[str, Real]:
    found = [lookups(layer.activation, seen.units) for layer, seen in zip(layers, passed)]
    return {latex: value for each in found for latex, value in each.items()}


def diagram(sizes: Sequence[int], *, names: bool = True) -> list[Figure]:
    """The units and their connections, or nothing when they are too many to draw. `names` marks the matrices."""
    if max(sizes) > MOST_DRAWN or len(sizes) > MOST_DRAWN:
        return []
    height = 21 * max(sizes)
    canvas = Canvas(52 * len(sizes) - 22, height + 13)
    columns = [
        [(15 + 52 * column, (height + 21 * (2 * row + 1 - size)) / 2) for row in range(size)]
        for column, size in enumerate(sizes)
    ]
    for starts, ends in pairwise(columns):
        for start in starts:
            for end in ends:
                canvas.line(start, end, width=0.5)
    for number, column in enumerate(columns):
        for row, centre in enumerate(column, 1):
            canvas.circle(centre, 7.5, fill=GREY if number else "#fff")
            if not number:
                canvas.text(centre, f"x{subscript(row)}", size=7.5)
        if names:
            canvas.text((column[0][0], height + 6), f"layer {number}" if number else "input", size=7.5)
    counts = ", then ".join(map(str, sizes))
    return [canvas.figure(f"Columns of {counts} circles. Each circle is joined to all those in the next column.")]
