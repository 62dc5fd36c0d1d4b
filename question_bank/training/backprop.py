"""One step of backpropagation through a small network."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial

from question_bank._activations import corner_text, places
from question_bank._dense_layers import (
    NO_ACTIVATION,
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
from question_bank._rows import Row, draw_tenths, draw_weights, from_row, labels, row_part, row_text
from question_bank._wording import equals
from question_bank.training._updates import FORMULAS, NO_RATE, UPHILL, step_working
from quizgen.authoring import (
    AnyPart,
    Draw,
    ExactVector,
    Givens,
    Grid,
    Number,
    PositiveExact,
    Question,
    Real,
    Step,
    factor,
    num,
    products,
    template,
    vec,
)
from quizgen.solvers.activations import Kind
from quizgen.solvers.algebra import magnitude
from quizgen.solvers.networks import Dense, Signals, forward
from quizgen.solvers.training import Blame, backward, differences, squared_error

NO_SLOPE = "Left out the activation's derivative."
TOO_EARLY = "Passed the error back through weights that were already updated."
DELTAS = {
    "Backpropagation": r"\delta_j = f'(n_j) \sum_k w_{kj} \delta_k, \quad \partial L / \partial w_{ji} = \delta_j u_i"
}


class Example(Givens):
    x: ExactVector
    layers: Layers
    target: ExactVector
    learning_rate: PositiveExact


def draw_example(draw: Draw) -> Example:
    smooth = draw.difficulty == "hard" and draw.calculator and draw.fixed.coin()
    x = draw_weights(draw, 2, 2 if smooth else 3, 1)
    layers = []
    if draw.difficulty != "easy":
        kind: Kind = "sigmoid" if smooth else "relu"
        layers.append(draw_layer(draw, x, draw.shuffled([1, -1]), kind, 1))
    signal = outputs_of([layers[0].dense], x) if layers else x
    signs = [draw.pick(-1, 1) for _ in range(2 if draw.difficulty == "hard" and not smooth else 1)]
    layers.append(draw_layer(draw, signal, signs, "linear", 2, 1 if layers else 2))
    outputs = outputs_of([layers[-1].dense], signal)
    target = [Fraction(round(2 * y) + draw.pick(-5, -3, -2, -1, 1, 2, 3, 5), 2) for y in outputs]
    return Example(x=x, layers=layers, target=target, learning_rate=draw_tenths(draw, 2, 5 if smooth else 1))


@template(
    "training/backprop",
    title="One step of backpropagation",
    draw=draw_example,
    formulas=FORMULAS | DELTAS,
    calculator=True,
)
def backprop(given: Example, step: Step) -> Question:
    layers, rate = [layer.dense for layer in given.layers], given.learning_rate
    passed = forward(given.x, layers, step)
    output, decimals = passed[-1].outputs, places(*(layer.activation for layer in layers))
    errors = differences(output, given.target)
    loss, blames = squared_error(errors), backward(layers, passed, errors, rate, step)
    parts: list[AnyPart] = [
        row_part(
            "output",
            "Give the network's output $y$ before the step.",
            output,
            labels=labels("y", len(output)),
            places=decimals,
            mistakes={diagnosis: partial(outputs_of, other, given.x) for diagnosis, other in misread(layers).items()},
        ),
        Number(
            "loss",
            "What is the loss before the step?",
            loss,
            places=decimals,
            mistakes={
                "Left out the factor 0.5.": 2 * loss,
                "Did not square the error.": sum(magnitude(each) for each in errors) / 2,
                "Squared the factor 0.5 too.": loss / 2,
            },
            follows=from_row("output", lambda theirs: squared_error(differences(theirs, given.target))),
        ),
    ]
    parts += [weights_part(given, layers, passed, blames, index) for index in reversed(range(len(layers)))]
    total = r"\sum_k (t_k - y_k)" if len(output) > 1 else "(t - y)"
    squares = " + ".join(f"({num(t)} - {factor(y)})^2" for t, y in zip(given.target, output))
    return Question(
        network_text(given.x, layers)
        + "".join(corner_text(layer.activation, seen.nets) for layer, seen in zip(layers, passed)),
        *matrices(layers, *diagram([len(given.x), *(len(layer.bias) for layer in layers)])),
        rf"The target for its output $y$ is $t = {row_text(given.target)}$, and the loss is $L = 0.5 {total}^2$. "
        rf"One step of plain gradient descent, with learning rate $\eta = {num(rate)}$, updates all parameters at once.",
        parts=parts,
        solution=[
            *forward_working(layers, passed),
            rf"The loss is $L = 0.5 \cdot ({squares}) {equals(loss, decimals)}$.",
            *backward_working(layers, passed, blames, rate),
        ],
        answers={
            "output": output,
            "updated_weights": [blame.updated.weights for blame in blames],
            "updated_biases": [blame.updated.bias for blame in blames],
        },
        lookups=lambda: forward_lookups(layers, passed),
        must_catch=[NO_SLOPE] * (len(layers) > 1),
        flaws={
            "No weight of the first layer changes.": not any(blames[0].deltas),
            "The rounded outputs of two units mirror each other.": decimals and sum(passed[0].nets) == 0,
        },
        room=4 + 4 * len(layers),
    )


def weights_part(
    given: Example, layers: Sequence[Dense], passed: Sequence[Signals], blames: Sequence[Blame], index: int
) -> Grid:
    """Asks for one layer's weights after the step."""
    rate = given.learning_rate

    def updated(
        output: Row = passed[-1].outputs, through: Sequence[Dense] = layers, rate: Real = rate
    ) -> Sequence[Row]:
        return backward(through[index:], passed[index:], differences(output, given.target), rate)[0].updated.weights

    return Grid(
        f"weights_{index + 1}",
        f"Give $W_{index + 1}$ after the step.",
        blames[index].updated.weights,
        places=places(*(layer.activation for layer in layers)),
        mistakes={
            UPHILL: lambda: updated(rate=-rate),
            NO_RATE: lambda: updated(rate=1),
            NO_SLOPE: lambda: updated(through=misread(layers)[NO_ACTIVATION]),
            TOO_EARLY: lambda: updated(through=[*layers[: index + 1], *(each.updated for each in blames[index + 1 :])]),
            "Left out the factor 0.5 of the loss.": lambda: updated(rate=2 * rate),
        },
        follows=from_row("output", updated),
        weight=2,
    )


