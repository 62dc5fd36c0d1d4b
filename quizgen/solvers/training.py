"""Learning: the squared error, its gradients, and the rules that update weights."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal

from quizgen.solvers.activations import HALF, Activation
from quizgen.solvers.algebra import magnitude
from quizgen.solvers.networks import Dense, Row, Signals, bounded, net_input
from quizgen.solvers.steps import Real, Step, by_size, unrounded

Course = Literal["steady", "lands", "overshoots", "bounces", "diverges"]


def differences(outputs: Row, targets: Row) -> list[Real]:
    """Output minus target, which is also the gradient of ½(target − output)² at the output."""
    if len(outputs) != len(targets):
        raise ValueError(f"Each output needs one target, but there are {len(targets)} targets for {len(outputs)}.")
    return [output - target for output, target in zip(outputs, targets)]


def squared_error(errors: Row, share: Real = HALF) -> Real:
    return share * net_input(errors, errors)


def stepped(weights: Row, gradient: Row, rate: Real) -> list[Real]:
    return [bounded(weight - rate * slope) for weight, slope in zip(weights, gradient)]


@dataclass(frozen=True, slots=True)
class Update:
    """One step. `direction` is what the learning rate multiplies: the velocity, or the gradient with its decay."""

    before: Row
    gradient: Row
    direction: Row
    after: Row


def descend(
    start: Row,
    gradients: Sequence[Row | Callable[[Row], Row]],
    rate: Real,
    *,
    momentum: Real = 0,
    velocity: Row = (),
    decay: Row = (),
) -> list[Update]:
    """One step for each gradient, given as numbers or as a function of the weights.

    v ← momentum · v + gradient + decay · w, and then w ← w − rate · v.
    """
    weights, velocity, decay = start, velocity or [0] * len(start), decay or [0] * len(start)
    updates = []
    for each in gradients:
        gradient = each(weights) if callable(each) else each
        if not len(gradient) == len(velocity) == len(weights):
            raise ValueError(f"Each gradient and velocity needs one entry per weight, and there are {len(weights)}.")
        pull = [g + d * w if d else g for g, d, w in zip(gradient, decay, weights)]
        velocity = [bounded(momentum * v + g if momentum else g) for v, g in zip(velocity, pull)]
        updates.append(Update(weights, gradient, velocity, stepped(weights, velocity, rate)))
        weights = updates[-1].after
    return updates


@dataclass(frozen=True, slots=True)
class Quadratic:
    """Σ squares[i] · wᵢ² + Σ linear[i] · wᵢ + cross · w₁w₂."""

    squares: Row
    linear: Row
    cross: Real = 0

    def gradient(self, weights: Row) -> list[Real]:
        if not len(weights) == len(self.squares) == len(self.linear):
            raise ValueError("'squares', 'linear' and 'start' each need one entry per weight.")
        if self.cross and len(weights) < 2:
            raise ValueError("A cross term needs at least two weights.")
        slopes = [2 * a * w + b for a, b, w in zip(self.squares, self.linear, weights)]
        if self.cross:
            slopes[0] += self.cross * weights[1]
            slopes[1] += self.cross * weights[0]
        return slopes


def contraction(steepness: Real, rate: Real) -> Real:
    """What one step on steepness · (w − c)² multiplies w − c by."""
    return 1 - 2 * steepness * rate


def course(factor: Real) -> Course:
    """What becomes of a distance that is multiplied by this factor again and again."""
    if magnitude(factor) >= 1:
        return "bounces" if factor == -1 else "diverges"
    return "steady" if factor > 0 else "overshoots" if factor else "lands"


def rate_limit(steepnesses: Sequence[Fraction]) -> Fraction:
    """Gradient descent converges for every weight when the learning rate is below this."""
    return 1 / max(steepnesses)


def linear_errors(parameters: Row, inputs: Sequence[Row], targets: Row) -> list[Real]:
    """Prediction minus target for each sample. The bias is the last parameter."""
    return differences([net_input(x, parameters[:-1], parameters[-1]) for x in inputs], targets)


def mean_gradient(errors: Row, inputs: Sequence[Row]) -> list[Real]:
    """The mean of error · (x, 1): the gradient of a linear unit's mean ½ error², for its weights and then its bias."""
    return [net_input(errors, column) / Fraction(len(errors)) for column in zip(*([*x, 1] for x in inputs))]


@dataclass(frozen=True, slots=True)
class Epoch:
    samples: int
    full_batches: int
    left_over: int
    updates: int


def epoch(samples: int, batch: int, *, drop_last: bool = False, held_out: Real = 0) -> Epoch:
    kept = samples * (1 - held_out)
    if kept != int(kept):
        raise ValueError("The share that is held out is not a whole number of samples.")
    full, left = divmod(int(kept), batch)
    updates = full + (left > 0 and not drop_last)
    if not updates:
        raise ValueError("An epoch has no update, because there are too few training samples for one minibatch.")
    return Epoch(int(kept), full, left, updates)


@dataclass(frozen=True, slots=True)
class Presentation:
    """One sample shown to a perceptron. `error` is target minus output, and the bias ends `after`."""

    net: Real
    output: Real
    error: Real
    after: Row


def perceptron(
    parameters: Row, inputs: Sequence[Row], targets: Row, rate: Real, threshold: Activation, nets: Row = ()
) -> list[Presentation]:
    """The perceptron rule, one sample at a time. Any `nets` replace the net inputs that it would compute."""
    if len(inputs) != len(targets):
        raise ValueError(f"Each sample needs one target, but there are {len(targets)} targets for {len(inputs)}.")
    if any(target not in (threshold(-1), 1) for target in targets):
        raise ValueError(f"Each target must be {threshold(-1)} or 1, the outputs of {threshold.kind}.")
    shown = []
    for index, (x, target) in enumerate(zip(inputs, targets)):
        net = nets[index] if nets else net_input(x, parameters[:-1], parameters[-1])
        error = target - threshold(net)
        parameters = stepped(parameters, [*x, 1], -rate * error)
        shown.append(Presentation(net, threshold(net), error, parameters))
    return shown


@dataclass(frozen=True, slots=True)
class Blame:
    """A layer's gradients: at its outputs (`arriving`), at its net inputs (`deltas`) and at its weights."""

    arriving: Row
    slopes: Row
    deltas: Row
    gradient: Sequence[Row]
    updated: Dense


def backward(
    layers: Sequence[Dense], signals: Sequence[Signals], errors: Row, rate: Real, step: Step = unrounded
) -> list[Blame]:
    """Backpropagation and one plain gradient step, from the loss's gradient at the outputs. The first layer is first."""
    blames, arriving, factor = [], errors, by_size(step)
    for layer, seen in zip(reversed(layers), reversed(signals)):
        slopes = [step(layer.activation.slope(net, step)) for net in seen.nets]
        deltas = [factor(bounded(each * slope)) for each, slope in zip(arriving, slopes)]
        gradient = [[factor(delta * x) for x in seen.inputs] for delta in deltas]
        weights = [stepped(row, change, rate) for row, change in zip(layer.weights, gradient)]
        updated = replace(layer, weights=weights, bias=stepped(layer.bias, deltas, rate))
        blames.append(Blame(arriving, slopes, deltas, gradient, updated))
        if len(blames) < len(layers):
            arriving = [factor(net_input(deltas, column)) for column in layer.columns]
    return blames[::-1]
