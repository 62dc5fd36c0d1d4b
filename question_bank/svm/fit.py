"""The hard-margin SVM of a few points."""

from fractions import Fraction
from functools import lru_cache

from question_bank._rows import symbols
from question_bank._samples import Points, check_samples, names, sample_table
from question_bank.svm._fitting import arranged, draw_in_plane, draw_on_line, fit_working
from question_bank.svm._margins import (
    CANONICAL,
    FORMULAS,
    SCORE,
    Sign,
    picture,
    root_lookups,
    signs,
    width_part,
    width_working,
)
from quizgen.authoring import Block, Choices, Draw, Follows, Givens, Number, Question, Step, Vector, template
from quizgen.solvers import svm
from quizgen.solvers.algebra import dot
from quizgen.solvers.knn import Point, gaps, separation


class TrainingSet(Givens):
    points: Points
    labels: list[Sign]


def draw_training_set(draw: Draw) -> TrainingSet:
    samples = draw_on_line(draw) if draw.difficulty == "easy" else draw_in_plane(draw, draw.by_difficulty(2, 2, 3))
    points, labels = arranged(draw, samples)
    return TrainingSet(points=points, labels=labels)


@lru_cache(maxsize=1)
def fitted(points: tuple[Point, ...], labels: tuple[Sign, ...]) -> tuple[svm.Fit, list[Block], list[Block]]:
    """The fit, and the pictures without and with it. Kept for the second run, which only rounds the steps."""
    result = svm.fit(points, labels)
    return result, picture(points, labels), picture(points, labels, result.plane)


@template("svm/fit", title="Fit a hard-margin SVM", draw=draw_training_set, formulas=FORMULAS, calculator=True)
def fit(given: TrainingSet, step: Step) -> Question:
    points, labels, called = given.points, given.labels, names(len(given.points))
    check_samples(points, labels)
    result, plain, solved = fitted(tuple(map(tuple, points)), tuple(labels))
    plane, support = result.plane, result.support
    pairs = [(i, j) for i, y in enumerate(labels) for j, other in enumerate(labels) if y > other]
    pairs.sort(key=lambda pair: separation(points[pair[0]], points[pair[1]]))
    p, q = (points[index] for index in pairs[0])
    anchor = next(points[index] for index in support if labels[index] == 1)
    return Question(
        f"A hard-margin linear SVM is trained on these points. Its score is ${SCORE}$, {CANONICAL}.",
        *sample_table(points, signs(labels), *plain),
        parts=[
            Choices(
                "support",
                "Which points are the support vectors?",
                names(support),
                options=called,
                ordered=True,
                mistakes={
                    "Took only the closest pair of points from different classes.": names(pairs[0]),
                    "Took the points farthest from the other class.": names(pairs[-1]),
                    "Took every training point.": called,
                },
            ),
            Vector(
                "w",
                "Give $w$.",
                plane.w,
                labels=[f"${name}$" for name in symbols("w", len(p))],
                weight=1 + (len(p) > 1),
                mistakes={
                    "Pointed the weights towards the negative class.": plane.times(-1).w,
                    "Made the score rise by 1 across the margin, and not by 2.": [x / 2 for x in plane.w],
                    "Took the step between the closest pair, without scaling it.": gaps(p, q),
                    "Bisected the closest pair, and ignored the other support vectors.": [
                        Fraction(2 * x) / separation(p, q) for x in gaps(p, q)
                    ],
                },
            ),
            Number(
                "b",
                "Give $b$.",
                plane.b,
                mistakes={
                    "Gave the bias the wrong sign.": -plane.b,
                    "Put the boundary through a support vector of the positive class.": plane.b - 1,
                    "Put the boundary through a support vector of the negative class.": plane.b + 1,
                },
                follows=Follows("w", by=lambda w: 1 - dot(w, anchor)),
            ),
            width_part("What is the full width of the margin, from one class to the other?", plane, step, follows="w"),
        ],
        solution=[*fit_working(points, labels, called, result), width_working(plane), *solved],
        answers={"support_vectors": [points[index] for index in support]},
        lookups=lambda: root_lookups(plane),
        flaws={"The bias is 0.": plane.b == 0},
    )
