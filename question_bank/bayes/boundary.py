"""How priors and costs move the threshold between two Gaussian classes."""

from fractions import Fraction
from math import log, log10

from question_bank.bayes._classes import COVERS, NO_PRIOR, SIGMA, Classes, check_classes
from quizgen.authoring import (
    Cosmetic,
    Draw,
    Exact,
    Follows,
    Givens,
    Number,
    PositiveExact,
    Question,
    Real,
    Step,
    factor,
    num,
    table,
    template,
)
from quizgen.solvers.bayes import check_priors, threshold

FORMULA = r"x^* = \frac{\mu_1 + \mu_2}{2} + \frac{\sigma^2}{\mu_2 - \mu_1} \ln \frac{P(c_1)}{P(c_2)}"


class Pair(Givens):
    """`costs` holds the cost of misclassifying a pixel that belongs to each class."""

    classes: Cosmetic[Classes]
    means: tuple[Exact, Exact]
    variance: PositiveExact
    priors: tuple[PositiveExact, PositiveExact]
    costs: tuple[PositiveExact, PositiveExact] | None = None


def draw_pair(draw: Draw) -> Pair:
    low, spread = draw.integer(15, 80), draw.integer(2, 6)
    prior = Fraction(draw.pick(10, 20, 25, 40, 60, 75, 80, 90), 100)
    first, second = draw.shuffled([Fraction(1), Fraction(draw.pick(2, 3, 5))])
    return Pair(
        classes=draw.sample(COVERS, 2),
        means=(Fraction(low), Fraction(low + draw.integer(2 * spread, 4 * spread))),
        variance=Fraction(spread**2),
        priors=(prior, 1 - prior),
        costs=(first, second) if draw.difficulty == "hard" else None,
    )


@template(
    "bayes/boundary",
    title="The threshold between two Gaussian classes",
    draw=draw_pair,
    difficulties=("medium", "hard"),
    formulas={"Threshold between Gaussians of equal variance": FORMULA},
    calculator=True,
)
def boundary(given: Pair, step: Step) -> Question:
    classes, means, variance, priors = given.classes, given.means, given.variance, given.priors
    check_classes(classes, means=means)
    check_priors(priors, 2)
    costs = given.costs or (Fraction(1), Fraction(1))
    odds, stakes = priors[0] / priors[1], costs[0] / costs[1]
    ratio, gap = odds * stakes, means[1] - means[0]
    found = threshold(means, variance, ratio, step)
    middle = found.midpoint
    rows: list[list[Real | str]] = [["Mean", *means], ["Prior", *priors]]
    rows += [["Cost of misclassifying a pixel that is of this class", *costs]] * bool(given.costs)
    weights = [
        rf"{factor(prior)} \cdot {factor(cost)}" if given.costs else factor(prior) for prior, cost in zip(priors, costs)
    ]
    goal = "the expected cost, if a correct decision costs nothing" if given.costs else "the probability of error"
    return Question(
        f"A pixel's value $x$ is Gaussian in each of two classes, with variance ${num(variance)}$ in both. "
        "A classifier compares $x$ with a threshold.",
        table(["Class", *classes], rows),
        parts=[
            Number(
                "midpoint",
                "At which $x$ are the two likelihoods equal?",
                middle,
                mistakes={
                    "Gave half the distance between the means.": abs(gap) / 2,
                    "Weighted each mean by its prior.": means[0] * priors[0] + means[1] * priors[1],
                    "Weighted each mean by the other class's prior.": means[0] * priors[1] + means[1] * priors[0],
                },
            ),
            Number(
                "threshold",
                f"Which threshold minimises {goal}?",
                found.value,
                places=2,
                mistakes={
                    NO_PRIOR: threshold(means, variance, stakes).value,
                    "Moved the threshold the wrong way.": middle - found.shift,
                    SIGMA: threshold(means, variance**2, ratio).value,
                    "Used the logarithm to base 10.": middle + variance * log10(ratio) / gap,
                    "Left out the costs.": threshold(means, variance, odds).value,
                    "Gave each class the other's cost.": threshold(means, variance, odds / stakes).value,
                },
                follows=Follows("midpoint", by=lambda own: own + found.shift),
                weight=2,
            ),
        ],
        solution=[
            f"With equal variances, the likelihoods are equal halfway between the means: "
            f"$m = ({num(means[0])} + {factor(means[1])}) / 2 = {num(middle)}$.",
            r"At the best threshold, $w_1 \, p(x \mid c_1) = w_2 \, p(x \mid c_2)$, "
            f"where each $w$ is the class's prior{' times its cost' * bool(given.costs)}. "
            r"Taking logarithms cancels $x^2$ and leaves $x = m + \sigma^2 \ln(w_1 / w_2) / (\mu_2 - \mu_1)$.",
            rf"Here $w_1 = {weights[0]}$ and $w_2 = {weights[1]}$, so "
            rf"$\ln(w_1 / w_2) = \ln {factor(ratio)} \approx {num(found.log_ratio, 4)}$ and "
            rf"$x \approx {num(middle)} + {factor(variance)} \cdot {factor(found.log_ratio, 4)} / {factor(gap)} "
            rf"\approx {num(found.value, 2)}$. "
            "The class with the larger weight gains ground.",
        ],
        flaws={"The weights are equal.": ratio == 1, "One class outweighs the other too far.": not 0.1 < ratio < 10},
        lookups={rf"\ln {prime}": log(prime) for prime in (2, 3, 5)},
    )
