"""Working backwards: the score that gives a wanted probability or loss."""

from fractions import Fraction
from math import exp, log
from typing import Self

from question_bank._scores import Classes, check_classes, draw_classes, power_lookups
from question_bank.softmax._working import FORMULAS, log_lookups
from quizgen.authoring import (
    Cosmetic,
    Draw,
    ExactVector,
    Givens,
    Number,
    PositiveExact,
    Probability,
    Question,
    Real,
    Step,
    factor,
    model_validator,
    num,
    table,
    template,
)
from quizgen.solvers.softmax import needed_score


class Goal(Givens):
    """`others` holds the scores of all classes but the first."""

    others: ExactVector
    classes: Cosmetic[Classes]
    probability: Probability | None = None
    loss: PositiveExact | None = None

    @model_validator(mode="after")
    def _fits(self) -> Self:
        check_classes(self.classes, len(self.others) + 1, "scores, the unknown one included")
        if (self.probability is None) == (self.loss is None):
            raise ValueError("Give either 'probability' or 'loss'")
        return self


def draw_goal(draw: Draw) -> Goal:
    rivals = draw.by_difficulty(1, 2, 2)
    others = draw.shuffled([draw.decimal(1, 5, 0.1 if rivals == 1 else 0.5), *draw.vector(rivals - 1, -1, 3, 0.5)])
    classes = draw_classes(draw, rivals + 1)
    if draw.difficulty == "hard":
        return Goal(others=others, classes=classes, loss=draw.decimal(0.3, 1.2, 0.05))
    probability = Fraction(50 + 5 * draw.nonzero(-8, 9), 100)
    return Goal(others=others, classes=classes, probability=probability)


@template(
    "softmax/needed-score",
    title="The score for a wanted probability",
    draw=draw_goal,
    formulas=FORMULAS,
    calculator=True,
)
def needed(given: Goal, step: Step) -> Question:
    name = given.classes[0]
    p: Real = step(exp(-given.loss)) if given.loss else given.probability or 0
    result = needed_score(given.others, p, step)
    shift, total, odds = result.rivals.shift, result.rivals.total, result.odds
    unknown = f"s - {factor(shift)}" if shift else "s"
    lookups = power_lookups(result.rivals) | ({f"e^{{{num(-given.loss)}}}": p} if given.loss else {})
    return Question(
        f"A softmax classifier gives an image these scores. The score $s$ of {name} is unknown.",
        table(["Class", *given.classes], [["Score", "$s$", *given.others]]),
        parts=[
            Number(
                "score",
                rf"The true class is {name}, with probability $p$. For which $s$ is the loss $-\ln p$ equal to ${num(given.loss)}$?"
                if given.loss
                else f"Which score $s$ gives {name} a probability of ${num(p)}$?",
                result.score,
                places=2,
                mistakes={
                    "Left the class's own exponential out of the softmax's sum.": shift + log(p * total),
                    "Turned the odds upside down.": shift + log(total / odds),
                    "Did not take the logarithm at the end.": None if shift else result.power,
                    "Used the logarithm to base 10.": shift + log(result.power, 10),
                    "Compared with the best rival only.": max(given.others) + log(odds) if given.others[1:] else None,
                },
                weight=3,
            )
        ],
        solution=[
            *([rf"The loss gives $p = e^{{{num(-given.loss)}}} \approx {num(p)}$."] if given.loss else []),
            f"Subtract ${num(shift)}$ from every score, which changes no probability. "
            * bool(shift)
            + f"Let $R$ be the sum of the other classes' exponentials: $R = {' + '.join(f'e^{{{num(e)}}}' for e in result.rivals.exponents)} "
            rf"\approx {num(total, 4)}$.",
            f"Then $p = e^{{{unknown}}} / (e^{{{unknown}}} + R)$, so $e^{{{unknown}}} = R p / (1 - p) = "
            rf"{num(total, 4)} \cdot {factor(p)} / {factor(1 - p)} \approx {num(result.power, 4)}$.",
            rf"So $s = {f'{num(shift)} + ' * bool(shift)}\ln {num(result.power, 4)} \approx {num(result.score, 2)}$. "
            r"That logarithm is also $\ln R + \ln p - \ln(1 - p)$.",
        ],
        flaws={"The score is nearly 0.": -0.1 < result.score < 0.1},
        lookups=lookups | log_lookups(p, 1 - p, total, total + 1),
        room=4,
    )
