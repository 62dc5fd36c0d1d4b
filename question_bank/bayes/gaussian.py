"""The Gaussian maximum-likelihood classifier, and what priors change."""

from collections.abc import Sequence
from fractions import Fraction
from math import exp, log, pi, prod, sqrt

from question_bank._rows import row_text
from question_bank.bayes._classes import (
    COVERS,
    FIGURES,
    NO_PRIOR,
    SIGMA,
    Classes,
    check_classes,
    equals_in_figures,
    label_part,
)
from quizgen.authoring import (
    Block,
    Cosmetic,
    Draw,
    ExactMatrix,
    ExactVector,
    Field,
    Givens,
    PositiveExact,
    Question,
    Real,
    Step,
    Vector,
    factor,
    num,
    table,
    template,
)
from quizgen.solvers.bayes import Density, check_priors, density
from quizgen.solvers.knn import separation

FORMULA = (
    r"p(x \mid c) = \prod_j \frac{1}{\sqrt{2 \pi \sigma_j^2}} \exp\left(-\frac{(x_j - \mu_j)^2}{2 \sigma_j^2}\right)"
)
# For each standard deviation, distances from the mean that keep the exponent short, so that nobody has to round it.
OFFSETS = {2: (0, 1, 2, 3, 4, 5), 5: (1, 2, 3, 4, 5, 6, 7, 8), 10: (2, 4, 6, 8, 10, 12, 14, 16)}
SMALLEST = 0.001


class Pixel(Givens):
    classes: Cosmetic[Classes]
    means: ExactMatrix
    variances: ExactMatrix
    x: ExactVector = Field(max_length=20)
    priors: list[PositiveExact] | None = None


Bands = list[tuple[int, int]]
"""A class as the pixel sees it: for each band, a standard deviation and the distance from the mean."""


def draw_rivals(draw: Draw, count: int) -> tuple[list[Bands], list[float]]:
    """Two classes, and their likelihoods."""
    # The nearer mean must be no better than a guess. Left to chance, it would nearly always win.
    nearer_wins = draw.coin()
    while True:
        rivals = [
            [(spread := draw.pick(*OFFSETS), draw.pick(*OFFSETS[spread])) for _ in range(count)] for _ in range(2)
        ]
        exponents = [sum(Fraction(offset**2, 2 * spread**2) for spread, offset in own) for own in rivals]
        if not all(each and Fraction(num(each, figures=FIGURES)) == each for each in exponents):
            continue
        first, second = (
            exp(-each) / prod(sqrt(2 * pi) * spread for spread, _ in own) for each, own in zip(exponents, rivals)
        )
        lead = sum(far**2 - near**2 for (_, near), (_, far) in zip(*rivals))
        if lead and min(first, second) >= SMALLEST and ((lead > 0) == (first > second)) == nearer_wins:
            return rivals, [first, second]


def draw_priors(draw: Draw, first: float, second: float) -> list[Fraction]:
    """The prior pulls against the likelihood, and either may win."""
    odds, prior_wins = max(first, second) / min(first, second), draw.coin()
    fitting = [tenths for tenths in (6, 7, 8, 9) if (tenths / (10 - tenths) > odds) == prior_wins]
    draw.require(fitting, "No prior is on the wanted side of the likelihood ratio.")
    larger = Fraction(draw.pick(*fitting), 10)
    return [1 - larger, larger] if first > second else [larger, 1 - larger]


def draw_pixel(draw: Draw) -> Pixel:
    x = draw.vector(draw.by_difficulty(1, 2, 2), 25, 90)
    rivals, likelihoods = draw_rivals(draw, len(x))
    means = [[value + draw.pick(-1, 1) * offset for value, (_, offset) in zip(x, own)] for own in rivals]
    variances = [[Fraction(spread**2) for spread, _ in own] for own in rivals]
    draw.require(variances[0] != variances[1], "The variances play no part.")
    priors = draw_priors(draw, *likelihoods) if draw.difficulty == "hard" else None
    return Pixel(classes=draw.sample(COVERS, 2), means=means, variances=variances, x=x, priors=priors)


