"""Neurons and fully connected networks: the forward pass, sizes, topology, and merging linear layers."""

from collections.abc import Sequence
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise, product
from typing import Literal

from quizgen.solvers.activations import LINEAR, Activation, Evaluation
from quizgen.solvers.steps import Real, Step, signed, unrounded

Row = Sequence[Real]
Topology = Literal["single-layer", "multi-layer", "recurrent"]

MOST_INPUTS = 200
MOST_WEIGHTS = 1_000
LARGEST_VALUE = 10**15


def bounded(value: Real) -> Real:
    """The value, as a float once its denominator is too long to read. Repeated products would grow without end."""
    if isinstance(value, float):
        numerator, denominator = value, 1
    else:
        numerator, denominator = value.as_integer_ratio()
    if abs(numerator) > LARGEST_VALUE * denominator:
        raise ValueError(f"A value grows beyond {LARGEST_VALUE:,}, the limit. Use smaller numbers or fewer steps.")
    return float(value) if denominator > 10**12 else value


def net_input(x: Row, weights: Row, bias: Real = 0) -> Real:
    if len(x) != len(weights):
        raise ValueError(f"A unit needs one weight per input, but has {len(weights)} for {len(x)}.")
    total = bounded(sum((a * b for a, b in zip(x, weights)), bias))
    return round(total, 13) if isinstance(total, float) else total  # terms that cancel leave no float noise


def missing_parameter(x: Row, parameters: Sequence[Real | None], net: Real) -> tuple[Real, Real]:
    """What the known terms add up to, and the one unknown among the weights and the bias, which comes last."""
    if parameters.count(None) != 1:
        raise ValueError("Exactly one of the weights and the bias must be null, to mark the unknown.")
    known = net_input(x, [each or 0 for each in parameters[:-1]], parameters[-1] or 0)
    coefficient = [*x, 1][parameters.index(None)]
    if coefficient == 0:
        raise ValueError("The unknown weight's input is 0, so the output says nothing about that weight.")
    return known, (net - known) / coefficient


def binary_nets(weights: Row, bias: Real) -> dict[tuple[int, ...], Real]:
    """The net input for every pattern of zeros and ones."""
    return {pattern: net_input(pattern, weights, bias) for pattern in product((0, 1), repeat=len(weights))}


@dataclass(frozen=True, slots=True)
class Dense:
    """One row of weights for each unit."""

    weights: Sequence[Row]
    bias: Row
    activation: Activation = LINEAR

    def nets(self, x: Row) -> list[Real]:
        return [net_input(x, row, bias) for row, bias in zip(self.weights, self.bias)]

    @property
    def columns(self) -> list[Row]:
        return list(zip(*self.weights))


@dataclass(frozen=True, slots=True)
class Signals:
    """What goes into a layer, and what each of its units makes of it."""

    inputs: Row
    units: Sequence[Evaluation]
    outputs: Row

    @property
    def nets(self) -> list[Real]:
        return [unit.x for unit in self.units]


def check_shapes(inputs: int, layers: Sequence[Dense]) -> None:
    if sum(len(row) for layer in layers for row in layer.weights) > MOST_WEIGHTS:
        raise ValueError(f"The network has more than {MOST_WEIGHTS:,} weights, which is the limit.")
    for number, layer in enumerate(layers, 1):
        if len(layer.weights[0]) != inputs:
            raise ValueError(
                f"Each row of layer {number} needs one weight per input, but has {len(layer.weights[0])} for {inputs}."
            )
        inputs = len(layer.weights)
        if len(layer.bias) != inputs:
            raise ValueError(
                f"Layer {number} needs one bias per row of weights, but has {len(layer.bias)} for {inputs}."
            )


def forward(x: Row, layers: Sequence[Dense], step: Step = unrounded) -> list[Signals]:
    check_shapes(len(x), layers)
    passed = []
    for layer, steps in zip(layers, _unit_steps(layers, step)):
        units = [layer.activation.at(own(net), own) for own, net in zip(steps, layer.nets(x))]
        passed.append(Signals(x, units, [own(unit.value) for own, unit in zip(steps, units)]))
        x = passed[-1].outputs
    return passed


def _unit_steps(layers: Sequence[Dense], step: Step) -> list[list[Step]]:
    """Each unit's step, signed as the weights are that lead from it to the outputs."""
    if step is unrounded:
        return [[step] * len(layer.bias) for layer in layers]
    pulls = [[1.0] * len(layers[-1].bias)]
    for layer in reversed(layers[1:]):
        pulls.append([sum(pull * float(weight) for pull, weight in zip(pulls[-1], each)) for each in layer.columns])
    return [[signed(step, pull) for pull in row] for row in reversed(pulls)]


def merged(layers: Sequence[Dense]) -> list[Dense]:
    """The one linear layer that does the work of the first layer, of the first two, and so on."""
    check_shapes(len(layers[0].weights[0]), layers)
    if len(layers[0].weights[0]) * sum(len(layer.bias) for layer in layers) > MOST_WEIGHTS:
        raise ValueError(f"The merged layers would have more than {MOST_WEIGHTS:,} weights, which is the limit.")
    so_far = [layers[0]]
    for layer in layers[1:]:
        columns = so_far[-1].columns
        weights = [[net_input(column, row) for column in columns] for row in layer.weights]
        so_far.append(Dense(weights, layer.nets(so_far[-1].bias)))
    return so_far


def parameter_counts(sizes: Sequence[int], biased: Sequence[bool]) -> list[tuple[int, int]]:
    """The weights and the biases of each layer. `sizes` starts with the number of inputs."""
    if len(biased) != len(sizes) - 1:
        raise ValueError(f"'biased' needs one entry per layer of weights, but has {len(biased)} for {len(sizes) - 1}.")
    return [(before * units, units * bias) for (before, units), bias in zip(pairwise(sizes), biased)]


@dataclass(frozen=True, slots=True)
class Wiring:
    """`loop` starts and ends at the same unit, and is empty in a feed-forward network."""

    topology: Topology
    units: Sequence[str]
    hidden: Sequence[str]
    loop: Sequence[str]


def wiring(inputs: Sequence[str], outputs: Sequence[str], connections: Sequence[tuple[str, str]]) -> Wiring:
    units = sorted({unit for connection in connections for unit in connection})
    ends = [*inputs, *outputs]
    if len(set(ends)) < len(ends) or len(set(connections)) < len(connections):
        raise ValueError("An input, an output or a connection is listed twice.")
    if loose := [unit for unit in ends if unit not in units]:
        raise ValueError(f"The unit {loose[0]} has no connection.")
    sources = {unit: [start for start, end in connections if end == unit] for unit in units}
    if unfed := [unit for unit in units if unit not in inputs and not sources[unit]]:
        raise ValueError(f"The unit {unfed[0]} is not an input, and yet nothing feeds it.")
    hidden = [unit for unit in units if unit not in ends]
    try:
        TopologicalSorter(sources).prepare()
    except CycleError as cycle:
        return Wiring("recurrent", units, hidden, cycle.args[1])
    if any(start in outputs or end in inputs for start, end in connections):
        raise ValueError(
            "A connection leaves an output or enters an input without closing a loop, so there are no layers."
        )
    return Wiring("multi-layer" if hidden else "single-layer", units, hidden, ())
