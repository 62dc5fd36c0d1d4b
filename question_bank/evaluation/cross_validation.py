"""Choosing a setting by cross-validation."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from statistics import median

from question_bank._wording import equals
from question_bank.evaluation._rates import ERROR_RATE, PLACES
from quizgen.authoring import (
    AnyPart,
    Choice,
    Count,
    Draw,
    Field,
    Follows,
    Givens,
    Number,
    Positive,
    Question,
    Real,
    Vector,
    table,
    template,
    terms,
)
from quizgen.solvers.evaluation import best_setting, cross_validate


class Folds(Givens):
    """`correct[setting][fold]` counts right predictions. `test` of the `samples` are set aside first."""

    samples: Positive
    correct: list[list[Count]] = Field(min_length=2, max_length=26)
    test: Count = 0


def draw_folds(draw: Draw) -> Folds:
    folds, size = draw.by_difficulty(3, draw.fixed.pick(4, 5), 5), draw.pick(20, 25, 30, 40, 50, 60, 80, 100)
    correct = [
        [draw.integer(size * 6 // 10, size - 1) for _ in range(folds)] for _ in range(draw.by_difficulty(2, 3, 3))
    ]
    test = 10 * draw.integer(size // 10, size // 5) if draw.difficulty == "hard" else 0
    return Folds(samples=folds * size + test, correct=correct, test=test)


@template("evaluation/cross-validation", title="Choosing a setting by cross-validation", draw=draw_folds)
def cross_validation(given: Folds) -> Question:
    pool, correct = given.samples - given.test, given.correct
    found = cross_validate(pool, correct)
    folds = len(correct[0])
    size = found.fold_size
    names = [f"Setting {number}" for number in range(1, len(correct) + 1)]

    def best(means: Sequence[Real]) -> str:
        return names[best_setting(means)]

    wrong: dict[str, list[Real]] = {
        "Took the best fold, and not the mean.": [Fraction(max(row), size) for row in correct],
        "Took the last fold alone.": [Fraction(row[-1], size) for row in correct],
        "Took the median of the folds.": [median(Fraction(count, size) for count in row) for row in correct],
        "Divided by all the images, including the test set.": [Fraction(sum(row), given.samples) for row in correct],
        ERROR_RATE: [1 - mean for mean in found.means],
    }
    parts: list[AnyPart] = [
        Number(
            "train_size",
            "On how many images is the classifier trained in one round?",
            found.train_size,
            mistakes={
                "Gave the size of the validation fold.": size,
                "Trained on the validation fold too.": pool,
                "Held out two folds.": pool - 2 * size or None,
                "Trained on the test images too.": found.train_size + given.test,
            },
        ),
        Vector(
            "means",
            "Give each setting's mean validation accuracy.",
            found.means,
            labels=names,
            places=PLACES,
            proportion=True,
            mistakes=wrong,
            weight=2,
        ),
        Choice(
            "best",
            f"Which setting has the {'higher' if len(names) == 2 else 'highest'} mean validation accuracy?",
            best(found.means),
            options=names,
            ordered=True,
            mistakes={diagnosis: partial(best, means) for diagnosis, means in wrong.items()},
            follows=Follows("means", by=best),
        ),
    ]
    aside = f", of which {given.test} are set aside for the final test. The rest are" if given.test else ". They are"
    return Question(
        f"A data set has {given.samples} images{aside} split into {folds} equal folds for cross-validation. "
        "In each round, one fold is held out and a classifier is trained on the others. "
        f"This is done for {len(names)} settings of a hyperparameter. The table counts the correct predictions on the held-out fold.",
        table(
            ["", *(f"Fold {number}" for number in range(1, folds + 1))],
            [[name, *row] for name, row in zip(names, correct)],
        ),
        parts=parts,
        solution=[
            f"Each fold has ${pool} / {folds} = {size}$ images. "
            f"A round holds one fold out, and trains on the other ${pool} - {size} = {found.train_size}$ images.",
            "The folds are equal, so the mean of their accuracies is the total correct over all their images.",
            "\n".join(
                f"- {name}: $({terms(row)}) / {pool} {equals(mean, PLACES)}$"
                for name, row, mean in zip(names, correct, found.means)
            ),
            f"{best(found.means)} has the highest mean.",
        ],
        room=4,
    )
