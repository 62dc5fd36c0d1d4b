"""The score, class and distance of a point, and the margin's width."""

from fractions import Fraction

from question_bank._rows import Features, row_text
from question_bank._wording import equals
from question_bank.svm._margins import (
    FORMULAS,
    SCORE,
    label_part,
    label_working,
    root_lookups,
    width_part,
    width_working,
)
from quizgen.authoring import (
    Draw,
    Exact,
    Follows,
    Givens,
    Number,
    Question,
    Step,
    factor,
    num,
    products,
    template,
)
from quizgen.solvers.svm import Plane, side


class Decision(Givens):
    w: Features
    b: Exact
    x: Features
    ask_distance: bool = True


def draw_decision(draw: Draw) -> Decision:
    features, easy = draw.by_difficulty(2, 2, 3), draw.difficulty == "easy"
    w = [Fraction(draw.integer(1, 4) if easy else draw.nonzero(-4, 4)) for _ in range(features)]
    x = draw.vector(features, 1 if easy else -4, 6)
    b = draw.nonzero(-9, 9) - Plane(w, Fraction(0)).score(x)
    draw.require(b, "The bias is 0.")
    return Decision(w=w, b=b, x=x, ask_distance=not easy)


@template(
    "svm/decide",
    title="Classify with a linear SVM",
    draw=draw_decision,
    formulas=FORMULAS | {"Distance to the boundary": r"|f(x)| / \|w\|"},
    calculator=True,
)
def decide(given: Decision, step: Step) -> Question:
    plane = Plane(given.w, given.b)
    score, norm = plane.score(given.x), plane.norm(step)
    label, distance = side(score), abs(score) / norm
    distance_part = Number(
        "distance",
        "How far is $x$ from the decision boundary?",
        distance,
        places=3,
        mistakes={
            "Did not divide by the norm of the weights.": abs(score),
            "Divided by the squared norm of the weights.": abs(score) / plane.squared_norm,
            "Left out the bias.": abs(score - plane.b) / norm,
            "Added the absolute weights instead of taking their norm.": abs(score) / sum(map(abs, plane.w)),
        },
        follows=Follows("score", by=lambda own: abs(own) / norm),
    )
    return Question(
        f"A linear SVM has the score ${SCORE}$, with $w = {row_text(given.w)}$ and $b = {num(given.b)}$. "
        f"The edges of its margin are at $f = -1$ and $f = +1$, and a positive score means class $+1$. A new point is $x = {row_text(given.x)}$.",
        parts=[
            Number(
                "score",
                "Give the score $f(x)$.",
                score,
                mistakes={
                    "Left out the bias.": score - plane.b,
                    "Subtracted the bias.": score - 2 * plane.b,
                    "Reversed the sign of the score.": -score,
                    "Paired the weights with the features in reverse order.": plane.score(given.x[::-1]),
                },
            ),
            label_part(score, "Read the sign of the score the wrong way round, or lost the bias."),
            width_part("What is the full width of the margin, from edge to edge?", plane, step, places=3),
            *[distance_part] * given.ask_distance,
        ],
        solution=[
            f"$f(x) = {products(given.w, given.x)} + {factor(given.b)} = {num(score)}$. " + label_working(label),
            width_working(plane, 3),
            *[rf"The distance is $|f(x)| / \|w\| = {factor(abs(score))} / {factor(norm)} {equals(distance, 3)}$."]
            * given.ask_distance,
        ],
        answers={"label": label, "distance": distance},
        lookups=root_lookups(plane),
    )
