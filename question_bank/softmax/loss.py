"""Softmax probabilities and the cross-entropy loss of one sample."""

from fractions import Fraction

from question_bank._scores import Scored, draw_classes
from question_bank.softmax._working import (
    BASE_TEN,
    FORMULAS,
    PLACES,
    loss_lookups,
    loss_mistakes,
    probability_mistakes,
    working,
)
from quizgen.authoring import Draw, Follows, Number, Question, Step, Vector, factor, num, template
from quizgen.solvers.softmax import softmax, surprise

# A pocket calculator stops at 10^100, which is about e^230.
CALCULATOR_LIMIT = 230


def draw_scored(draw: Draw) -> Scored:
    classes = draw_classes(draw, draw.by_difficulty(3, 4, 4))
    if draw.difficulty == "easy":
        top = draw.integer(1, 6)
        scores = draw.shuffled([Fraction(top), *draw.vector(2, top - 4, top - 1)])
        return Scored(scores=scores, classes=classes, label=draw.pick(*classes))
    halves = draw.sample(range(-2, 6), len(classes))
    # Hard scores are too large for a calculator, until the maximum is subtracted.
    offset = 50 * draw.integer(6, 40) if draw.difficulty == "hard" else 0
    return Scored(scores=[offset + Fraction(half, 2) for half in halves], classes=classes, label=draw.pick(*classes))


@template("softmax/loss", title="Probabilities and loss", draw=draw_scored, formulas=FORMULAS, calculator=True)
def loss(given: Scored, step: Step) -> Question:
    result, true = softmax(given.scores, step), given.true
    value = result.loss(true)
    return Question(
        f"A softmax classifier gives an image these scores. The true class $y$ is {given.label}."
        + " The scores are too large for a calculator to exponentiate as they stand."
        * (max(given.scores) > CALCULATOR_LIMIT),
        given.shown(),
        parts=[
            Vector(
                "probabilities",
                "Compute the probability $p$ of each class.",
                result.probabilities,
                labels=given.classes,
                places=PLACES,
                proportion=True,
                mistakes=probability_mistakes(given.scores),
                weight=2,
            ),
            Number(
                "loss",
                r"Compute the cross-entropy loss $L = -\ln p_y$, where $p_y$ is the probability of the true class.",
                value,
                places=PLACES,
                mistakes=loss_mistakes(value)
                | {
                    "Used the predicted class, not the true one.": result.loss(given.scores.index(max(given.scores))),
                    "Gave the probability of being wrong, without a logarithm.": 1 - result.probabilities[true],
                },
                follows=Follows("probabilities", by=lambda own: surprise(own[true])),
                within=(0, None),
            ),
        ],
        solution=[
            *working(given.classes, result),
            rf"For {given.label}, $L = -\ln(e^{{{num(result.exponents[true])}}} / {num(result.total, 4)}) "
            rf"= \ln {num(result.total, 4)} - {factor(result.exponents[true])} \approx {num(value, PLACES)}$.",
        ],
        must_catch=[BASE_TEN],
        lookups=lambda: loss_lookups(result),
    )
