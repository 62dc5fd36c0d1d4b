"""The Gaussian maximum-likelihood classifier, and what priors change."""

from collections.abc import Sequence
from fractions import Fraction
from math import exp, log, pi, prod, sqrt

from question_bank.bayes._classes import COVERS, FIGURES, NO_PRIOR, SIGMA, Classes, check_classes, equals, label_part
from quizgen.authoring import (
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
    vec,
)
from quizgen.solvers.bayes import check_priors, density, joints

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


def draw_pixel(draw: Draw) -> Pixel:
    x = draw.vector(draw.by_difficulty(1, 2, 2), 25, 90)
    # The nearer mean must be no better than a guess. Left to chance, it would nearly always win.
    nearer_wins = draw.coin()
    while True:
        bands = [[(spread := draw.pick(*OFFSETS), draw.pick(*OFFSETS[spread])) for _ in x] for _ in range(2)]
        exponents = [sum(Fraction(offset**2, 2 * spread**2) for spread, offset in own) for own in bands]
        if not all(each and Fraction(num(each, figures=FIGURES)) == each for each in exponents):
            continue
        first, second = (
            exp(-each) / prod(sqrt(2 * pi) * spread for spread, _ in own) for each, own in zip(exponents, bands)
        )
        lead = sum(far**2 - near**2 for (_, near), (_, far) in zip(*bands))
        if lead and min(first, second) >= SMALLEST and ((lead > 0) == (first > second)) == nearer_wins:
            break
    means = [[value + draw.pick(-1, 1) * offset for value, (_, offset) in zip(x, own)] for own in bands]
    variances = [[Fraction(spread**2) for spread, _ in own] for own in bands]
    draw.require(variances[0] != variances[1], "The variances play no part.")
    # The prior pulls against the likelihood, and either may win.
    odds = max(first, second) / min(first, second)
    prior_wins = draw.coin()
    fitting = [tenths for tenths in (6, 7, 8, 9) if (tenths / (10 - tenths) > odds) == prior_wins]
    priors = None
    if draw.difficulty == "hard":
        draw.require(fitting, "No prior is on the wanted side of the likelihood ratio.")
        larger = Fraction(draw.pick(*fitting), 10)
        priors = [1 - larger, larger] if first > second else [larger, 1 - larger]
    return Pixel(classes=draw.sample(COVERS, 2), means=means, variances=variances, x=x, priors=priors)


@template(
    "bayes/gaussian",
    title="The Gaussian maximum-likelihood classifier",
    draw=draw_pixel,
    formulas={"Gaussian likelihood, independent bands": FORMULA},
    calculator=True,
)
def gaussian(given: Pixel, step: Step) -> Question:
    classes, x, several = given.classes, given.x, len(given.x) > 1
    check_classes(classes, means=given.means, variances=given.variances)
    if given.priors is not None:
        check_priors(given.priors, len(classes))
    priors: list[Real] = [*given.priors] if given.priors else [1] * len(classes)
    models = list(zip(given.means, given.variances))
    found = [density(x, *model, step) for model in models]
    likelihoods = [each.value for each in found]
    wrong: dict[str, list[Real]] = {
        SIGMA: [density(x, means, [each**2 for each in variances]).value for means, variances in models],
        "Left out the factor in front of the exponential.": [each.decay for each in found],
        "Left out the 2 in the exponent.": [each.value * each.decay for each in found],
        "Used the first band alone.": [density(x[:1], means[:1], variances[:1]).value for means, variances in models],
    }

    def weighted(values: Sequence[Real]) -> list[Real]:
        return joints(priors, [[value] for value in values])

    label = label_part(
        "Which class is the most probable, given the priors and the pixel?"
        if given.priors
        else "Which class does the maximum-likelihood classifier assign to the pixel?",
        classes,
        [each.logarithm + log(prior) for each, prior in zip(found, priors)],
        {
            NO_PRIOR: likelihoods,
            "Chose the class with the nearest mean.": [
                -sum((a - b) ** 2 for a, b in zip(x, means)) for means in given.means
            ],
            **{diagnosis: weighted(values) for diagnosis, values in wrong.items()},
        },
        ("likelihoods", weighted),
    )
    show = vec if several else lambda values: num(values[0])
    header = ["Class", r"Mean $\mu$", r"Variance $\sigma^2$", *["Prior"] * bool(given.priors)]
    rows = [
        [name, f"${show(means)}$", f"${show(variances)}$", f"${num(prior)}$"][: len(header)]
        for name, (means, variances), prior in zip(classes, models, priors)
    ]
    lines = []
    for name, (means, variances), each in zip(classes, models, found):
        squares = " + ".join(
            rf"({num(a)} - {factor(m)})^2 / (2 \cdot {factor(v)})" for a, m, v in zip(x, means, variances)
        )
        spread = r" \cdot ".join(map(factor, variances))
        lines.append(
            f"{name}:\n\n- $E = {squares} {equals(each.exponent)}$\n"
            rf"- $Z = (2 \pi)^{{{num(Fraction(len(x), 2))}}} \cdot ({spread})^{{0.5}} {equals(each.normaliser)}$"
            f"\n- $e^{{-E}} / Z "
            rf"\approx {num(each.decay, figures=4)} / {num(each.normaliser, figures=4)} {equals(each.value)}$"
        )
    scores = ", ".join(f"{name} {num(value, figures=FIGURES)}" for name, value in zip(classes, weighted(likelihoods)))
    # Twice each exponent is listed too, so that the list does not give the exponents away.
    powers = sorted({each.exponent * times for each in found for times in (1, 2)})
    return Question(
        f"A pixel has the value{'s' * several} $x = {show(x)}$ in {f'{len(x)} spectral bands' if several else 'one spectral band'}. "
        + (
            "Within each class, the bands are independent and Gaussian."
            if several
            else "Within each class, the band is Gaussian."
        ),
        table(header, rows),
        parts=[
            Vector(
                "likelihoods",
                r"Give the likelihood (the density) $p(x \mid c)$ for each class $c$.",
                likelihoods,
                labels=classes,
                figures=FIGURES,
                mistakes=wrong,
                weight=3,
            ),
            label,
        ],
        solution=[
            f"$${FORMULA}$$",
            "Write this as $e^{-E} / Z$, where $E$ adds up the bands' exponents and $Z$ multiplies their roots.",
            *lines,
            (f"Multiply by the priors: {scores}. The highest product" if given.priors else "The highest likelihood")
            + f" is that of {label.value}.",
        ],
        flaws={
            "The decision is too close.": min(weighted(likelihoods)) > 0.9 * max(weighted(likelihoods)),
            "A likelihood is too small to write comfortably.": min(likelihoods) < SMALLEST,
        },
        lookups={
            r"2\pi": 2 * pi,
            r"\sqrt{2\pi}": sqrt(2 * pi),
            **{f"e^{{-{num(power)}}}": exp(-power) for power in powers},
        },
        room=7,
    )
