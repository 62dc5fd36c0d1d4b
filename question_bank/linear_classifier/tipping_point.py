"""How far an input can move before the prediction changes."""

from fractions import Fraction
from typing import Self

from question_bank._rows import Features
from question_bank._scores import SCORES, Classes, check_classes, draw_classes, in_order, score_lines
from question_bank._wording import equals, linear_text
from quizgen.authoring import (
    Cosmetic,
    Draw,
    ExactMatrix,
    ExactVector,
    Follows,
    Givens,
    Number,
    Question,
    Vector,
    factor,
    matrix,
    model_validator,
    num,
    side_by_side,
    template,
    vec,
)
from quizgen.solvers.algebra import matvec, transpose
from quizgen.solvers.linear import class_scores, overtaking


class Journey(Givens):
    W: ExactMatrix
    b: ExactVector
    x: Features
    direction: Features
    classes: Cosmetic[Classes]

    @model_validator(mode="after")
    def _fits(self) -> Self:
        check_classes(self.classes, len(self.W), "rows of W")
        if len(self.direction) != len(self.x):
            raise ValueError("The direction must have as many entries as x")
        return self


def draw_journey(draw: Draw) -> Journey:
    count = draw.by_difficulty(2, 3, 3)
    weights, biases, x = draw.matrix(count, 2, -3, 3), draw.vector(count, -3, 3), draw.vector(2, 1, 4)
    steps = [draw.nonzero(-2, 2), draw.nonzero(-2, 2)] if draw.difficulty == "hard" else draw.shuffled([0, 1])
    direction = list(map(Fraction, steps))
    now, rates = class_scores(weights, biases, x), matvec(weights, direction)
    if rates[now.index(max(now))] == max(rates):  # the leader would only pull away
        direction = [-value for value in direction]
    return Journey(W=weights, b=biases, x=x, direction=direction, classes=draw_classes(draw, count))


@template("linear-classifier/tipping-point", title="When the prediction changes", draw=draw_journey, formulas=SCORES)
def tipping_point(given: Journey) -> Question:
    classes = given.classes
    now, rates = class_scores(given.W, given.b, given.x), matvec(given.W, given.direction)
    change = overtaking(now, rates)
    leader, rival, unbiased = change.leader, change.successor, matvec(given.W, given.x)
    gap, gain = now[leader] - now[rival], rates[rival] - rates[leader]
    moving = (f"{name} ${linear_text(pair, ('', 't'))}$" for name, pair in zip(classes, zip(now, rates)))
    return Question(
        f"A linear classifier computes the scores $f = Wx + b$ and predicts the class with the highest score. "
        f"The rows belong to {in_order(classes)}. The input starts at $x = {vec(given.x)}$ and moves along "
        f"$x + t d$, where $d = {vec(given.direction)}$ and $t$ grows from 0.",
        side_by_side(matrix(given.W, "W"), matrix(transpose([given.b]), "b")),
        parts=[
            Vector(
                "scores",
                "Compute the scores at $t = 0$.",
                now,
                labels=classes,
                mistakes={
                    "Left out the biases.": unbiased,
                    "Took the scores at t = 1.": [score + rate for score, rate in zip(now, rates)],
                },
            ),
            Number(
                "t",
                "At which $t$ does the prediction first change?",
                change.time,
                places=2,
                mistakes={
                    "Left out the biases.": lambda: overtaking(unbiased, rates).time,
                    "Held the leading score fixed, though it moves too.": gap / rates[rival]
                    if rates[rival] > 0
                    else None,
                    "Held the rival's score fixed, though it moves too.": -gap / rates[leader]
                    if rates[leader] < 0
                    else None,
                    "Gave the gap between the scores, without dividing by the rate at which it closes.": gap,
                    "Divided the rate by the gap.": gain / gap,
                    "Took the last class to draw level, not the first.": max(change.times.values()),
                },
                follows=Follows("scores", by=lambda own: overtaking(own, rates).time),
                within=(0, None),
                weight=2,
            ),
        ],
        solution=[
            score_lines(classes, given.W, given.b, given.x, now),
            f"So {classes[leader]} leads. Each unit of $t$ adds $Wd = {vec(rates)}$ to the scores, which become: "
            f"{', '.join(moving)}. Only a score that grows faster than the leader's can draw level with it:",
            "\n".join(
                f"- {classes[index]}: $t = ({num(now[leader])} - {factor(now[index])}) / "
                rf"({num(rates[index])} - {factor(rates[leader])}) {equals(time, 2)}$"
                for index, time in change.times.items()
            ),
            f"The prediction first changes at $t {equals(change.time, 2)}$, to {classes[rival]}.",
        ],
        answers={"label": classes[leader], "new_label": classes[rival]},
        flaws={
            "A class has no weights.": not all(map(any, given.W)),
            "Two classes have the same weights.": any(given.W.count(row) > 1 for row in given.W),
        },
    )
