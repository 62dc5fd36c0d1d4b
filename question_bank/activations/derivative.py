"""The slope of an activation function, and the gradient that passes back through it."""

from fractions import Fraction
from itertools import zip_longest

from question_bank._activations import PLACES, Activated, corner_text, described, draw_alpha, lookups, working
from question_bank._rows import Row, from_row, row_part, row_text
from question_bank._wording import equals
from quizgen.authoring import Draw, ExactVector, Field, Question, Real, Step, factor, num, template
from quizgen.solvers.activations import Activation, Evaluation, Kind
from quizgen.solvers.algebra import magnitude

SLOPES: dict[Kind, str] = {
    "linear": "$f'(x) = 1$",
    "sigmoid": "$f'(x) = a (1 - a)$, where $a = f(x)$",
    "tanh": "$f'(x) = 1 - a^2$, where $a = f(x)$",
    "relu": "$f'(x) = 1$ for $x > 0$, and 0 for $x < 0$",
    "leaky-relu": r"$f'(x) = 1$ for $x > 0$, and $\alpha$ for $x < 0$",
    "prelu": r"$f'(x) = 1$ for $x > 0$, and $\alpha$ for $x < 0$",
    "elu": r"$f'(x) = 1$ for $x > 0$, and $\alpha e^x$ for $x < 0$",
    "selu": r"$f'(x) = \lambda$ for $x > 0$, and $\lambda \alpha e^x$ for $x < 0$",
    "softplus": "$f'(x) = 1 / (1 + e^{-x})$",
    "softsign": "$f'(x) = 1 / (1 + |x|)^2$",
    "swish": "$f'(x) = s + x s (1 - s)$, where $s = 1 / (1 + e^{-x})$",
    "gelu": r"$f'(x) = \Phi(x) + x \Phi'(x)$",
    "mish": r"$f'(x) = s + x (1 - s^2) / (1 + e^{-x})$, where $s = \tanh(\ln(1 + e^x))$",
    "hard-sigmoid": "$f'(x) = 0.2$ for $|x| < 2.5$, and 0 where $f$ is flat",
    "hard-tanh": "$f'(x) = 1$ for $|x| < 1$, and 0 where $f$ is flat",
    "gaussian": "$f'(x) = -2x e^{-x^2}$",
}
NUMBERS_IN = {
    "sigmoid": r"= {a} \cdot (1 - {a})",
    "tanh": "= 1 - {a}^2",
    "softplus": "= 1 / (1 + e^{{{minus_x}}})",
    "softsign": "= 1 / (1 + {size})^2",
}
FORMULAS = {"Slope of the sigmoid": r"\sigma' = \sigma (1 - \sigma)", "Slope of tanh": r"\tanh' = 1 - \tanh^2"}


class Units(Activated):
    """Either the inputs `x` or the `outputs`. `upstream` is the loss's gradient at each output."""

    x: ExactVector | None = Field(default=None, max_length=100)
    outputs: ExactVector | None = Field(default=None, max_length=100)
    upstream: ExactVector | None = None


def draw_units(draw: Draw) -> Units:
    kinds: tuple[Kind, ...] = draw.by_difficulty(
        ("relu", "leaky-relu"),
        ("sigmoid", "tanh"),
        ("sigmoid", "tanh", "softplus", "elu" if draw.calculator else "softsign"),
    )
    kind, count = draw.fixed.pick(*kinds), draw.by_difficulty(3, 2, 2)
    upstream = [Fraction(each) for each in draw.sample((-4, -3, -2, 2, 3, 4), count)]
    sizes = draw.sample(range(2, 16), count)
    if draw.difficulty == "medium":
        outputs = [
            Fraction(size * (draw.pick(-1, 1) if kind == "tanh" else 1), 20)
            for size in draw.sample(range(1, 20), count)
        ]
        return Units(activation=kind, outputs=outputs, upstream=upstream)
    x = [Fraction(sign * size, 10) for sign, size in zip(draw.shuffled([-1, 1, draw.pick(-1, 1)][:count]), sizes)]
    return Units(activation=kind, alpha=draw_alpha(draw, kind), x=x, upstream=upstream)


