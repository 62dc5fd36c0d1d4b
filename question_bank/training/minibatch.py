"""One step of stochastic gradient descent for a linear unit."""

from fractions import Fraction

from question_bank._rows import (
    Row,
    draw_tenths,
    draw_weights,
    from_row,
    labels,
    row_part,
    row_text,
    symbols,
    weighted_sum,
)
from question_bank._wording import listed
from question_bank.training._updates import FORMULAS, NO_RATE, UPHILL, Weights, step_working
from quizgen.authoring import (
    Draw,
    Exact,
    ExactMatrix,
    ExactVector,
    Field,
    Follows,
    Givens,
    Positive,
    PositiveExact,
    Question,
    Vector,
    factor,
    num,
    products,
    table,
    template,
)
from quizgen.solvers.networks import net_input
from quizgen.solvers.training import linear_errors, mean_gradient, stepped

WHOLE = "Used the whole training set, not the minibatch."
SUMMED = "Took the sum, not the mean."


class Minibatch(Givens):
    """`batch` lists the samples that are used, counted from 1."""

    w: Weights
    b: Exact
    samples: ExactMatrix = Field(max_length=50)
    targets: ExactVector
    batch: list[Positive] = Field(min_length=1, max_length=50)
    learning_rate: PositiveExact


def draw_minibatch(draw: Draw) -> Minibatch:
    features = draw.by_difficulty(1, 1, 2)
    *w, b = draw_weights(draw, features + 1, 3, 1)
    samples = [[Fraction(x), *draw_weights(draw, features - 1, 3, 1)] for x in draw.sample((-3, -2, -1, 1, 2, 3, 4), 5)]
    return Minibatch(
        w=w,
        b=b,
        samples=samples,
        targets=[Fraction(net_input(x, w, b) + draw.nonzero(-4, 4)) for x in samples],
        batch=sorted(draw.sample(range(1, 6), draw.by_difficulty(2, 4, 4))),
        learning_rate=draw_tenths(draw, 1, 2),
    )


@template("training/minibatch", title="A minibatch gradient", draw=draw_minibatch, formulas=FORMULAS)
def minibatch(given: Minibatch) -> Question:
    start, rate, size = [*given.w, given.b], given.learning_rate, len(given.batch)
    every = linear_errors(start, given.samples, given.targets)
    if max(given.batch) > len(every):
        raise ValueError(f"The batch names sample {max(given.batch)}, but there are only {len(every)}.")
    inputs, errors = [given.samples[n - 1] for n in given.batch], [every[n - 1] for n in given.batch]
    gradient = mean_gradient(errors, inputs)
    updated, names = stepped(start, gradient, rate), [*symbols("w", len(given.w)), "b"]
    wrong: dict[str, Row] = {
        WHOLE: mean_gradient(every, given.samples),
        SUMMED: [size * each for each in gradient],
        "Left out the ½ of the loss.": [2 * each for each in gradient],
        "Did not multiply the errors by the inputs.": [gradient[-1]] * len(start),
    }
    backwards = {"Used t − y for y − t.": [-each for each in gradient]}
    chosen = listed([str(number) for number in given.batch])
    return Question(
        rf"The model $y = w \cdot x + b$ has $w = {row_text(given.w)}$ and $b = {num(given.b)}$. Stochastic gradient descent takes one step "
        rf"with learning rate $\eta = {num(rate)}$, on the minibatch of sample{'s' * (size > 1)} {chosen}. "
        "The loss $L$ is the mean of $0.5 (y - t)^2$ over the minibatch.",
        table(
            ["Sample", *map(str, range(1, len(every) + 1))],
            [
                ["Input $x$", *(f"${row_text(x)}$" for x in given.samples)],
                ["Target $t$", *(f"${num(t)}$" for t in given.targets)],
            ],
        ),
        parts=[
            row_part(
                "errors",
                "Give $y - t$ for each sample of the minibatch.",
                errors,
                labels=[f"sample {n}" for n in given.batch],
                mistakes={
                    "Used t − y for y − t.": [-each for each in errors],
                    "Left out the bias.": [each - given.b for each in errors],
                    "Gave the predictions.": [net_input(x, given.w, given.b) for x in inputs],
                },
            ),
            Vector(
                "gradient",
                "Give the gradient of $L$.",
                gradient,
                labels=[rf"$\partial L / \partial {name}$" for name in names],
                mistakes={**wrong, **backwards},
                follows=from_row("errors", lambda theirs: mean_gradient(theirs, inputs)),
            ),
            Vector(
                "updated",
                "Give the parameters after the step.",
                updated,
                labels=labels("w", len(given.w), "b"),
                mistakes={
                    UPHILL: stepped(start, gradient, -rate),
                    NO_RATE: stepped(start, gradient, 1),
                    **{diagnosis: stepped(start, row, rate) for diagnosis, row in wrong.items()},
                },
                follows=Follows("gradient", by=lambda theirs: stepped(start, theirs, rate)),
            ),
        ],
        solution=[
            *(
                f"Sample {n}: $y - t = {weighted_sum(given.w, x, given.b)} - {factor(given.targets[n - 1])} = {num(error)}$."
                for n, x, error in zip(given.batch, inputs, errors)
            ),
            "Each slope is the mean of $y - t$ times the parameter's input, which is 1 for the bias.",
            *(
                rf"$\partial L / \partial {name} = ({products(errors, column)}) / {size} = {num(slope)}$"
                for name, column, slope in zip(names, [*zip(*inputs), [1] * size], gradient)
            ),
            f"Step against the gradient: $({', '.join(names)}) = {step_working(start, rate, gradient, updated)}$.",
        ],
        answers={"errors": errors},
        must_catch=[WHOLE],
        flaws={"A slope is 0.": 0 in gradient},
    )
