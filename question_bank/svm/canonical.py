"""From any equation of the boundary to the canonical w and b."""

from fractions import Fraction

from question_bank._rows import Features, row_text, symbols
from question_bank._samples import exactly, names
from question_bank._wording import listed
from question_bank.svm._fitting import draw_in_plane
from question_bank.svm._margins import CANONICAL, FORMULAS, SCORE, Sign, linear
from quizgen.authoring import (
    Draw,
    Exact,
    Field,
    Follows,
    Givens,
    Number,
    Question,
    Vector,
    factor,
    num,
    products,
    template,
)
from quizgen.solvers.svm import Plane, canonical_divisor, fit


class Boundary(Givens):
    """The boundary is w·x + b = 0, at any scale. The points include a support vector."""

    w: Features
    b: Exact
    points: list[Features] = Field(min_length=1, max_length=26)
    labels: list[Sign]


def draw_boundary(draw: Draw) -> Boundary:
    samples = draw_in_plane(draw, 2, count=4)
    plane = fit(*zip(*samples)).plane
    scale = draw.pick(*(n for n in (2, 4, 5, 8, 10, 20, 25) if all((n * x).denominator == 1 for x in plane.w)))
    given = plane.times(scale * (draw.pick(-1, 1) if draw.difficulty == "hard" else 1))
    draw.require(plane.b, "The bias is 0.")
    shown = {
        "easy": [draw.pick(samples[0], samples[2])],
        "medium": draw.pick(samples[:3], [samples[0], *samples[2:]]),
        "hard": samples,
    }
    chosen = draw.shuffled(shown[draw.difficulty])
    return Boundary(w=list(given.w), b=given.b, points=exactly(p for p, _ in chosen), labels=[y for _, y in chosen])


@template("svm/canonical", title="Bring a boundary to canonical scale", draw=draw_boundary, formulas=FORMULAS)
def canonical(given: Boundary) -> Question:
    points, labels, plane = given.points, given.labels, Plane(given.w, given.b)
    if len(points) != len(labels):
        raise ValueError(f"There are {len(points)} points but {len(labels)} labels.")
    divisor, called = canonical_divisor(plane, points, labels), names(len(points))
    result, margins = plane.times(1 / divisor), plane.margins(points, labels)
    nearest, lead = margins.index(divisor), next(j for j, weight in enumerate(plane.w) if weight)
    wrong = {
        "Kept the scale of the equation.": plane,
        "Multiplied by the support vector's value instead of dividing.": plane.times(divisor),
        "Made the positive class score below zero.": result.times(-1),
        "Scaled by the farthest point, and not the nearest.": plane.times(1 / max(margins, key=abs)),
        "Made the score rise by 1 across the margin, and not by 2.": result.times(Fraction(1, 2)),
    }
    known = listed(
        [
            f"{name} at ${row_text(point)}$ of class\u00a0${label:+}$"
            for name, point, label in zip(called, points, labels)
        ]
    )
    return Question(
        f"A hard-margin SVM has the boundary ${linear(given.w, given.b)} = 0$. "
        + (
            f"One of its support vectors is {known}."
            if len(points) == 1
            else f"Its training points include {known}. At least one of these is a support vector."
        ),
        f"Its score is to be written as ${SCORE}$, {CANONICAL}.",
        parts=[
            Vector(
                "w",
                "Give the canonical $w$.",
                result.w,
                labels=[f"${name}$" for name in symbols("w", len(result.w))],
                mistakes={why: each.w for why, each in wrong.items()},
                weight=2,
            ),
            Number(
                "b",
                "Give the canonical $b$.",
                result.b,
                mistakes={why: each.b for why, each in wrong.items()},
                follows=Follows("w", by=lambda w: plane.b * w[lead] / plane.w[lead]),
            ),
        ],
        solution=[
            "Any multiple of the equation describes the same boundary. Evaluate its left side:",
            "\n".join(
                f"- {name}: ${products(given.w, point)} + {factor(given.b)} = {num(label * margin)}$"
                for name, point, label, margin in zip(called, points, labels, margins)
            ),
            "A support vector is nearest to the boundary, so its value is the smallest in size. "
            * (len(points) > 1)
            + f"{called[nearest]} must score ${labels[nearest]:+}$, so divide the equation by ${num(divisor)}$: "
            f"$w = {row_text(result.w)}$ and $b = {num(result.b)}$.",
        ],
    )
