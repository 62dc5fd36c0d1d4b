"""When a ReLU unit stops learning, and what a leak changes."""

from fractions import Fraction

from question_bank._dense_layers import draw_weights
from question_bank._rows import Row, from_row, labels, row_part, row_text, weighted_sum
from quizgen.authoring import (
    AnyPart,
    Draw,
    Exact,
    ExactMatrix,
    ExactVector,
    Field,
    Givens,
    Number,
    PositiveExact,
    Question,
    factor,
    num,
    products,
    table,
    template,
)
from quizgen.solvers.activations import RELU, Activation, magnitude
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
    wrong: dict[str, Row] = {
        "Left out the bias.": [net - b for net in nets],
        "Subtracted the bias.": [net - 2 * b for net in nets],
        "Gave the outputs, after the ReLU.": list(map(RELU, nets)),
    }
    parts: list[AnyPart] = [
        row_part("nets", "Give the net input for each sample.", nets, labels=labels("n", len(nets)), mistakes=wrong)
    ]
    solution = [
        ", ".join(
            f"$n_{{{i}}} = {weighted_sum(w, x, b)} = {num(n)}$" for i, (x, n) in enumerate(zip(given.samples, nets), 1)
        )
        + "."
    ]

    def ask_gradient(name: str, prompt: str, f: Activation) -> None:
        slopes = list(map(f.slope, nets))
        gradient = net_input(upstream, slopes)
        mistakes = {
            "Let the gradient through for every sample.": sum(upstream),
            "Gave the slope 1 to the negative net inputs.": net_input(upstream, [f.slope(-net) for net in nets]),
            "Multiplied by the output, not by the slope.": net_input(upstream, list(map(f, nets))),
            "Left out the samples with a negative net input.": net_input(upstream, list(map(RELU.slope, nets))),
            "Took the mean, not the sum.": gradient / len(nets),
        }
        follows = from_row("nets", lambda theirs: net_input(upstream, list(map(f.slope, theirs))))
        parts.append(Number(name, prompt, gradient, mistakes=mistakes, follows=follows))
        solution.append(
            f"{'With the leak, the' if f.alpha else 'The'} slope is 1 for $n > 0$ and {num(f.alpha)} otherwise. So "
            rf"$\partial L / \partial b = \sum_i g_i f'(n_i) = {products(upstream, slopes)} = {num(gradient)}$."
        )

    if upstream:
        ask_gradient("gradient", r"What is $\partial L / \partial b$?", RELU)
    if given.alpha:
        prompt = rf"What would $\partial L / \partial b$ be for a leaky ReLU with slope {num(given.alpha)} for $n \le 0$, and the same $g$?"
        ask_gradient("leaky_gradient", prompt, Activation("leaky-relu", given.alpha))
    parts.append(
        Number(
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
    )
    solution.append(
        f"The highest net input, ${num(max(nets))}$, must come to 0, so the bias is ${num(b)} - {factor(max(nets))} = {num(b - max(nets))}$. "
        "Below that bias no sample sends a gradient through the ReLU: the unit is dead."
    )
    rows = [["$x$", *(f"${row_text(x)}$" for x in given.samples)], ["$g$", *(f"${num(g)}$" for g in upstream)]]
    return Question(
        rf"A ReLU unit outputs $a = \max(0, n)$ for the net input $n = w \cdot x + b$, with $w = {row_text(w)}$ and $b = {num(b)}$. "
        "The table holds its training samples."
        + r" The loss $L$ is a sum over them, and $g = \partial L / \partial a$ for each." * bool(upstream)
        + " Take the ReLU's slope at 0 to be 0." * bool(upstream and 0 in nets),
        table(["Sample", *map(str, range(1, len(nets) + 1))], rows if upstream else rows[:1]),
        parts=parts,
        solution=solution,
        answers={"nets": nets},
        flaws={"The bias is 0.": b == 0},
    )
