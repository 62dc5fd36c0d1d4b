"""Wrong ways to evaluate an activation function."""

from collections.abc import Callable
from dataclasses import replace
from math import log

from quizgen.authoring import Real
from quizgen.solvers.activations import RELU, SIGMOID, TANH, Activation, normal_cdf
from quizgen.solvers.algebra import magnitude

Slip = Callable[[Real], Real]
SKIPPED = "Left out the activation."


def value_slips(f: Activation) -> dict[str, Slip]:
    clipped: dict[str, Slip] = {"Set negative inputs to 0, as ReLU does.": lambda x: f(x) if x > 0 else 0}
    leaky = clipped | {
        "Multiplied positive inputs by α too.": lambda x: f.alpha * x,
        "Dropped the minus sign of the result.": lambda x: magnitude(f(x)),
    }
    exponential = clipped | {"Left out the −1.": lambda x: f(x) if x > 0 else f(x) + f.scale * f.alpha}
    at_zero: dict[str, Slip] = {"Put an input of exactly 0 on the lower step.": lambda x: f(x or -1)}
    own: dict[str, dict[str, Slip]] = {
        "binary-step": at_zero | {"Used −1 for the lower step.": Activation("bipolar-step")},
        "bipolar-step": at_zero | {"Used 0 for the lower step.": Activation("binary-step")},
        "linear": clipped,
        "sigmoid": {"Used tanh.": TANH, "Left out the 1 + in the denominator.": lambda x: f(x) / f(-x)},
        "tanh": {"Used the sigmoid.": SIGMOID, "Left out the 2 in the exponent.": lambda x: f(x / 2)},
        "relu": {"Took the absolute value.": magnitude, "Used the binary step.": Activation("binary-step")},
        "leaky-relu": leaky,
        "prelu": leaky,
        "elu": exponential | {"Used αx, as leaky ReLU does.": replace(f, kind="leaky-relu")},
        "selu": exponential | {"Left out λ.": replace(f, scale=1)},
        "softplus": {"Used the logarithm to base 10.": lambda x: f(x) / log(10), "Used ReLU.": RELU},
        "softsign": {"Left out the absolute value.": lambda x: x / (1 + x) if x != -1 else x, "Used tanh.": TANH},
        "swish": {"Left out the factor x.": SIGMOID, "Got the sign of the exponent wrong.": lambda x: -f(-x)},
        "gelu": {"Left out the factor x.": normal_cdf, "Used Φ(|x|) for a negative x.": lambda x: x * normal_cdf(magnitude(x))},
        "mish": {"Left out the tanh.": lambda x: x * f.at(x).inner, "Left out the factor x.": lambda x: TANH(f.at(x).inner)},
        "hard-sigmoid": {"Did not clip.": lambda x: (2 * x + 5) / 10, "Left out the 0.5.": lambda x: f(x - f.corners[1])},
        "hard-tanh": {"Clipped at 0, not at −1.": lambda x: RELU(f(x)), "Clipped from below only.": lambda x: max(-1, x)},
        "gaussian": {
            "Did not square the input.": lambda x: f(abs(float(x)) ** 0.5),
            "Halved the exponent, as in the normal density.": lambda x: f(x / 2**0.5),
        },
    }  # fmt: skip
    return {SKIPPED: lambda x: x, "Changed the sign of the input.": lambda x: f(-x), **own[f.kind]}
