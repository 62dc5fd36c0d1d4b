"""An activation function as givens, in words, and worked out at one input."""

from collections.abc import Iterable
from math import exp, tanh

from question_bank._wording import equals
from quizgen.authoring import Chance, Givens, PositiveExact, Real, factor, num
from quizgen.solvers.activations import SATURATED, USUAL_ALPHA, Activation, Evaluation, Kind, activation
from quizgen.solvers.algebra import magnitude

PLACES = 3

_LEAKY = "$f(x) = x$ for $x \\ge 0$ and $f(x) = \\alpha x$ otherwise"
WORDS: dict[Kind, tuple[str, str]] = {
    "binary-step": ("binary step", r"$f(x) = 1$ for $x \ge 0$ and $f(x) = 0$ otherwise"),
    "bipolar-step": ("bipolar step", r"$f(x) = 1$ for $x \ge 0$ and $f(x) = -1$ otherwise"),
    "linear": ("identity", "$f(x) = x$"),
    "sigmoid": ("sigmoid", "$f(x) = 1 / (1 + e^{-x})$"),
    "tanh": ("tanh", "$f(x) = (e^{2x} - 1) / (e^{2x} + 1)$"),
    "relu": ("ReLU", r"$f(x) = \max(0, x)$"),
    "leaky-relu": ("leaky ReLU", _LEAKY),
    "prelu": ("PReLU", _LEAKY),
    "elu": ("ELU", r"$f(x) = x$ for $x > 0$ and $f(x) = \alpha (e^x - 1)$ otherwise"),
    "selu": ("SELU", r"$f(x) = \lambda x$ for $x > 0$ and $f(x) = \lambda \alpha (e^x - 1)$ otherwise"),
    "softplus": ("softplus", r"$f(x) = \ln(1 + e^x)$"),
    "softsign": ("softsign", "$f(x) = x / (1 + |x|)$"),
    "swish": ("Swish", "$f(x) = x / (1 + e^{-x})$"),
    "gelu": ("GELU", r"$f(x) = x \Phi(x)$, where $\Phi$ is the standard normal CDF"),
    "mish": ("Mish", r"$f(x) = x \tanh(\ln(1 + e^x))$"),
    "hard-sigmoid": ("hard sigmoid", r"$f(x) = \max(0, \min(1, 0.2x + 0.5))$"),
    "hard-tanh": ("hard tanh", r"$f(x) = \max(-1, \min(1, x))$"),
    "gaussian": ("Gaussian", "$f(x) = e^{-x^2}$"),
}


class Activated(Givens):
    """`alpha` and `scale` (SELU's λ) default to their usual values."""

    activation: Kind
    alpha: PositiveExact | None = None
    scale: PositiveExact | None = None

    @property
    def f(self) -> Activation:
        return activation(self.activation, self.alpha, self.scale)


def draw_alpha(draw: Chance, kind: Kind) -> PositiveExact | None:
    if kind == "elu":
        return draw.decimal(0.5, 2, 0.5)
    return draw.decimal(0.1, 0.4) if kind in ("leaky-relu", "prelu") else None


def name(f: Activation) -> str:
    return WORDS[f.kind][0]


def definition(f: Activation, variable: str = "x") -> str:
    """The formula and its constants."""
    formula = WORDS[f.kind][1].replace(r"\max", "MAX").replace("x", variable).replace("MAX", r"\max")
    if f.kind not in USUAL_ALPHA:
        return formula
    return (
        formula + ", with " + rf"$\lambda = {num(f.scale)}$ and " * (f.kind == "selu") + rf"$\alpha = {num(f.alpha)}$"
    )


def described(f: Activation, variable: str = "x") -> str:
    return f"the {name(f)} activation, {definition(f, variable)}"


def places(*functions: Activation) -> int | None:
    return None if all(f.piecewise_linear for f in functions) else PLACES


def working(f: Activation, unit: Evaluation, decimals: int | None = None) -> str:
    """f(x) with the numbers put in, in LaTeX."""
    x, signed, power = num(unit.x), factor(unit.x), num(unit.power)
    e, scale = f"e^{{{num(unit.exponent or 0)}}}", rf"{num(f.scale)} \cdot " * (f.kind == "selu")
    leak = rf"= {num(f.alpha)} \cdot {signed}" * (unit.x < 0)
    exponential = rf"= {scale}{num(f.alpha)} \cdot ({e} - 1) \approx {scale}{num(f.alpha)} \cdot ({power} - 1)"
    middles = {
        "relu": rf"= \max(0, {x})",
        "leaky-relu": leak,
        "prelu": leak,
        "hard-sigmoid": rf"= \max(0, \min(1, 0.2 \cdot {signed} + 0.5))",
        "hard-tanh": rf"= \max(-1, \min(1, {x}))",
        "softsign": f"= {signed} / (1 + {num(magnitude(unit.x))})",
        "sigmoid": rf"= 1 / (1 + {e}) \approx 1 / (1 + {power})",
        "swish": rf"= {signed} / (1 + {e}) \approx {signed} / (1 + {power})",
        "tanh": rf"= ({e} - 1) / ({e} + 1) \approx ({power} - 1) / ({power} + 1)",
        "elu": exponential * (unit.x <= 0),
        "selu": exponential if unit.x <= 0 else f"= {scale}{signed}",
        "softplus": rf"= \ln(1 + {e}) \approx \ln(1 + {power})",
        "mish": rf"= {signed} \cdot \tanh(\ln(1 + {e})) \approx {signed} \cdot \tanh({num(unit.inner)})",
        "gelu": rf"= {signed} \cdot \Phi({x}) \approx {signed} \cdot {num(unit.inner)}",
        "gaussian": f"= {e}",
    }
    middle = middles.get(f.kind, "") if f.piecewise_linear or magnitude(unit.x) <= SATURATED else ""
    return f"f({x}) {middle} {equals(unit.value, decimals)}"


def lookups(f: Activation, units: Iterable[Evaluation]) -> dict[str, Real]:
    """Each power with both signs of its exponent, so that the student has to pick the right one."""
    used = [unit for unit in units if unit.exponent is not None]
    exponents = {sign * unit.exponent for unit in used for sign in (-1, 1) if unit.exponent}
    found: dict[str, Real] = {f"e^{{{num(each)}}}": exp(each) for each in sorted(exponents)}
    for unit in used if f.kind in ("softplus", "mish") else ():
        found[rf"\ln {num(1 + unit.power)}"] = unit.inner
        if f.kind == "mish":
            found[rf"\tanh {num(unit.inner)}"] = tanh(unit.inner)
    return found


def corner_text(f: Activation, inputs: Iterable[Real]) -> str:
    """The convention for the slope, wherever an input falls on a corner."""
    return "".join(f" Take $f'({num(x)}) = {num(f.slope(x))}$." for x in sorted(set(inputs) & set(f.corners)))
