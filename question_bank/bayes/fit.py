"""Training a Gaussian class model: the maximum-likelihood mean, variance and covariance."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from statistics import median
from typing import Any

from question_bank.bayes._classes import COVERS, equals
from quizgen.authoring import (
    AnyPart,
    Cosmetic,
    Draw,
    ExactMatrix,
    Follows,
    Givens,
    Name,
    Number,
    Question,
    Real,
    Vector,
    factor,
    products,
    table,
    template,
    terms,
)
from quizgen.solvers.algebra import dot, transpose
from quizgen.solvers.bayes import fit_gaussian

FORMULA = r"\mu = \frac{1}{n} \sum_i x_i, \quad \sigma^2 = \frac{1}{n} \sum_i (x_i - \mu)^2"
UNBIASED = "Divided by one less than the number of pixels."
UNDIVIDED = "Did not divide by the number of pixels."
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


def _per_band(
    name: str, prompt: str, values: Sequence[Real], wrong: Mapping[str, Sequence[Real]], **options: Any
) -> AnyPart:
    if len(values) == 1:
        return Number(
            name, f"{prompt}.", values[0], mistakes={why: other[0] for why, other in wrong.items()}, **options
        )
    labels = [f"Band {number}" for number in range(1, len(values) + 1)]
    return Vector(name, f"{prompt} of each band.", values, labels=labels, mistakes=wrong, **options)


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
    variances = [row[band] for band, row in enumerate(found.covariance)]

    def about(centres: Any) -> list[list[Fraction]]:
        """The covariances that a student's own means lead to."""
        shifted = [
            [value - centre for value in band] for band, centre in zip(bands, centres if len(bands) > 1 else [centres])
        ]
        return [[dot(left, right) / n for right in shifted] for left in shifted]

    def own_variances(centres: Any) -> Any:
        diagonal = [row[band] for band, row in enumerate(about(centres))]
        return diagonal if len(bands) > 1 else diagonal[0]

    wrong_means = {
        UNBIASED: [sum(band) / Fraction(n - 1) for band in bands],
        "Took the median.": [median(band) for band in bands],
        "Took the value halfway between the extremes.": [(min(band) + max(band)) / 2 for band in bands],
        "Left the last pixel out of the sum.": [sum(band[:-1]) / Fraction(n) for band in bands],
    }
    wrong_variances: dict[str, Sequence[Real]] = {
        UNBIASED: [each * n / (n - 1) for each in variances],
        UNDIVIDED: [each * n for each in variances],
        "Averaged the absolute deviations, without squaring.": [
            sum(map(abs, row)) / Fraction(n) for row in found.deviations
        ],
    }
    parts = [
        _per_band("mean", "Estimate the mean", found.means, wrong_means),
        _per_band(
            "variance",
            "Estimate the variance",
            variances,
            wrong_variances,
            follows=Follows("mean", by=own_variances),
            weight=2,
        ),
    ]
    solution = [
        "The maximum-likelihood variance is the mean of the squared deviations. It divides by $n$, and not by $n - 1$."
    ]
    for number, (band, mean, deviations, variance) in enumerate(
        zip(bands, found.means, found.deviations, variances), 1
    ):
        squares = " + ".join(f"{factor(each)}^2" for each in deviations)
        solution.append(
            rf"Band {number}: $\mu = ({terms(band)}) / {n} {equals(mean)}$ and $\sigma^2 = ({squares}) / {n} {equals(variance)}$."
        )
    if given.covariance:
        covariance, (first, second) = found.covariance[0][1], found.deviations[:2]
        mistakes = {
            UNBIASED: covariance * n / (n - 1),
            UNDIVIDED: covariance * n,
            "Dropped the signs of the deviations.": sum(abs(a * b) for a, b in zip(first, second)) / Fraction(n),
            "Subtracted in opposite orders in the two bands.": -covariance,
        }
        follows = Follows("mean", by=lambda centres: about(centres)[0][1])
        parts.append(
            Number(
                "covariance",
                "Estimate the covariance of bands 1 and 2.",
                covariance,
                mistakes=mistakes,
                follows=follows,
            )
        )
        solution.append(
            f"The covariance is the mean product of the deviations: $({products(first, second)}) / {n} {equals(covariance)}$."
        )
    return Question(
        f"A Gaussian is fitted to these training pixels of the class {given.name}. "
        "Use maximum-likelihood estimates, with no correction for bias.",
        table(
            ["Pixel", *map(str, range(1, n + 1))], [[f"Band {number}", *band] for number, band in enumerate(bands, 1)]
        ),
        parts=parts,
        solution=solution,
        flaws={"The covariance is 0.": given.covariance and not found.covariance[0][1]},
    )
