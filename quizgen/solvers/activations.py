"""Activation functions: their values, slopes, inverses and ranges."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from math import erfc, exp, inf, log, log1p, pi, sqrt, tanh
from typing import Literal, get_args

from quizgen.solvers.algebra import magnitude
from quizgen.solvers.steps import Real, Step, signed, unrounded

Kind = Literal[
    "binary-step", "bipolar-step", "linear", "sigmoid", "tanh", "relu", "leaky-relu", "prelu", "elu", "selu",
    "softplus", "softsign", "swish", "gelu", "mish", "hard-sigmoid", "hard-tanh", "gaussian",
]  # fmt: skip
KINDS: tuple[Kind, ...] = get_args(Kind)

HALF, FIFTH = Fraction(1, 2), Fraction(1, 5)
USUAL_ALPHA = {"leaky-relu": Fraction(1, 100), "prelu": Fraction(1, 4), "elu": Fraction(1), "selu": Fraction("1.6733")}
USUAL_SCALE = Fraction("1.0507")
SATURATED = 20
"""Beyond this input the exponentials are too large or too small to be worth showing."""

_PIECEWISE_LINEAR: dict[Kind, Callable[[Real, Real], Real]] = {
    "binary-step": lambda x, _: int(x >= 0),
    "bipolar-step": lambda x, _: 1 if x >= 0 else -1,
    "linear": lambda x, _: x,
    "relu": lambda x, _: max(0, x),
    "leaky-relu": lambda x, alpha: x if x >= 0 else alpha * x,
    "prelu": lambda x, alpha: x if x >= 0 else alpha * x,
    "hard-sigmoid": lambda x, _: max(0, min(1, FIFTH * x + HALF)),
    "hard-tanh": lambda x, _: max(-1, min(1, x)),
}
_EXPONENT: dict[Kind, Callable[[Real], Real]] = {
    "sigmoid": lambda x: -x,
    "swish": lambda x: -x,
    "tanh": lambda x: 2 * x,
    "gaussian": lambda x: -x * x,
}
_DIPS = {"swish": -0.278465, "gelu": -0.169971, "mish": -0.308843}  # minima without a closed form


@dataclass(frozen=True, slots=True)
class Evaluation:
    """f(x), with the power e^exponent on the way to it. `inner` is Φ(x) for GELU, and the softplus for Mish."""

    x: Real
    value: Real
    exponent: Real | None = None
    power: Real = 0
    inner: Real = 0


@dataclass(frozen=True, slots=True)
class Range:
    """An interval, or with `two_values` only its ends. `reached` says of each end whether it belongs."""

    low: Real
    high: Real
    reached: tuple[bool, bool] = (False, False)
    two_values: bool = False

    def moved(self, gain: Real, shift: Real) -> "Range":
        """The range of gain · f(x) + shift, for a positive gain."""
        return Range(gain * self.low + shift, gain * self.high + shift, self.reached, self.two_values)


@dataclass(frozen=True, slots=True)
class Activation:
    """`scale` is SELU's λ."""

    kind: Kind
    alpha: Real = 0
    scale: Real = 1

    @property
    def piecewise_linear(self) -> bool:
        return self.kind in _PIECEWISE_LINEAR

    @property
    def corners(self) -> tuple[Real, ...]:
        """The inputs at which one piece of its definition ends."""
        if self.kind in ("hard-sigmoid", "hard-tanh"):
            return (-1, 1) if self.kind == "hard-tanh" else (Fraction(-5, 2), Fraction(5, 2))
        return (0,) if self.kind in ("binary-step", "bipolar-step", "relu", *USUAL_ALPHA) else ()

    def __call__(self, x: Real, step: Step = unrounded) -> Real:
        return self.at(x, step).value

    def at(self, x: Real, step: Step = unrounded) -> Evaluation:
        if self.piecewise_linear:
            return Evaluation(x, _PIECEWISE_LINEAR[self.kind](x, self.alpha))
        if self.kind == "softsign":
            return Evaluation(x, x / (Fraction(1) + magnitude(x)))
        if self.kind == "gelu":
            share = step(normal_cdf(x))
            return Evaluation(x, x * share, inner=share)
        if self.kind in ("elu", "selu") and x > 0:
            return Evaluation(x, self.scale * x)
        exponent = _EXPONENT[self.kind](x) if self.kind in _EXPONENT else x
        # A float overflows at e^710, long after these functions have levelled off.
        power = signed(step, -1 if self.kind == "sigmoid" else 1)(exp(min(exponent, 700)))
        value: Real
        softplus: Real = 0
        match self.kind:
            case "sigmoid" | "swish":
                value = (x if self.kind == "swish" else 1) / (1 + power)
            case "tanh":
                value = (power - 1) / (power + 1)
            case "gaussian":
                value = power
            case "softplus" | "mish":
                softplus = step(float(x) if x > 700 else log1p(power))
                value = x * step(tanh(softplus)) if self.kind == "mish" else softplus
            case _:
                value = self.scale * self.alpha * (power - 1)
        return Evaluation(x, value, exponent if magnitude(x) <= SATURATED else None, power, softplus)

    def slope(self, x: Real, step: Step = unrounded) -> Real:
        """f'(x). At a corner it is the slope on the left, or for the hard functions on the flat side."""
        match self.kind:
            case "binary-step" | "bipolar-step" | "linear":
                return int(self.kind == "linear")
            case "relu" | "leaky-relu" | "prelu":
                return 1 if x > 0 else self.alpha
            case "hard-sigmoid" | "hard-tanh":
                return (1 if self.kind == "hard-tanh" else FIFTH) if magnitude(x) < self.corners[1] else 0
            case "elu" | "selu":
                return self.scale if x > 0 else self.scale * self.alpha * self.at(x, step).power
            case "sigmoid" | "tanh":
                inwards = signed(step, -x)  # the slope is steepest at 0
                return self._slope_from(inwards(self(x, inwards)))
            case "softplus":
                return SIGMOID(x, step)
            case "softsign":
                return Fraction(1) / (1 + magnitude(x)) ** 2
            case "swish":
                gate = step(SIGMOID(x, step))
                return gate + x * gate * (1 - gate)
            case "gelu":
                return step(normal_cdf(x)) + x * step(exp(-x * x / 2) / sqrt(2 * pi))
            case "mish":
                gate = step(tanh(self.at(x, step).inner))
                return gate + x * (1 - gate**2) * step(SIGMOID(x, step))
            case "gaussian":
                return -2 * x * self(x, step)

    def slope_at_output(self, output: Real) -> Real:
        """f' where f has this value, which is how backpropagation finds it for the sigmoid and tanh."""
        if self.kind not in ("sigmoid", "tanh"):
            raise ValueError("The slope follows from the output only for sigmoid and tanh. Give the inputs instead.")
        self._require_one_input(output)
        return self._slope_from(output)

    def inverse(self, output: Real, step: Step = unrounded) -> Real:
        """The one input that gives this output."""
        self._require_one_input(output)
        match self.kind:
            case "linear" | "relu" | "hard-tanh":
                return output
            case "leaky-relu" | "prelu":
                return output if output >= 0 else output / self.alpha
            case "hard-sigmoid":
                return (output - HALF) / FIFTH
            case "softsign":
                return output / (Fraction(1) - magnitude(output))
            case "sigmoid":
                return log(step(output / (1 - output)) or output)
            case "tanh":
                return log(step((1 + output) / (1 - output)) or 1 + output) / 2
        raise ValueError(f"Working backwards from the output is not supported for {self.kind}.")

    @property
    def range(self) -> Range:
        match self.kind:
            case "binary-step" | "bipolar-step" | "hard-sigmoid" | "hard-tanh":
                return Range(self(-3), 1, (True, True), two_values=self.kind.endswith("step"))
            case "sigmoid" | "gaussian":
                return Range(0, 1, (False, self.kind == "gaussian"))
            case "tanh" | "softsign":
                return Range(-1, 1)
            case "relu" | "softplus":
                return Range(0, inf, (self.kind == "relu", False))
            case "elu" | "selu":
                return Range(-self.scale * self.alpha, inf)
            case "swish" | "gelu" | "mish":
                return Range(_DIPS[self.kind], inf, (True, False))
            case "linear" | "leaky-relu" | "prelu":
                return Range(-inf, inf)

    def _slope_from(self, output: Real) -> Real:
        return output * (1 - output) if self.kind == "sigmoid" else 1 - output**2

    def _require_one_input(self, output: Real) -> None:
        span = self.range
        if self.piecewise_linear and output in (span.low, span.high):
            raise ValueError(f"Many inputs give the output {output}, because {self.kind} is flat there.")
        if span.two_values or not span.low < output < span.high:
            raise ValueError(f"The output {float(output):g} is not inside the range of {self.kind}.")


LINEAR, RELU, SIGMOID, TANH = Activation("linear"), Activation("relu"), Activation("sigmoid"), Activation("tanh")


def activation(kind: Kind, alpha: Real | None = None, scale: Real | None = None) -> Activation:
    """The function, with the usual value of each constant that is not given."""
    if alpha is not None and kind not in USUAL_ALPHA:
        raise ValueError(f"{kind} has no alpha. Only {', '.join(USUAL_ALPHA)} have one.")
    if scale is not None and kind != "selu":
        raise ValueError(f"{kind} has no scale. Only selu has one.")
    return Activation(kind, alpha or USUAL_ALPHA.get(kind, 0), scale or (USUAL_SCALE if kind == "selu" else 1))


def normal_cdf(x: Real) -> float:
    return erfc(-x / sqrt(2)) / 2