def backward_working(
    layers: Sequence[Dense], passed: Sequence[Signals], blames: Sequence[Blame], rate: Real
) -> list[str]:
    lines = []
    for index in reversed(range(len(layers))):
        layer, blame, last = layers[index], blames[index], index == len(layers) - 1
        rule = "(y - t) f'(n)" if last else r"(\sum_k w_k \delta_k) f'(n)"
        source = "" if last else f", summed over the units of layer {index + 2} with their weights from before the step"
        shortcut = {"sigmoid": " Here $f'(n) = a (1 - a)$.", "tanh": " Here $f'(n) = 1 - a^2$."}.get(
            layer.activation.kind, ""
        )
        lines.append(rf"Back through layer {index + 1}: $\delta = {rule}${source}.{shortcut}")
        for unit, (slope, delta) in enumerate(zip(blame.slopes, blame.deltas)):
            arriving = (
                factor(blame.arriving[unit])
                if last
                else f"({products(layers[index + 1].columns[unit], blames[index + 1].deltas)})"
            )
            update = step_working(layer.weights[unit], rate, blame.gradient[unit], blame.updated.weights[unit])
            lines.append(
                rf"Unit {unit + 1}: $\delta = {arriving} \cdot {factor(slope)} {equals(delta)}$. Its weights have the gradient "
                rf"$\delta u = {factor(delta)} \cdot {vec(passed[index].inputs)}$, and become ${update}$."
            )
    return lines
