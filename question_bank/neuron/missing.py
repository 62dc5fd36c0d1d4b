"""The weight or bias that gives a neuron a required output."""

from fractions import Fraction
from math import log

from question_bank._activations import PLACES, Activated, described
from question_bank._rows import draw_weights, row_text
from question_bank._wording import equals
from question_bank.neuron._formulas import FORMULAS
from quizgen.authoring import Draw, Exact, ExactVector, Field, Follows, Number, Question, Step, factor, num, template
from quizgen.solvers.activations import Kind, activation
from quizgen.solvers.networks import MOST_INPUTS, missing_parameter, net_input

INVERSES = {
    "leaky-relu": r"a / \alpha",
    "prelu": r"a / \alpha",
    "hard-sigmoid": "(a - 0.5) / 0.2",
    "softsign": "a / (1 - |a|)",
    "sigmoid": r"\ln(a / (1 - a))",
    "tanh": r"0.5 \ln((1 + a) / (1 - a))",
}


class Incomplete(Activated):
    """The unknown, in `w` or as `b`, is null."""

    x: ExactVector = Field(max_length=MOST_INPUTS)
    w: list[Exact | None]
    b: Exact | None = None
    output: Exact


def draw_incomplete(draw: Draw) -> Incomplete:
    kind: Kind = draw.by_difficulty("relu", "leaky-relu", "sigmoid" if draw.calculator else "hard-sigmoid")
    x, (*w, b) = draw_weights(draw, 3, 3, 1), draw_weights(draw, 4)
    net = net_input(x, w, b)
    if kind == "hard-sigmoid":
        b += draw_weights(draw, 1)[0] - Fraction(net)
    elif (net > 0) != (kind == "relu"):
        w, b = [-each for each in w], -b
    alpha = draw.decimal(0.1, 0.2) if kind == "leaky-relu" else None
    output = draw.decimal(0.1, 0.9, 0.05) if kind == "sigmoid" else activation(kind, alpha)(net_input(x, w, b))
    draw.require(net and output != 0.5, "The net input may be 0.")
    unknown = 3 if draw.difficulty == "easy" else draw.integer(0, 2)
    shown = [None if index == unknown else each for index, each in enumerate([*w, b])]
    return Incomplete(x=x, w=shown[:3], b=shown[3], output=Fraction(output), activation=kind, alpha=alpha)


@template(
    "neuron/missing",
    title="The weight that gives a required output",
    draw=draw_incomplete,
    formulas=FORMULAS,
    calculator=True,
)
def missing(given: Incomplete, step: Step) -> Question:
    f, a, parameters = given.f, given.output, [*given.w, given.b]
    net = f.inverse(a, step)
    known, value = missing_parameter(given.x, parameters, step(net))
    index = parameters.index(None)
    symbol, x = ("b", 1) if given.b is None else (f"w_{{{index + 1}}}", given.x[index])
    weights = ", ".join(symbol if each is None else num(each) for each in given.w)
    places = PLACES if isinstance(net, float) else None
    nets = {
        "Took the output for the net input.": a,
        "Applied the activation again, in place of undoing it.": f(a),
        "Got the sign of the net input wrong.": -net,
        "Used the logarithm to base 10.": net / log(10) if places else net,
    }
    first = Number("net", "What net input $n$ gives this output?", net, places=places, mistakes=nets)
    inverse = "a" if f.kind in ("leaky-relu", "prelu") and a >= 0 else INVERSES.get(f.kind, "a")
    return Question(
        f"A neuron has weights $w = ({weights})$ and bias $b{'' if given.b is None else f' = {num(given.b)}'}$. "
        f"It passes its net input $n$ through {described(f, 'n')}. "
        f"For the input $x = {row_text(given.x)}$, its output must be $a = {num(a)}$.",
        parts=[
            *[first] * (inverse != "a"),
            Number(
                "missing",
                f"Find ${symbol}$.",
                value,
                places=places,
                mistakes={
                    **{diagnosis: (wrong - known) / x for diagnosis, wrong in nets.items()},
                    "Added the known terms, in place of subtracting them.": (net + known) / x,
                    "Subtracted the wrong way round.": -value,
                    "Did not divide by the weight's input.": net - known,
                    "Left out the bias.": value + (given.b or 0) / x,
                },
                follows=Follows("net", by=lambda n: (n - known) / x) if inverse != "a" else None,
            ),
        ],
        solution=[
            f"Undo the activation: for $a = {num(a)}$, $n = {inverse} {equals(net)}$.",
            f"The known terms of $n = \\sum_j w_j x_j + b$ add up to ${num(known)}$. "
            f"So ${symbol} = {f'({num(net)} - {factor(known)}) / {factor(x)}' if x != 1 else f'{num(net)} - {factor(known)}'} "
            f"{equals(value, places)}$.",
        ],
        answers={"net": net},
        lookups={rf"\ln {num(each)}": log(each) for each in sorted({a, 1 - a, 1 + a}) if each > 0 and places},
    )
