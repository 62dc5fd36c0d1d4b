"""The gradient of the cross-entropy loss, by the scores and by the weights."""

from typing import Self

from question_bank._rows import Features
from question_bank._scores import Classes, check_classes, draw_classes
from quizgen.authoring import (
    AnyPart,
    Block,
    Cosmetic,
    Draw,
    Follows,
    Givens,
    Grid,
    Name,
    PositiveExact,
    Probability,
    Question,
    Real,
    Vector,
    matrix,
    model_validator,
    num,
    table,
    template,
    vec,
)
from quizgen.solvers.softmax import score_gradient, weight_gradient

FORMULAS = {
    "Gradient of the cross-entropy loss": r"\partial L / \partial s_y = p_y - 1, \quad \partial L / \partial s_k = p_k \; (k \ne y)"
}


class Prediction(Givens):
    """With `x`, the gradient by W is asked too, and with a `learning_rate` the change of W in one step."""

    probabilities: list[Probability]
    classes: Cosmetic[Classes]
    label: Cosmetic[Name]
    x: Features | None = None
    learning_rate: PositiveExact | None = None

    @model_validator(mode="after")
    def _fits(self) -> Self:
        check_classes(self.classes, len(self.probabilities), "probabilities", self.label)
        if sum(self.probabilities) != 1:
            raise ValueError("The probabilities must sum to 1")
        if self.learning_rate and not self.x:
            raise ValueError("A step of gradient descent needs the input x")
        return self


def draw_prediction(draw: Draw) -> Prediction:
    classes = draw_classes(draw, draw.by_difficulty(4, 3, 3))
    x = draw.sample(draw.vector(1, -4, -1) + draw.vector(1, 2, 5), 2)
    return Prediction(
        probabilities=draw.distribution(len(classes), 0.05),
        classes=classes,
        label=draw.pick(*classes),
        x=None if draw.difficulty == "easy" else x,
        learning_rate=draw.decimal(0.1, 0.5) if draw.difficulty == "hard" else None,
    )


@template("softmax/gradient", title="Gradient of the cross-entropy loss", draw=draw_prediction, formulas=FORMULAS)
def gradient(given: Prediction) -> Question:
    p, classes, x, rate = given.probabilities, given.classes, given.x, given.learning_rate
    true = classes.index(given.label)
    slopes = score_gradient(p, true)
    slips: dict[str, list[Real]] = {
        "Got the sign wrong: the gradient is the probability minus the target.": [-slope for slope in slopes],
        "Did not subtract 1 for the true class.": list(p),
        "Subtracted 1 for every class.": [value - 1 for value in p],
        "Gave the wrong classes no gradient.": [slope * (index == true) for index, slope in enumerate(slopes)],
        "Used the predicted class, not the true one.": score_gradient(p, p.index(max(p))),
    }
    prompt = r"Compute $\partial L / \partial s_k$ for the score $s_k$ of each class."
    parts: list[AnyPart] = [Vector("score_gradient", prompt, slopes, labels=classes, mistakes=slips, weight=2)]
    solution: list[Block] = [
        r"From $L = -s_y + \ln \sum_j e^{s_j}$, the derivative by $s_k$ is $p_k$ for a wrong class and $p_k - 1$ for the "
        rf"true one. For {given.label} that is ${num(p[true])} - 1 = {num(slopes[true])}$, so $\partial L / \partial s = {vec(slopes)}$."
    ]
    if x:
        scale = -rate if rate else 1

        def asked(by_score: list[Real], times: Real = scale) -> list[list[Real]]:
            return weight_gradient([times * slope for slope in by_score], x)

        parts.append(
            Grid(
                "change" if rate else "weight_gradient",
                f"One step of gradient descent on this sample has learning rate ${num(rate)}$. What is added to each entry of $W$?"
                if rate
                else r"Compute $\partial L / \partial W$.",
                asked(slopes),
                row_labels=classes,
                column_labels=[f"$x_{{{number}}}$" for number in range(1, len(x) + 1)],
                mistakes={name: asked(wrong) for name, wrong in slips.items()}
                | {"Left out the learning rate.": asked(slopes, -1 if rate else 1)},
                follows=Follows("score_gradient", by=asked),
                weight=2,
            )
        )
        solution += [
            r"Since $s_k = \sum_i W_{ki} x_i + b_k$, row $k$ of the gradient is $\partial L / \partial s_k$ times $x$:",
            matrix(asked(slopes, 1), r"\partial L / \partial W"),
        ]
        if rate:
            solution += [
                f"The step goes against the gradient, so it adds ${num(-rate)}$ times this:",
                matrix(asked(slopes), r"\Delta W"),
            ]
    return Question(
        (
            f"A classifier computes the scores $s = Wx + b$ for $x = {vec(x)}$, with one row of $W$ per class. "
            if x
            else "A classifier computes scores $s$. "
        )
        + rf"The softmax turns the scores into these probabilities. The true class $y$ is {given.label}, and the loss is $L = -\ln p_y$.",
        table(["Class", *classes], [["Probability $p$", *p]]),
        parts=parts,
        solution=solution,
        room=4,
    )