@template(
    "activations/derivative",
    title="The gradient through an activation",
    draw=draw_units,
    formulas=FORMULAS,
    calculator=True,
)
def derivative(given: Units, step: Step) -> Question:
    f, x, upstream = given.f, given.x or [], given.upstream or []
    if bool(x) == bool(given.outputs):
        raise ValueError("Give either 'x' or 'outputs', and not both.")
    units = [f.at(each, step) for each in x]
    outputs: Row = given.outputs or [unit.value for unit in units]
    slopes = [f.slope(each, step) for each in x] or list(map(f.slope_at_output, outputs))
    if upstream and len(upstream) != len(slopes):
        raise ValueError(f"'upstream' needs one entry per unit, but has {len(upstream)} for {len(slopes)}.")

    def passed(values: Row) -> Row:
        return [gradient * value for gradient, value in zip(upstream, values)]

    places = PLACES if x and not f.piecewise_linear else None
    heads = [f"unit {number}" for number in range(1, len(slopes) + 1)]
    wrong = slope_mistakes(f, x, outputs, slopes)
    known = f"inputs are $x = {row_text(x)}$" if x else f"outputs are $a = {row_text(outputs)}$"
    text = f"The units of a layer compute $a = f(x)$ with {described(f)}. Their {known}.{corner_text(f, x)}"
    parts = [
        row_part("slopes", "Give the slope $f'(x)$ at each unit.", slopes, labels=heads, places=places, mistakes=wrong)
    ]
    solution = [f"The slope is {SLOPES.get(f.kind, '0 on both steps')}."]
    for number, (unit, a, slope) in enumerate(zip_longest(units, outputs, slopes), 1):
        solution.append(f"Unit {number}: {slope_working(f, unit, a, slope)}.")
    if upstream:
        gradients = passed(list(map(step, slopes)))
        text += rf" The gradient of the loss at their outputs is $\partial L / \partial a = {row_text(upstream)}$."
        mistakes = {"Left out the activation's slope.": upstream, **{why: passed(row) for why, row in wrong.items()}}
        prompt, follows = r"Give $\partial L / \partial x$ for each unit.", from_row("slopes", passed)
        parts.append(
            row_part("gradients", prompt, gradients, labels=heads, places=places, mistakes=mistakes, follows=follows)
        )
        chain = (
            rf"${num(g)} \cdot {factor(s)} {equals(each, places)}$" for g, s, each in zip(upstream, slopes, gradients)
        )
        solution.append(
            rf"By the chain rule, $\partial L / \partial x = (\partial L / \partial a) \cdot f'(x)$: {', '.join(chain)}."
        )
    # The slope of softplus needs no logarithm.
    needed = {latex: value for latex, value in lookups(f, units).items() if f.kind != "softplus" or latex[0] == "e"}
    return Question(
        text,
        parts=parts,
        solution=solution,
        answers={"slopes": slopes} | ({"gradients": passed(slopes)} if upstream else {}),
        lookups=needed,
    )


def slope_mistakes(f: Activation, x: Row, outputs: Row, slopes: Row) -> dict[str, Row]:
    wrong = {"Used the function's value for its slope.": outputs}
    if f.kind in ("sigmoid", "tanh"):
        other = [1 - a * a if f.kind == "sigmoid" else a * (1 - a) for a in outputs]
        wrong["Mixed up the slopes of the sigmoid and tanh."] = other
        wrong["Used 1 − a for the slope."] = [1 - a for a in outputs]
    if x:
        wrong["Changed the sign of the input."] = [f.slope(-each) for each in x]
        wrong["Took the slope to be 0 for a negative input."] = [slope * (each > 0) for each, slope in zip(x, slopes)]
    return wrong


def slope_working(f: Activation, unit: Evaluation | None, output: Real, slope: Real) -> str:
    """`unit` is None where only the output is known."""
    x = unit.x if unit else 0
    middle = NUMBERS_IN.get(f.kind, "").format(a=factor(output), minus_x=num(-x), size=num(magnitude(x)))
    if f.kind == "elu" and x < 0:
        middle = rf"= {num(f.alpha)} \cdot e^{{{num(x)}}}"
    first = f"$a = {working(f, unit)}$, so " if unit and f.kind in ("sigmoid", "tanh") else ""
    return f"{first}$f'({num(x) if unit else 'x'}) {middle} {equals(slope)}$"
