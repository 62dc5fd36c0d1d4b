"""Batch normalisation of one channel."""

from fractions import Fraction
from functools import cache
from itertools import product
from math import isqrt

from question_bank._wording import squares_text
from quizgen.authoring import (
    Draw,
    Exact,
    ExactMatrix,
    Follows,
    Givens,
    Number,
    Question,
    Real,
    Step,
    Vector,
    num,
    plural,
    table,
    template,
    terms,
)
from quizgen.solvers.algebra import Rational
from quizgen.solvers.batch_norm import moments, normalise
from quizgen.solvers.maps import compact, flatten

FORMULA = r"y = \gamma \, \frac{x - \mu}{\sqrt{\sigma^2 + \epsilon}} + \beta"


class Batch(Givens):
    """`batch` has a row for each image, which holds the channel's values in that image."""

    batch: ExactMatrix
    gamma: Exact = Fraction(1)
    beta: Exact = Fraction(0)
    epsilon: Exact = Fraction(0)


@cache
def square_sums(count: int) -> list[tuple[int, ...]]:
    """Numbers whose squares add up to a square, so that the standard deviation needs no calculator."""
    sums = {sizes: sum(size**2 for size in sizes) for sizes in product(range(7), repeat=count)}
    return [sizes for sizes, total in sums.items() if isqrt(total) ** 2 == total and sizes.count(0) < 2 and sizes[-1]]


def draw_batch(draw: Draw) -> Batch:
    hard, easy = draw.difficulty == "hard", draw.difficulty == "easy"
    x, y, z, *apart = (size * draw.pick(-1, 1) for size in draw.pick(*square_sums(3 + hard)))
    mean = draw.integer(2, 15)
    # These four average 0, and their squares average x² + y² + z².
    values = [Fraction(mean + each) for each in (x + y + z, x - y - z, y - x - z, z - x - y)]
    batch = (
        [draw.shuffled(value + sign * apart[0] for value in values) for sign in (-1, 1)]
        if hard
        else [[value] for value in draw.shuffled(values)]
    )
    return Batch(
        batch=batch,
        gamma=Fraction(1 if easy else draw.integer(2, 4)),
        beta=Fraction(0 if easy else draw.nonzero(-3, 3)),
    )


@template(
    "cnn-forward/batch-norm",
    title="Batch normalisation by hand",
    draw=draw_batch,
    formulas={"Batch normalisation": FORMULA},
)
def batch_norm(given: Batch, step: Step) -> Question:
    if given.epsilon < 0:
        raise ValueError("Epsilon must not be negative.")
    batch = compact(given.batch)
    values, spatial, gamma, beta = flatten(batch), len(batch[0]) > 1, given.gamma, given.beta
    stats, count, asked = moments(values), len(values), batch[0] if spatial else values
    mean, variance, own = stats.mean, stats.variance, moments(batch[0])
    result = normalise(asked, mean, variance + given.epsilon, gamma, beta, step)

    def outputs(centre: Rational, square: Rational, scale: Rational = gamma, shift: Rational = beta) -> list[Real]:
        return normalise(asked, centre, square + given.epsilon, scale, shift).outputs

    alone, fewer = "Used the first image only, not the whole batch.", "Divided by one less than the number of values."
    wrong_mean = {
        "Did not divide the sum.": sum(values),
        "Divided by the number of images only.": Fraction(sum(values), len(batch)),
    }
    wrong_variance = {
        "Did not divide the sum of squares.": variance * count,
        "Did not subtract the mean before squaring.": variance + mean**2,
    }
    wrong_variance["Averaged the absolute deviations, without squaring."] = Fraction(
        sum(map(abs, stats.deviations)), count
    )
    names = [f"{'Position' if spatial else 'Image'} {number}" for number in range(1, len(asked) + 1)]
    shown: list[list[Real | str]] = (
        [[f"Image {number}", *row] for number, row in enumerate(batch, 1)] if spatial else [["Value", *values]]
    )
    return Question(
        f"One channel has these values in a training batch of {plural(len(batch), 'image')}. A CNN's batch "
        f"normalisation uses the batch's own statistics, "
        rf"with scale $\gamma = {num(gamma)}$, shift $\beta = {num(beta)}$ and $\epsilon = {num(given.epsilon)}$. "
        + "One mean and one variance serve all positions of the channel. " * spatial
        + "For the variance of $N$ values, divide by $N$, not by $N - 1$.",
        table(["", *names], shown),
        parts=[
            Number(
                "mean",
                r"What is the mean $\mu$?",
                mean,
                mistakes={**wrong_mean, alone: own.mean, fewer: lambda: mean * count / (count - 1)},
            ),
            Number(
                "variance",
                r"What is the variance $\sigma^2$?",
                variance,
                mistakes={**wrong_variance, alone: own.variance or None, fewer: lambda: variance * count / (count - 1)},
                follows=Follows("mean", by=lambda centre: moments(values, centre).variance),
            ),
            Vector(
                "outputs",
                f"Compute the outputs of the batch normalisation{' for image 1' * spatial}.",
                result.outputs,
                labels=names,
                places=2,
                mistakes={
                    "Divided by the variance, not by its square root.": lambda: outputs(mean, variance**2),
                    fewer: lambda: outputs(mean, variance * count / (count - 1)),
                    "Left out the scale and the shift.": lambda: outputs(mean, variance, 1, 0),
                    "Added the shift before scaling.": lambda: outputs(mean, variance, gamma, gamma * beta),
                    "Did not subtract the mean.": lambda: outputs(0, variance),
                    alone: lambda: outputs(own.mean, own.variance),
                },
                follows=Follows("mean", "variance", by=outputs),
                weight=2,
            ),
        ],
        solution=[
            rf"$\mu = ({terms(values)}) / {count} = {num(mean)}$.",
            rf"Average the squared deviations from it: "
            rf"$\sigma^2 = ({squares_text(stats.deviations)}) / {count} = {num(variance)}$.",
            f"Then ${FORMULA}$, where the root is ${num(result.spread)}$.",
            table(
                ["", *names],
                [
                    ["$x$", *asked],
                    [r"$x - \mu$", *stats.deviations[: len(asked)]],
                    [f"Divided by ${num(result.spread)}$", *(f"${num(each, 3)}$" for each in result.standard)],
                    [f"Times ${num(gamma)}$, plus ${num(beta)}$", *(f"${num(each, 2)}$" for each in result.outputs)],
                ],
            ),
        ],
        room=5,
    )
