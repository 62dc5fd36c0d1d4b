"""The mean cross-entropy loss of a batch."""

from fractions import Fraction
from typing import Literal, Self

from question_bank.softmax._working import FORMULAS, PLACES, log_lookups, loss_lookups, loss_mistakes
from quizgen.authoring import (
    Draw,
    ExactMatrix,
    Field,
    Follows,
    Givens,
    Number,
    Positive,
    Question,
    Real,
    Step,
    Vector,
    model_validator,
    num,
    table,
    template,
    terms,
)
from quizgen.solvers.softmax import check_probabilities, mean, softmax, surprise

MEAN = {"Mean loss of a batch": r"L = -\frac{1}{n} \sum_{i=1}^{n} \ln p_{i, y_i}"}


class Batch(Givens):
    """One row of outputs per sample. Labels count from 1."""

    outputs: ExactMatrix
    labels: list[Positive] = Field(max_length=64)
    kind: Literal["probabilities", "scores"] = "probabilities"

    @model_validator(mode="after")
    def _fits(self) -> Self:
        if not 2 <= len(self.outputs[0]) <= 26:
            raise ValueError("Each row of outputs needs 2 to 26 entries, one for each class")
        if len(self.labels) != len(self.outputs) or max(self.labels) > len(self.outputs[0]):
            raise ValueError(f"Give one label for each row of outputs, from 1 to {len(self.outputs[0])}")
        return self


def draw_batch(draw: Draw) -> Batch:
    size = draw.by_difficulty(2, 4, 3)
    labels = [draw.integer(1, 3) for _ in range(size)]
    draw.require(len(set(labels)) > 1, "All samples have the same class.")
    if draw.difficulty == "hard":
        return Batch(
            outputs=[list(map(Fraction, draw.sample(range(-1, 3), 3))) for _ in labels], labels=labels, kind="scores"
        )
    return Batch(outputs=[draw.distribution(3, draw.by_difficulty(0.1, 0.05, 0.05)) for _ in labels], labels=labels)


@template(
    "softmax/batch-loss", title="Mean loss of a batch", draw=draw_batch, formulas=FORMULAS | MEAN, calculator=True
)
def batch_loss(given: Batch, step: Step) -> Question:
    rows, true, count = given.outputs, [label - 1 for label in given.labels], len(given.outputs[0])
    results = [softmax(row, step) for row in rows] if given.kind == "scores" else []
    if not results:
        check_probabilities(rows)

    def losses(labels: list[int]) -> list[Real]:
        if results:
            return [result.loss(label) for result, label in zip(results, labels)]
        return [surprise(row[label]) for row, label in zip(rows, labels)]

    each = losses(true)
    average = mean(each, step)
    wrong = {
        "Counted the classes from 0, and so read the next column.": [(label + 1) % count for label in true],
        "Used the predicted class, not the true one.": [row.index(max(row)) for row in rows],
    }
    slips = {name: losses(labels) for name, labels in wrong.items() if results or all(map(all, rows))}
    slipped = [loss_mistakes(loss) for loss in each]
    slips |= {name: [mistakes[name] for mistakes in slipped] for name in slipped[0]}
    chances = [
        f"(e^{{{num(result.exponents[label])}}} / ({terms(result.powers, 4)}))" for result, label in zip(results, true)
    ] or [f"({num(row[label])})" for row, label in zip(rows, true)]
    return Question(
        f"A softmax classifier gives a batch these {'scores, before the softmax' if results else 'probabilities'}. "
        r"Classes are counted from 1. A sample's loss is $-\ln p_y$, where $p_y$ is the probability of its true class $y$.",
        table(
            ["Sample", *(f"Class {number}" for number in range(1, count + 1)), "True class $y$"],
            [[number, *row, label] for number, (row, label) in enumerate(zip(rows, given.labels), 1)],
        ),
        parts=[
            Vector(
                "losses",
                "Compute the loss of each sample.",
                each,
                labels=[f"sample {number}" for number in range(1, len(rows) + 1)],
                places=PLACES,
                mistakes=slips,
                within=(0, None),
                weight=2,
            ),
            Number(
                "loss",
                "Compute the mean loss of the batch.",
                average,
                places=PLACES,
                mistakes={name: mean(values) for name, values in slips.items()}
                | {"Added the losses, without dividing by their number.": sum(each)},
                follows=Follows("losses", by=mean),
                within=(0, None),
            ),
        ],
        solution=[
            "Only the probability of the true class counts" + ", and the softmax gives it" * bool(results) + ":",
            "\n".join(
                rf"- Sample {number}: $-\ln {chance} \approx {num(loss, 4)}$"
                for number, (chance, loss) in enumerate(zip(chances, each), 1)
            ),
            rf"The mean is $({terms(each, 4)}) / {len(each)} \approx {num(average, PLACES)}$.",
        ],
        flaws={"Two samples have the same loss.": len({num(loss, PLACES) for loss in each}) < len(each)},
        lookups=lambda: loss_lookups(*results) if results else log_lookups(*(cell for row in rows for cell in row)),
    )