@template(
    "bayes/gaussian",
    title="The Gaussian maximum-likelihood classifier",
    draw=draw_pixel,
    formulas={"Gaussian likelihood, independent bands": FORMULA},
    calculator=True,
)
def gaussian(given: Pixel, step: Step) -> Question:
    classes, x = given.classes, given.x
    check_classes(classes, means=given.means, variances=given.variances)
    if given.priors is not None:
        check_priors(given.priors, len(classes))
    priors: list[Real] = [*given.priors] if given.priors else [1] * len(classes)
    models = list(zip(given.means, given.variances))
    found = [density(x, *model, step) for model in models]
    likelihoods = [each.value for each in found]

    def weighted(values: Sequence[Real]) -> list[Real]:
        return [prior * value for prior, value in zip(priors, values, strict=True)]

    wrong: dict[str, list[Real]] = {
        SIGMA: [density(x, means, [each**2 for each in variances]).value for means, variances in models],
        "Left out the factor in front of the exponential.": [each.decay for each in found],
        "Left out the 2 in the exponent.": [each.value * each.decay for each in found],
        "Used the first band alone.": [density(x[:1], means[:1], variances[:1]).value for means, variances in models],
    }
    nearness = [-separation(x, means) for means in given.means]
    label = label_part(
        "Which class is the most probable, given the priors and the pixel?"
        if given.priors
        else "Which class does the maximum-likelihood classifier assign to the pixel?",
        classes,
        [each.logarithm + log(prior) for each, prior in zip(found, priors)],
        {
            NO_PRIOR: likelihoods,
            "Chose the class with the nearest mean.": nearness,
            **{diagnosis: weighted(values) for diagnosis, values in wrong.items()},
        },
        ("likelihoods", weighted),
    )
    prompt = r"Give the likelihood (the density) $p(x \mid c)$ for each class $c$."
    scores = weighted(likelihoods)
    shown = ", ".join(f"{name} {num(value, figures=FIGURES)}" for name, value in zip(classes, scores))
    return Question(
        *described(given),
        parts=[
            Vector("likelihoods", prompt, likelihoods, labels=classes, figures=FIGURES, mistakes=wrong, weight=3),
            label,
        ],
        solution=[
            f"$${FORMULA}$$",
            "Write this as $e^{-E} / Z$, where $E$ adds up the bands' exponents and $Z$ multiplies their roots.",
            *(f"{name}:\n\n{working(x, *model, each)}" for name, model, each in zip(classes, models, found)),
            (f"Multiply by the priors: {shown}. The highest product" if given.priors else "The highest likelihood")
            + f" is that of {label.value}.",
        ],
        flaws={
            "The decision is too close.": min(scores) > 0.9 * max(scores),
            "A likelihood is too small to write comfortably.": min(likelihoods) < SMALLEST,
        },
        lookups=lambda: lookups(found),
        room=7,
    )


def described(given: Pixel) -> list[Block]:
    x, count = row_text(given.x), len(given.x)
    text = (
        f"A pixel has the values $x = {x}$ in {count} spectral bands. Within each class, the bands are independent and Gaussian."
        if count > 1
        else f"A pixel has the value $x = {x}$ in one spectral band. Within each class, the band is Gaussian."
    )
    columns: dict[str, Sequence[Real | str]] = {
        "Class": given.classes,
        r"Mean $\mu$": [f"${row_text(means)}$" for means in given.means],
        r"Variance $\sigma^2$": [f"${row_text(variances)}$" for variances in given.variances],
    }
    if given.priors:
        columns["Prior"] = given.priors
    return [text, table(list(columns), zip(*columns.values()))]


def working(x: Sequence[Real], means: Sequence[Real], variances: Sequence[Real], found: Density) -> str:
    squares = " + ".join(rf"({num(a)} - {factor(m)})^2 / (2 \cdot {factor(v)})" for a, m, v in zip(x, means, variances))
    spread = r" \cdot ".join(map(factor, variances))
    lines = [
        f"E = {squares} {equals_in_figures(found.exponent)}",
        rf"Z = (2 \pi)^{{{num(Fraction(len(x), 2))}}} \cdot ({spread})^{{0.5}} {equals_in_figures(found.normaliser)}",
        rf"e^{{-E}} / Z \approx {num(found.decay, figures=4)} / {num(found.normaliser, figures=4)} {equals_in_figures(found.value)}",
    ]
    return "\n".join(f"- ${line}$" for line in lines)


def lookups(found: Sequence[Density]) -> dict[str, Real]:
    """Twice each exponent is listed too, so that the list does not give the exponents away."""
    powers = sorted({each.exponent * times for each in found for times in (1, 2)})
    return {r"2\pi": 2 * pi, r"\sqrt{2\pi}": sqrt(2 * pi), **{f"e^{{-{num(power)}}}": exp(-power) for power in powers}}
