"""The scores of a linear classifier, and the class that it predicts."""

from fractions import Fraction
from typing import Self

from question_bank._rows import Features
from question_bank._scores import SCORES, Classes, check_classes, draw_classes, in_order, score_lines
from quizgen.authoring import (
    Choice,
    Cosmetic,
    Draw,
    ExactMatrix,
    ExactVector,
    Follows,
    Givens,
    Positive,
    Question,
    Vector,
    matrix,
    model_validator,
    num,
    side_by_side,
    template,
    vec,
)
from quizgen.solvers.algebra import matvec, transpose
from quizgen.solvers.linear import class_scores
from quizgen.solvers.tallies import highest

NO_BIAS = "Left out the biases."


class Classifier(Givens):
    """With `image_width`, x is printed as an image with rows of that length, for the student to flatten."""

    W: ExactMatrix
    b: ExactVector
    x: Features
    classes: Cosmetic[Classes]
    image_width: Positive | None = None

    @model_validator(mode="after")
    def _fits(self) -> Self:
        check_classes(self.classes, len(self.W), "rows of W")
        if len(self.x) % (self.image_width or 1):
            raise ValueError(f"The {len(self.x)} entries of x do not fill rows of {self.image_width} pixels")
        return self


def draw_classifier(draw: Draw) -> Classifier:
    length, hard = draw.by_difficulty(2, 3, 4), draw.difficulty == "hard"
    x = draw.sample(range(1, 9), 4) if hard else [draw.nonzero(draw.by_difficulty(1, -3, 0), 4) for _ in range(length)]
    return Classifier(
        W=draw.matrix(3, length, -2, 2, 0.5) if hard else draw.matrix(3, length, -3, 3),
        b=draw.vector(3, -4, 4),
        x=list(map(Fraction, x)),
        classes=draw_classes(draw, 3),
        image_width=2 if hard else None,
    )


@template(
    "linear-classifier/scores", title="Class scores and the predicted label", draw=draw_classifier, formulas=SCORES
)
def scores(given: Classifier) -> Question:
    weights, biases, x, classes, width = given.W, given.b, given.x, given.classes, given.image_width
    result = class_scores(weights, biases, x)
    unbiased, label = matvec(weights, x), classes[highest(result)]
    image = [x[start : start + (width or 1)] for start in range(0, len(x), width or 1)]
    by_columns = [pixel for column in transpose(image) for pixel in column]
    return Question(
        f"A linear classifier computes the scores $f = Wx + b$. The rows of $W$ and $b$ belong to the classes "
        f"{in_order(classes)}." + " The vector $x$ is the image, flattened row by row." * bool(width),
        side_by_side(
            matrix(weights, "W"),
            matrix(transpose([biases]), "b"),
            matrix(image, caption="Image", pixels=True) if width else matrix(image, "x"),
        ),
        parts=[
            Vector(
                "scores",
                "Compute the score of each class.",
                result,
                labels=classes,
                mistakes={
                    NO_BIAS: unbiased,
                    "Subtracted the biases.": class_scores(weights, [-bias for bias in biases], x),
                    "Used a column of W for each class, not a row.": lambda: class_scores(
                        transpose(weights), biases, x
                    ),
                    "Flattened the image column by column.": class_scores(weights, biases, by_columns),
                },
                weight=3,
            ),
            Choice(
                "label",
                "Which class is predicted?",
                label,
                options=classes,
                ordered=True,
                mistakes={
                    NO_BIAS: lambda: classes[highest(unbiased)],
                    "Took the lowest score, as if it were a loss.": lambda: classes[
                        highest([-score for score in result])
                    ],
                },
                follows=Follows("scores", by=lambda own: classes[highest(own)]),
            ),
        ],
        solution=[
            f"Row by row, $x = {vec(x)}$. " * bool(width)
            + "A class's score is its row of $W$ times $x$, plus its bias:",
            score_lines(classes, weights, biases, x, result),
            f"The highest score is ${num(max(result))}$, so the prediction is **{label}**.",
        ],
        must_catch=[NO_BIAS],
        flaws={"A class has no weights.": not all(map(any, weights)), "A score is exactly 0.": not all(result)},
    )
