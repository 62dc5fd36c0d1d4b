"""When a ReLU unit stops learning, and what a leak changes."""

from collections.abc import Callable
from fractions import Fraction

from question_bank._rows import Row, draw_weights, from_row, labels, row_part, row_text, weighted_sum
from quizgen.authoring import (
    Draw,
    Exact,
    ExactMatrix,
    ExactVector,
    Field,
    Givens,
    Number,
    PositiveExact,
    Question,
    Real,
    factor,
    num,
    products,
    table,
    template,
)
from quizgen.solvers.activations import RELU, Activation
from quizgen.solvers.algebra import magnitude
from quizgen.solvers.networks import net_input


class Unit(Givens):
    """`upstream` is the loss's gradient at the unit's output for each sample. `alpha` adds a leaky unit to compare."""

    w: ExactVector = Field(max_length=20)
    b: Exact
    samples: ExactMatrix = Field(max_length=50)
    upstream: ExactVector | None = None
    alpha: PositiveExact | None = None


def draw_unit(draw: Draw) -> Unit:
    w, samples = draw_weights(draw, 2, 3, 1), [draw_weights(draw, 2, 4, 1) for _ in range(4)]
    sums = sorted(net_input(x, w) for x in samples)
    draw.require(len(set(sums)) == 4, "Two samples have the same net input.")
    silent = draw.integer(2, 3)
    return Unit(
        w=w,
        b=-Fraction(sums[silent - 1] + sums[silent]) / 2,
        samples=samples,
        upstream=None if draw.difficulty == "easy" else draw_weights(draw, 4, 3),
        alpha=draw.decimal(0.1, 0.2) if draw.difficulty == "hard" else None,
    )


@template("activations/dying-relu", title="A dying ReLU unit", draw=draw_unit)
def dying_relu(given: Unit) -> Question:
    w, b, upstream = given.w, given.b, given.upstream or []
    nets = [net_input(x, w, b) for x in given.samples]
    if (upstream or given.alpha) and len(upstream) != len(nets):
        raise ValueError(f"'upstream' needs one entry per sample, but has {len(upstream)} for {len(nets)}.")
    functions = [RELU] if upstream else []
    if given.alpha:
        functions.append(Activation("leaky-relu", given.alpha))
    wrong: dict[str, Row] = {
        "Left out the bias.": [net - b for net in nets],
        "Subtracted the bias.": [net - 2 * b for net in nets],
        "Gave the outputs, after the ReLU.": list(map(RELU, nets)),
    }
    sums = (f"$n_{{{i}}} = {weighted_sum(w, x, b)} = {num(n)}$" for i, (x, n) in enumerate(zip(given.samples, nets), 1))
    rows = [["$x$", *(f"${row_text(x)}$" for x in given.samples)], ["$g$", *(f"${num(g)}$" for g in upstream)]]
    return Question(
        rf"A ReLU unit outputs $a = \max(0, n)$ for the net input $n = w \cdot x + b$, with $w = {row_text(w)}$ and $b = {num(b)}$. "
        "The table holds its training samples."
        + r" The loss $L$ is a sum over them, and $g = \partial L / \partial a$ for each." * bool(upstream)
        + " Take the ReLU's slope at 0 to be 0." * bool(upstream and 0 in nets),
        table(["Sample", *map(str, range(1, len(nets) + 1))], rows if upstream else rows[:1]),
        parts=[
            row_part(
                "nets", "Give the net input for each sample.", nets, labels=labels("n", len(nets)), mistakes=wrong
            ),
            *(gradient_part(f, nets, upstream) for f in functions),
            dead_bias_part(nets, b),
        ],
        solution=[
            f"{', '.join(sums)}.",
            *(gradient_working(f, nets, upstream) for f in functions),
            f"The highest net input, ${num(max(nets))}$, must come to 0, so the bias is "
            f"${num(b)} - {factor(max(nets))} = {num(b - max(nets))}$. "
            "Below that bias no sample sends a gradient through the ReLU: the unit is dead.",
        ],
        answers={"nets": nets},
        flaws={"The bias is 0.": b == 0},
    )


def gradient_part(f: Activation, nets: Row, upstream: Row) -> Number:
    def gradient(nets: Row, slope: Callable[[Real], Real] = f.slope) -> Real:
        return net_input(upstream, list(map(slope, nets)))

    leaky = rf"What would $\partial L / \partial b$ be for a leaky ReLU with slope {num(f.alpha)} for $n \le 0$, and the same $g$?"
    return Number(
        "leaky_gradient" if f.alpha else "gradient",
        leaky if f.alpha else r"What is $\partial L / \partial b$?",
        gradient(nets),
        mistakes={
            "Let the gradient through for every sample.": sum(upstream),
            "Gave the slope 1 to the negative net inputs.": gradient([-net for net in nets]),
            "Multiplied by the output, not by the slope.": gradient(nets, f),
            "Left out the samples with a negative net input.": gradient(nets, RELU.slope),
            "Took the mean, not the sum.": gradient(nets) / len(nets),
        },
        follows=from_row("nets", gradient),
    )


def gradient_working(f: Activation, nets: Row, upstream: Row) -> str:
    slopes = list(map(f.slope, nets))
    return (
        f"{'With the leak, the' if f.alpha else 'The'} slope is 1 for $n > 0$ and {num(f.alpha)} otherwise. So "
        rf"$\partial L / \partial b = \sum_i g_i f'(n_i) = {products(upstream, slopes)} = {num(net_input(upstream, slopes))}$."
    )


def dead_bias_part(nets: Row, b: Real) -> Number:
    return Number(
        "dead_bias",
        "With the same weights, what is the largest bias at which the ReLU unit outputs 0 for every sample?",
        b - max(nets),
        mistakes={
            "Gave the change in the bias, not the new bias.": -max(nets),
            "Silenced only the sample with the lowest net input.": b - min(nets),
            "Got the sign wrong.": max(nets) - b,
            "Used the net input that is largest in size.": -max(magnitude(net - b) for net in nets),
            "Went one lower, though a net input of 0 already gives 0.": b - max(nets) - 1,
        },
        follows=from_row("nets", lambda theirs: b - max(theirs)),
    )
