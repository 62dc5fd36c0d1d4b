"""Slack, and the soft-margin objective."""

from fractions import Fraction

from question_bank._rows import Features, row_text
from question_bank._samples import Points, check_samples, names, sample_table
from question_bank.svm._margins import SCORE, Sign, linear, signs
from quizgen.authoring import (
    AnyPart,
    Block,
    Draw,
    Exact,
    Follows,
    Givens,
    Number,
    PositiveExact,
    Question,
    Vector,
    factor,
    num,
    table,
    template,
)
from quizgen.solvers.svm import Plane, soft_margin

OBJECTIVE = r"0.5 \|w\|^2 + C \sum_i \xi_i"
SLACK = r"\xi_i = \max(0, 1 - y_i f(x_i))"


class SoftSVM(Givens):
    """With `rescale`, the objective is also asked for that multiple of w and b."""

    w: Features
    b: Exact
    points: Points
    labels: list[Sign]
    c: PositiveExact
    rescale: PositiveExact | None = None


def draw_soft_svm(draw: Draw) -> SoftSVM:
    half = Fraction(1, 2)
    w = (
        [Fraction(draw.pick(-5, -4, -2, 2, 4, 5), 10)]
        if draw.difficulty == "easy"
        else draw.shuffled([draw.pick(-half, half), Fraction(draw.nonzero(-2, 2))])
    )
    plane = Plane(w, draw.nonzero(-4, 4) * half)
    samples: dict[tuple[Fraction, ...], Sign] = {}
    # One point beyond the margin, one inside it, one misclassified, and any fourth.
    for low, high in draw.shuffled([(1, 4), (0, 1), (-2, 0), (0, 4)]):
        for _ in range(60):  # the earlier points may have taken every place in this band
            point = tuple(draw.vector(1, -16, 16) if len(w) == 1 else draw.vector(2, -4, 5))
            score = plane.score(point)
            fitting: list[Sign] = [y for y in (1, -1) if low < y * score < high]
            if fitting and point not in samples:
                samples[point] = fitting[0]
                break
    draw.require(len(samples) == 4, "A band has no free place.")
    draw.require(len(set(samples.values())) == 2, "There is one class only.")
    rescale = Fraction(2) if draw.difficulty == "hard" else None
    return SoftSVM(
        w=w,
        b=plane.b,
        points=list(map(list, samples)),
        labels=list(samples.values()),
        c=Fraction(draw.pick(2, 3, 4, 5, 10)),
        rescale=rescale,
    )


@template(
    "svm/slack",
    title="Slack and the soft-margin objective",
    draw=draw_soft_svm,
    formulas={"Slack": SLACK, "Soft-margin objective": OBJECTIVE},
)
def slack(given: SoftSVM) -> Question:
    points, labels, c, called = given.points, given.labels, given.c, names(len(given.points))
    check_samples(points, labels)
    plane = Plane(given.w, given.b)
    result = soft_margin(plane, points, labels, c)
    margins, total, regulariser = result.margins, result.total_slack, result.regulariser
    parts: list[AnyPart] = [
        Vector(
            "slacks",
            "Give the slack of each point.",
            result.slacks,
            labels=called,
            mistakes={
                "Did not clip the slack at zero.": [1 - m for m in margins],
                "Gave slack to misclassified points only.": [1 - m if m < 0 else 0 for m in margins],
                "Measured from the boundary, and not from the edge of the margin.": [
                    max(Fraction(0), -m) for m in margins
                ],
                "Left out the label.": [max(Fraction(0), 1 - y * m) for y, m in zip(labels, margins)],
            },
            weight=2,
        ),
        Number(
            "objective",
            "What is the value of the objective?",
            result.objective,
            mistakes={
                "Left out the half.": result.objective + regulariser,
                "Left out the penalty C.": regulariser + total,
                "Left out the term for the weights.": c * total,
                "Multiplied both terms by C.": c * (regulariser + total),
                "Counted the bias among the weights.": result.objective + plane.b**2 / 2,
            },
            follows=Follows("slacks", by=lambda own: regulariser + c * sum(own)),
        ),
    ]
    solution: list[Block] = [
        f"Put each point into $f(x) = {linear(given.w, given.b)}$, and multiply by its class $y$.",
        table(
            ["Point", "$f(x)$", "$y f(x)$", r"$\xi$"],
            zip(called, (y * m for y, m in zip(labels, margins)), margins, result.slacks),
        ),
        "A slack between 0 and 1 puts a point inside the margin on its own side. Above 1, the point is misclassified.",
        rf"$\|w\|^2 = {num(plane.squared_norm)}$ and the slacks add up to ${num(total)}$, so the objective is "
        rf"$0.5 \cdot {factor(plane.squared_norm)} + {factor(c)} \cdot {factor(total)} = {num(result.objective)}$.",
    ]
    if times := given.rescale:
        other = soft_margin(plane.times(times), points, labels, c)
        mistakes = {
            "Assumed that the same boundary has the same objective.": result.objective,
            "Kept the old slacks.": other.regulariser + c * total,
            "Scaled the slacks by the same factor.": other.regulariser + c * total * times,
            "Kept the old term for the weights.": regulariser + c * other.total_slack,
        }
        prompt = f"Both $w$ and $b$ are multiplied by ${num(times)}$. What is the value of the objective then?"
        parts.append(Number("rescaled", prompt, other.objective, mistakes=mistakes, weight=2))
        solution.append(
            f"Rescaling keeps the boundary, but multiplies each $y f(x)$ by ${num(times)}$. The slacks become ${row_text(other.slacks)}$, "
            rf"and the objective is "
            rf"$0.5 \cdot {factor(2 * other.regulariser)} + {factor(c)} \cdot {factor(other.total_slack)} = {num(other.objective)}$."
        )
    return Question(
        f"A soft-margin SVM minimises the objective ${OBJECTIVE}$, where a point $x_i$ of class $y_i$ has the slack ${SLACK}$ and ${SCORE}$. "
        f"Take $C = {num(c)}$, and the candidate $w = {row_text(given.w)}$, $b = {num(given.b)}$.",
        *sample_table(points, signs(labels)),
        parts=parts,
        solution=solution,
    )
