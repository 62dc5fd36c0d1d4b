"""The perceptron rule, applied to a few samples in turn."""

from fractions import Fraction
from typing import Literal

from question_bank._activations import described
from question_bank._rows import Row, draw_tenths, draw_weights, from_row, labels, row_part, row_text, weighted_sum
from quizgen.authoring import (
    Draw,
    Exact,
    ExactMatrix,
    ExactVector,
    Field,
    Givens,
    PositiveExact,
    Question,
    Real,
    Vector,
    factor,
    num,
    plural,
    table,
    template,
    vec,
)
from quizgen.solvers.activations import Activation
from quizgen.solvers.networks import net_input
from quizgen.solvers.training import Presentation, perceptron

Threshold = Literal["binary-step", "bipolar-step"]
RULE = r"w \leftarrow w + \eta (t - y) x, \quad b \leftarrow b + \eta (t - y)"


class Lesson(Givens):
    w: ExactVector = Field(max_length=20)
    b: Exact
    samples: ExactMatrix = Field(max_length=50)
    targets: ExactVector
    learning_rate: PositiveExact
    activation: Threshold = "binary-step"


def draw_lesson(draw: Draw) -> Lesson:
    kind: Threshold = "bipolar-step" if draw.difficulty == "hard" else "binary-step"
    errs = draw.by_difficulty([True], [True, draw.fixed.coin(0.7)], [True, *draw.shuffled([True, False])])
    start, rate, f = draw_weights(draw, 3), draw_tenths(draw, 1, 2, 5, 10), Activation(kind)
    samples = [[Fraction(x), *draw_weights(draw, 1, 3, 1)] for x in draw.sample((-3, -2, -1, 1, 2, 3), len(errs))]
    parameters: Row = start
    targets = []
    for x, wrong in zip(samples, errs):
        net = net_input(x, parameters[:2], parameters[2])
        draw.require(net, "A net input is 0.")
        targets.append(Fraction(f(-net if wrong else net)))
        parameters = perceptron(parameters, [x], targets[-1:], rate, f)[0].after
    return Lesson(w=start[:2], b=start[2], samples=samples, targets=targets, learning_rate=rate, activation=kind)


@template("neuron/perceptron", title="Perceptron updates", draw=draw_lesson, formulas={"Perceptron rule": RULE})
def updates(given: Lesson) -> Question:
    start, rate, f, count = [*given.w, given.b], given.learning_rate, Activation(given.activation), len(given.samples)

    def run(rate: Real = rate, nets: Row = ()) -> list[Presentation]:
        return perceptron(start, given.samples, given.targets, rate, f, nets)

    shown = run()
    nets, final = [each.net for each in shown], shown[-1].after
    stale = [net_input(x, given.w, given.b) for x in given.samples]
    befores = [start, *(each.after for each in shown)]
    working = [
        f"Sample {number}: $n = {weighted_sum(before[:-1], x, before[-1])} = {num(each.net)}$, so $y = {each.output}$ and "
        f"$t - y = {num(each.error)}$. "
        + (
            rf"Then $w = {row_text(before[:-1])} + {num(rate)} \cdot {factor(each.error)} \cdot {vec(x)} = {row_text(each.after[:-1])}$ "
            rf"and $b = {num(before[-1])} + {num(rate)} \cdot {factor(each.error)} = {num(each.after[-1])}$."
            if each.error
            else "Nothing changes."
        )
        for number, (x, before, each) in enumerate(zip(given.samples, befores, shown), 1)
    ]
    shown_text = (
        f"the {plural(count, 'sample')} below, once each and in order" if count > 1 else "the sample below, once"
    )
    return Question(
        f"A perceptron starts with $w = {row_text(given.w)}$ and $b = {num(given.b)}$. Its output $y$ comes from its net input "
        f"$n$ by {described(f, 'n')}. The perceptron is trained on {shown_text}. "
        rf"For an input $x$ with target $t$, the update is ${RULE}$, with $\eta = {num(rate)}$.",
        table(
            ["Sample", "$x$", "$t$"],
            [[number, f"${row_text(x)}$", t] for number, (x, t) in enumerate(zip(given.samples, given.targets), 1)],
        ),
        parts=[
            row_part(
                "nets",
                "Give the net input for each sample, using the weights and bias as they are when its turn comes."
                if count > 1
                else "Give the net input before the update.",
                nets,
                labels=labels("n", count),
                mistakes={
                    "Kept the starting weights for every sample.": stale,
                    "Left out the bias.": [net - before[-1] for net, before in zip(nets, befores)],
                    "Subtracted the bias.": [net - 2 * before[-1] for net, before in zip(nets, befores)],
                    "Used the weights from after the update.": [
                        net_input(x, each.after[:-1], each.after[-1]) for x, each in zip(given.samples, shown)
                    ],
                },
            ),
            Vector(
                "updated",
                f"Give the weights and the bias after {'the last sample' if count > 1 else 'the update'}.",
                final,
                labels=labels("w", len(given.w), "b"),
                weight=2,
                mistakes={
                    "Used y − t for t − y.": run(-rate)[-1].after,
                    "Left out the learning rate.": run(1)[-1].after,
                    "Did not update the bias.": [*final[:-1], given.b],
                    "Judged every sample by the starting weights.": run(nets=stale)[-1].after,
                    "Took the error to be ±1, though the outputs are −1 and 1.": run(rate / (1 - f(-1)))[-1].after,
                },
                follows=from_row("nets", lambda theirs: run(nets=theirs)[-1].after),
            ),
        ],
        solution=working,
        answers={"nets": nets, "w": final[:-1], "b": final[-1]},
    )
