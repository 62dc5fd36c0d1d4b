"""Training a Gaussian class model: the maximum-likelihood mean, variance and covariance."""

from fractions import Fraction
from statistics import median

from question_bank._rows import from_row, row_part
from question_bank._wording import squares_text
from question_bank.bayes._classes import COVERS, equals_in_figures
from quizgen.authoring import (
    Cosmetic,
    Draw,
    ExactMatrix,
    Follows,
    Givens,
    Name,
    Number,
    Question,
    products,
    table,
    template,
    terms,
)
from quizgen.solvers.algebra import transpose
from quizgen.solvers.bayes import Fit, fit_gaussian

FORMULA = r"\mu = \frac{1}{n} \sum_i x_i, \quad \sigma^2 = \frac{1}{n} \sum_i (x_i - \mu)^2"
UNBIASED = "Divided by one less than the number of pixels."
UNDIVIDED = "Did not divide by the number of pixels."
UNSQUARED = "Averaged the absolute deviations, without squaring."
MOST_BANDS = 8
MOST_PIXELS = 100


class Training(Givens):
    """`samples[pixel][band]`. `covariance` also asks for that of the first two bands."""

    samples: ExactMatrix
    covariance: bool = False
    name: Cosmetic[Name] = "A"


def draw_training(draw: Draw) -> Training:
    count, bands = draw.fixed.pick(4, 5), []
    for _ in range(draw.by_difficulty(1, 2, 2)):
        mean, deviations = draw.integer(15, 90), draw.vector(count - 1, -5, 5)
        draw.require(any(deviations) and -9 <= sum(deviations) <= 9, "The pixels are all alike, or one is an outlier.")
        bands.append([mean + each for each in draw.shuffled([*deviations, -sum(deviations, Fraction(0))])])
    return Training(samples=transpose(bands), covariance=draw.difficulty == "hard", name=draw.pick(*COVERS))


@template(
    "bayes/fit",
    title="Fitting a Gaussian to a class",
    draw=draw_training,
    formulas={"Maximum-likelihood Gaussian": FORMULA},
)
def fit(given: Training) -> Question:
    bands, n = transpose(given.samples), len(given.samples)
    if not 2 <= n <= MOST_PIXELS:
        raise ValueError(f"There should be from 2 to {MOST_PIXELS} samples.")
    if not 1 + given.covariance <= len(bands) <= MOST_BANDS:
        raise ValueError(f"Each sample should have from {1 + given.covariance} to {MOST_BANDS} bands.")
    found = fit_gaussian(given.samples)
    names, of_each = [f"Band {number}" for number in range(1, len(bands) + 1)], " of each band" * (len(bands) > 1)
    parts = [
        row_part(
            "mean",
            f"Estimate the mean{of_each}.",
            found.means,
            labels=names,
            mistakes={
                UNBIASED: [sum(band) / Fraction(n - 1) for band in bands],
                "Took the median.": [median(band) for band in bands],
                "Took the value halfway between the extremes.": [(min(band) + max(band)) / 2 for band in bands],
                "Left the last pixel out of the sum.": [sum(band[:-1]) / Fraction(n) for band in bands],
            },
        ),
        row_part(
            "variance",
            f"Estimate the variance{of_each}.",
            found.variances,
            labels=names,
            mistakes={
                UNBIASED: [each * n / (n - 1) for each in found.variances],
                UNDIVIDED: [each * n for each in found.variances],
                UNSQUARED: [sum(map(abs, row)) / Fraction(n) for row in found.deviations],
            },
            follows=from_row("mean", lambda own: fit_gaussian(given.samples, own).variances),
            weight=2,
        ),
    ]
    return Question(
        f"A Gaussian is fitted to these training pixels of the class {given.name}. "
        "Use maximum-likelihood estimates, with no correction for bias.",
        table(["Pixel", *map(str, range(1, n + 1))], [[name, *band] for name, band in zip(names, bands)]),
        parts=[*parts, covariance_part(given, found)] if given.covariance else parts,
        solution=working(given, found),
        flaws={"The covariance is 0.": given.covariance and not found.covariance[0][1]},
    )


def covariance_part(given: Training, found: Fit) -> Number:
    covariance, n = found.covariance[0][1], len(given.samples)
    return Number(
        "covariance",
        "Estimate the covariance of bands 1 and 2.",
        covariance,
        mistakes={
            UNBIASED: covariance * n / (n - 1),
            UNDIVIDED: covariance * n,
            "Dropped the signs of the deviations.": sum(abs(a * b) for a, b in zip(*found.deviations[:2]))
            / Fraction(n),
            "Subtracted in opposite orders in the two bands.": -covariance,
        },
        follows=Follows("mean", by=lambda own: fit_gaussian(given.samples, own).covariance[0][1]),
    )


def working(given: Training, found: Fit) -> list[str]:
    n = len(given.samples)
    lines = [
        "The maximum-likelihood variance is the mean of the squared deviations. It divides by $n$, and not by $n - 1$."
    ]
    for at, band in enumerate(transpose(given.samples)):
        lines.append(
            rf"Band {at + 1}: $\mu = ({terms(band)}) / {n} {equals_in_figures(found.means[at])}$ and "
            rf"$\sigma^2 = ({squares_text(found.deviations[at])}) / {n} {equals_in_figures(found.variances[at])}$."
        )
    if given.covariance:
        lines.append(
            "The covariance is the mean product of the deviations: "
            f"$({products(*found.deviations[:2])}) / {n} {equals_in_figures(found.covariance[0][1])}$."
        )
    return lines
