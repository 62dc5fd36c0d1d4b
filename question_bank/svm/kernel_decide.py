"""A prediction from the support vectors alone."""

from fractions import Fraction

from question_bank._rows import Features, row_text
from question_bank._samples import Points, check_samples, exactly
from question_bank._wording import equals
from question_bank.svm._kernels import FORMULAS, Degree, exp_lookups, polynomial_formula
from question_bank.svm._margins import Sign, label_part, label_working
from quizgen.authoring import (
    Draw,
    Exact,
    Follows,
    Givens,
    Number,
    PositiveExact,
    Question,
    Real,
    Step,
    Vector,
    factor,
    num,
    products,
    table,
    template,
)
from quizgen.solvers.algebra import dot
from quizgen.solvers.knn import separations
from quizgen.solvers.svm import kernel_score, polynomial_kernel, rbf_kernel, side

SCORE = r"f(x) = \sum_i \, \alpha_i \, y_i \, k(x, z_i) + b"


class Machine(Givens):
    """The kernel is RBF if `gamma` is given, and otherwise polynomial. The defaults make it linear."""

    support_vectors: Points
    labels: list[Sign]
    alphas: list[PositiveExact]
    b: Exact
    x: Features
    degree: Degree = 1
    constant: Exact = Fraction(0)
    gamma: PositiveExact | None = None


def draw_machine(draw: Draw) -> Machine:
    x, *vectors = exactly((cell // 5 - 2, cell % 5 - 2) for cell in draw.sample([*range(12), *range(13, 25)], 4))
    first, second = draw.vector(2, 0.5, 2, 0.5) if draw.difficulty == "hard" else draw.vector(2, 0.1, 0.9, 0.1)
    # As in any trained SVM, the two classes' alphas have the same sum.
    flip = draw.coin()
    rows = draw.shuffled([(first, flip), (second, flip), (first + second, not flip)])
    return Machine(
        support_vectors=vectors,
        labels=[1 if positive else -1 for _, positive in rows],
        alphas=[alpha for alpha, _ in rows],
        b=Fraction(draw.nonzero(-9, 9), 10),
        x=x,
        degree=draw.by_difficulty(1, 2, 1),
        constant=Fraction(draw.by_difficulty(0, 1, 0)),
        gamma=Fraction(draw.pick(1, 2), 10) if draw.difficulty == "hard" else None,
    )


@template(
    "svm/kernel-decide",
    title="Classify with a kernel SVM",
    draw=draw_machine,
    formulas=FORMULAS | {"Kernel SVM score": SCORE},
    calculator=True,
)
def kernel_decide(given: Machine, step: Step) -> Question:
    vectors, x, b, gamma = given.support_vectors, given.x, given.b, given.gamma
    check_samples(vectors, given.labels)
    if len(given.alphas) != len(vectors):
        raise ValueError(f"There are {len(vectors)} support vectors but {len(given.alphas)} alphas.")
    if gamma and (given.degree > 1 or given.constant):
        raise ValueError("Give gamma for an RBF kernel, or degree and constant for a polynomial one, but not both.")
    squares, inners = separations(vectors, x), [dot(x, z) for z in vectors]
    values: list[Real]
    slips: dict[str, list[Real]]
    if gamma:
        formula, values = rf"\exp(-{factor(gamma)} \|x - z\|^2)", [step(rbf_kernel(x, z, gamma)) for z in vectors]
        slips = {
            "Left out gamma.": [rbf_kernel(x, z, Fraction(1)) for z in vectors],
            "Stopped at the exponent.": [gamma * s for s in squares],
        }
    else:
        formula = polynomial_formula(given.degree, given.constant)
        values = [polynomial_kernel(x, z, given.degree, given.constant) for z in vectors]
        slips = {
            "Left out the constant.": [inner**given.degree for inner in inners],
            "Left out the power.": [inner + given.constant for inner in inners],
            "Used the squared distance as the kernel.": squares,
        }
    coefficients = [alpha * y for alpha, y in zip(given.alphas, given.labels)]
    score, places = kernel_score(coefficients, values, b), 3 if gamma else None
    label = side(score)
    return Question(
        f"An SVM with the kernel $k(x, z) = {formula}$ has the score ${SCORE}$, summed over the support vectors $z_i$ below. "
        f"Here $b = {num(b)}$, and a positive score means class\u00a0$+1$. A new point is $x = {row_text(x)}$.",
        table(
            ["$i$", "$z_i$", "$y_i$", r"$\alpha_i$"],
            [
                [i + 1, f"${row_text(z)}$", f"${y:+}$", a]
                for i, (z, y, a) in enumerate(zip(vectors, given.labels, given.alphas))
            ],
        ),
        parts=[
            Vector(
                "kernels",
                "Give $k(x, z_i)$ for each support vector.",
                values,
                labels=[f"$i = {i + 1}$" for i in range(len(vectors))],
                places=places,
                mistakes=slips,
                weight=2,
            ),
            Number(
                "score",
                "Give the score $f(x)$.",
                score,
                places=places,
                mistakes={
                    "Left out the bias.": score - b,
                    "Subtracted the bias.": score - 2 * b,
                    "Left out the labels.": kernel_score(given.alphas, values, b),
                    "Left out the alphas.": kernel_score(given.labels, values, b),
                },
                follows=Follows("kernels", by=lambda own: kernel_score(coefficients, own, b)),
            ),
            label_part(score, "Read the sign of the score the wrong way round, or left out the labels."),
        ],
        solution=[
            table(
                ["$i$", r"$\|x - z_i\|^2$" if gamma else r"$x \cdot z_i$", "$k(x, z_i)$", r"$\alpha_i y_i$"],
                zip(range(1, len(vectors) + 1), squares if gamma else inners, values, coefficients),
            ),
            f"$f(x) = {products(coefficients, values)} + {factor(b)} {equals(score, places) if places else f'= {num(score)}'}$. "
            + label_working(label),
        ],
        final="score",
        answers={"label": label},
        lookups=exp_lookups(gamma * square for square in squares) if gamma else {},
        flaws={
            "The score is almost 0.": -0.1 < score < 0.1,
            "The score is almost the bias.": -0.2 < score - b < 0.2,
            "A kernel value is almost 0.": gamma and min(values) < 0.02,
        },
    )
