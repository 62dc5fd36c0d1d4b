"""The decision boundary of a linear classifier in the plane."""

from fractions import Fraction
from typing import Self

from question_bank._scores import SCORES, Classes, check_classes, draw_classes
from question_bank._wording import linear_text
from question_bank.linear_classifier._regions import regions
from quizgen.authoring import (
    AnyPart,
    Block,
    Choice,
    Cosmetic,
    Draw,
    ExactMatrix,
    ExactVector,
    Givens,
    Question,
    Vector,
    model_validator,
    num,
    template,
    vec,
)
from quizgen.solvers.algebra import dot
from quizgen.solvers.linear import Line, boundary, crossing

SYMBOLS = ("x_1", "x_2", "")


class Plane(Givens):
    """One row of W per class, or for two classes a single row, whose score is positive for the first."""

    W: ExactMatrix
    b: ExactVector
    classes: Cosmetic[Classes]

    @model_validator(mode="after")
    def _fits(self) -> Self:
        if len(self.W[0]) != 2 or len(self.W) > 3 or len(self.b) != len(self.W):
            raise ValueError("W must have 2 columns and 1 to 3 rows, and b one entry for each row")
        check_classes(self.classes, max(2, len(self.W)), "scores")
        return self


def draw_plane(draw: Draw) -> Plane:
    normal = [Fraction(draw.nonzero(-5, 5)), Fraction(draw.pick(-4, -2, -1, 1, 2, 4))]
    point = [Fraction(draw.nonzero(-3, 3)) for _ in range(2)]
    others = draw.matrix(draw.by_difficulty(0, 1, 2), 2, -3, 3)
    weights = [[a + b for a, b in zip(normal, others[0])], *others] if others else [normal]
    level = draw.integer(-3, 3) if others else 0
    # Every score is `level` at the point, so all boundaries pass through it.
    biases = [level - dot(row, point) for row in weights]
    return Plane(W=weights, b=biases, classes=draw_classes(draw, max(2, len(weights))))


@template("linear-classifier/boundary", title="The decision boundary", draw=draw_plane, formulas=SCORES)
def decision_boundary(given: Plane) -> Question:
    classes, line = given.classes, boundary(given.W, given.b)
    scores = [linear_text([*row, bias], SYMBOLS) for row, bias in zip(given.W, given.b)]
    if len(scores) == 1:
        text = f"the score $f = {scores[0]}$. It predicts {classes[0]} where $f > 0$, and {classes[1]} elsewhere."
    else:
        listed = "\n".join(f"- {name}: $f_{n} = {score}$" for n, (name, score) in enumerate(zip(classes, scores), 1))
        text = f"these scores, and predicts the class with the highest score.\n\n{listed}"
    form, side = ("x_2 = m x_1 + c", "above") if line.w2 else ("x_1 = c", "to the right of")
    solved = f"x_2 = {linear_text(line.explicit, ('x_1', ''))}" if line.w2 else f"x_1 = {num(line.explicit[0])}"
    difference = "f" if len(scores) == 1 else "f_1 - f_2"
    parts: list[AnyPart] = [
        Vector(
            "line",
            f"The boundary between {classes[0]} and {classes[1]} lies on the line ${form}$. Find "
            + ("$m$ and $c$." if line.w2 else "$c$."),
            line.explicit,
            labels=["$m$", "$c$"] if line.w2 else ["$c$"],
            mistakes={
                "Kept the signs when moving terms across the equals sign.": [-value for value in line.explicit],
                "Solved for the wrong coordinate.": Line(line.w2, line.w1, line.b).explicit,
                "Got the sign of the bias wrong.": Line(line.w1, line.w2, -line.b).explicit,
                "Set the first score to 0, not equal to the second.": lambda: boundary(given.W[:1], given.b).explicit,
            },
            weight=2,
        )
    ]
    solution: list[Block] = [f"On the boundary, ${difference} = {_equation(line)}$. So ${solved}$."]
    if len(classes) == 2:
        winner, loser = classes[line.winner_beyond], classes[1 - line.winner_beyond]
        mistakes = {"Misread which side of the boundary has the positive sign.": loser}
        prompt = f"Which class is predicted {side} the boundary?"
        parts.append(Choice("beyond", prompt, winner, options=classes, ordered=True, mistakes=mistakes))
        solution.append(
            f"The coefficient of ${'x_2' if line.w2 else 'x_1'}$ in ${difference}$ is ${num(line.w2 or line.w1)}$, so "
            f"${difference} {'><'[line.winner_beyond]} 0$ {side} the line. There the prediction is **{winner}**."
        )
        solution += regions(classes, [line], [0, line.explicit[1]] if line.w2 else [line.explicit[0], 0])
    else:
        lines = [line, boundary(given.W, given.b, 1, 2), boundary(given.W, given.b, 2, 0)]
        corner = crossing(line, lines[1])
        slips = {"Got the sign of the biases wrong.": [-c for c in corner], "Swapped the coordinates.": corner[::-1]}
        prompt = "At which point do the regions of all three classes meet?"
        parts.append(Vector("corner", prompt, corner, labels=["$x_1$", "$x_2$"], mistakes=slips, weight=2))
        solution.append(
            f"Where all three regions meet, also $f_2 - f_3 = {_equation(lines[1])}$. "
            f"Putting in ${solved}$ gives ${_substituted(lines[1], line)}$, and so $(x_1, x_2) = {vec(corner)}$."
        )
        solution += regions(classes, lines, corner)
    return Question(
        f"For a point $(x_1, x_2)$, with $x_2$ on the upward axis, a linear classifier computes {text}",
        parts=parts,
        solution=solution,
        final="line" if len(classes) == 2 else "corner",
        flaws={"The line passes through the origin.": not line.b, "A score is constant.": not all(map(any, given.W))},
        room=4,
    )


def _substituted(line: Line, solved: Line) -> str:
    """The equation of `line` in one unknown, once the other is taken from `solved`."""
    if not solved.w2:
        return _equation(Line(Fraction(0), line.w2, line.b + line.w1 * solved.explicit[0]))
    slope, intercept = solved.explicit
    return _equation(Line(line.w1 + line.w2 * slope, Fraction(0), line.b + line.w2 * intercept))


def _equation(line: Line) -> str:
    return f"{linear_text([line.w1, line.w2, line.b], SYMBOLS)} = 0"
