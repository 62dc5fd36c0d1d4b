"""The polynomial and RBF kernels of two points."""

from fractions import Fraction
from math import exp, sqrt

from question_bank._rows import Features, row_text
from question_bank._samples import distance_working
from question_bank._wording import equals
from question_bank.svm._kernels import FORMULAS, Degree, exp_lookups, polynomial_formula
from quizgen.authoring import (
    Draw,
    Exact,
    Follows,
    Givens,
    Number,
    PositiveExact,
    Question,
    factor,
    num,
    products,
    template,
)
from quizgen.solvers.algebra import dot
from quizgen.solvers.knn import separation
from quizgen.solvers.svm import polynomial_kernel, rbf_kernel


class Pair(Givens):
    """The RBF kernel takes `gamma` or `sigma`."""

    x: Features
    z: Features
    degree: Degree = 2
    constant: Exact = Fraction(1)
    gamma: PositiveExact | None = None
    sigma: PositiveExact | None = None


def draw_pair(draw: Draw) -> Pair:
    features, hard = draw.by_difficulty(2, 3, 3), draw.difficulty == "hard"
    x = draw.vector(features, 0 if draw.difficulty == "easy" else -2, 3)
    z = [value + draw.integer(-2, 3) for value in x]
    draw.require(
        separation(x, z) > 1 and 1 < abs(dot(x, z)) < (9 if hard else 20), "The pair is dull, or its power large."
    )
    return Pair(
        x=x,
        z=z,
        degree=3 if hard else 2,
        constant=Fraction(draw.integer(1, 3)),
        gamma=None if hard else Fraction(draw.pick(5, 10, 20, 25), 100),
        sigma=Fraction(draw.pick(2, 5)) if hard else None,
    )


@template("svm/kernels", title="Polynomial and RBF kernel values", draw=draw_pair, formulas=FORMULAS, calculator=True)
def kernels(given: Pair) -> Question:
    x, z, degree, constant = given.x, given.z, given.degree, given.constant
    if given.gamma and not given.sigma:
        gamma, rbf = given.gamma, rf"$\exp(-\gamma \|x - z\|^2)$ with $\gamma = {num(given.gamma)}$"
        scaled = rf"{factor(gamma)} \cdot {factor(separation(x, z))}"
    elif given.sigma and not given.gamma:
        gamma = 1 / (2 * given.sigma**2)
        rbf = rf"$\exp(-\|x - z\|^2 / (2 \sigma^2))$ with $\sigma = {num(given.sigma)}$"
        scaled = f"{factor(separation(x, z))} / {factor(1 / gamma)}"
    else:
        raise ValueError("Give either gamma or sigma for the RBF kernel.")
    inner, square = dot(x, z), separation(x, z)
    power, similarity = polynomial_kernel(x, z, degree, constant), rbf_kernel(x, z, gamma)
    return Question(
        f"An SVM compares the points $x = {row_text(x)}$ and $z = {row_text(z)}$ with a kernel.",
        parts=[
            Number(
                "polynomial",
                f"Give the value of the polynomial kernel ${polynomial_formula(degree, constant)}$.",
                power,
                mistakes={
                    "Left out the constant.": inner**degree,
                    "Added the constant after taking the power.": inner**degree + constant,
                    "Multiplied by the degree instead of taking the power.": (inner + constant) * degree,
                    "Added the constant once for each feature.": (inner + len(x) * constant) ** degree,
                },
            ),
            Number(
                "squared_distance",
                r"Give $\|x - z\|^2$.",
                square,
                mistakes={
                    "Did not square the differences.": separation(x, z, "manhattan"),
                    "Squared the sum of the absolute differences.": separation(x, z, "manhattan") ** 2,
                    "Added the points instead of subtracting.": square + 4 * inner,
                },
            ),
            Number(
                "rbf",
                f"Give the value of the RBF kernel {rbf}.",
                similarity,
                places=3,
                within=(0, 1),
                mistakes={
                    "Used the distance without squaring it.": exp(-gamma * sqrt(square)),
                    "Lost the minus sign in the exponent.": lambda: (
                        exp(gamma * square) if gamma * square < 20 else None
                    ),
                    "Left out the factor 2.": exp(-2 * gamma * square) if given.sigma else None,
                    "Did not square sigma.": exp(-square / (2 * given.sigma)) if given.sigma else None,
                    "Squared the sum of the absolute differences.": exp(-gamma * separation(x, z, "manhattan") ** 2),
                    "Left out gamma.": None if given.sigma else exp(-square),
                },
                follows=Follows("squared_distance", by=lambda own: exp(-gamma * own)),
            ),
        ],
        solution=[
            rf"$x \cdot z = {products(x, z)} = {num(inner)}$, so the polynomial kernel is "
            f"$({num(inner)} + {factor(constant)})^{{{degree}}} = {num(power)}$.",
            rf"$\|x - z\|^2 = {distance_working(x, z, 'euclidean')} = {num(square)}$, so the RBF kernel is "
            rf"$\exp(-{scaled}) = \exp(-{num(gamma * square)}) {equals(similarity, 3)}$. "
            "It is 1 for equal points, and falls towards 0 as they move apart.",
        ],
        lookups=lambda: exp_lookups([gamma * square, gamma * (square + (1 if inner % 2 else -1))]),
        flaws={"The RBF kernel is almost 0.": similarity < 0.03, "The polynomial kernel is trivial.": abs(power) <= 1},
    )
