"""A neuron's net input and output."""

from functools import partial

from question_bank._activation_mistakes import value_slips
from question_bank._activations import Activated, described, draw_alpha, lookups, places, working
from question_bank._rows import draw_weights, row_text, weighted_sum
from question_bank.neuron._formulas import FORMULAS
from quizgen.authoring import Draw, Exact, ExactVector, Field, Follows, Number, Question, Step, num, template
from quizgen.solvers.activations import Kind
from quizgen.solvers.algebra import magnitude
from quizgen.solvers.networks import MOST_INPUTS, net_input


class Neuron(Activated):
    x: ExactVector = Field(max_length=MOST_INPUTS)
    w: ExactVector
    b: Exact = Field(default=0, validate_default=True)


def draw_neuron(draw: Draw) -> Neuron:
    kinds: tuple[Kind, ...] = draw.by_difficulty(
        easy=("relu", "leaky-relu"),
        medium=("sigmoid", "tanh") if draw.calculator else ("hard-sigmoid", "softsign"),
        hard=("elu", "swish", "softplus") if draw.calculator else ("hard-sigmoid", "softsign"),
    )
    kind, count = draw.fixed.pick(*kinds), draw.by_difficulty(2, 3, 4)
    x, w = draw_weights(draw, count, 3, 1), draw_weights(draw, count, 1, draw.by_difficulty(2, 10, 10))
    b = draw_weights(draw, 1, 2, draw.by_difficulty(2, 10, 10))[0]
    net = net_input(x, w, b)
    draw.require(
        0 < magnitude(net) < 2.5 or (net and draw.difficulty == "easy"), "The net input is 0, or saturates the unit."
    )
    if kind in ("leaky-relu", "elu") and net > 0:  # their positive side is the identity
        w, b = [-each for each in w], -b
    return Neuron(x=x, w=w, b=b, activation=kind, alpha=draw_alpha(draw, kind))


@template(
    "neuron/output", title="Net input and output of a neuron", draw=draw_neuron, formulas=FORMULAS, calculator=True
)
def output(given: Neuron, step: Step) -> Question:
    x, w, b, f = given.x, given.w, given.b, given.f
    net = net_input(x, w, b)
    unit = f.at(net, step)
    nets = {
        "Left out the bias.": net - b,
        "Subtracted the bias.": net - 2 * b,
        "Added the bias once for each input.": net + (len(x) - 1) * b,
        "Ignored the minus signs of the weights.": net_input(x, [abs(each) for each in w], b),
        "Ignored the minus signs of the inputs.": net_input([abs(each) for each in x], w, b),
    }
    return Question(
        f"A neuron with weights $w = {row_text(w)}$ and bias $b = {num(b)}$ receives the input $x = {row_text(x)}$. "
        f"It passes its net input $n$ through {described(f, 'n')}.",
        parts=[
            Number("net", "What is its net input $n$?", net, mistakes=nets),
            Number(
                "output",
                "What is the neuron's output?",
                unit.value,
                places=places(f),
                mistakes={
                    **{diagnosis: partial(slip, net) for diagnosis, slip in value_slips(f).items()},
                    "Left out the bias.": lambda: f(net - b),
                    "Added the bias after the activation.": lambda: f(net - b) + b,
                },
                follows=Follows("net", by=f),
            ),
        ],
        solution=[
            rf"The net input is $n = \sum_j w_j x_j + b = {weighted_sum(w, x, b)} = {num(net)}$.",
            f"The output is ${working(f, unit, places(f))}$.",
        ],
        lookups=lambda: lookups(f, [unit]),
    )
