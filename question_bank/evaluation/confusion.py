"""Accuracy, precision, recall and F1 from a confusion matrix."""

from fractions import Fraction

from question_bank._wording import equals
from question_bank.evaluation._rates import (
    ERROR_RATE,
    GAVE_PRECISION,
    GAVE_RECALL,
    PLACES,
    PRECISION,
    RECALL,
    Mistakes,
    quotient,
    rate,
)
from quizgen.authoring import Cosmetic, Count, Draw, Field, Follows, Givens, Name, Question, Step, num, table, template
from quizgen.solvers.evaluation import f1, one_against_rest

F1 = r"F_1 = 2 \cdot \text{precision} \cdot \text{recall} / (\text{precision} + \text{recall})"
STORIES = [("Fox", "Deer", "Boar"), ("Car", "Van", "Bus"), ("Wheat", "Maize", "Rice"), ("Glass", "Paper", "Metal")]


class Confusion(Givens):
    """`matrix[true][predicted]`. `macro` also asks for the mean of the classes' recalls."""

    classes: Cosmetic[list[Name]] = Field(min_length=2, max_length=20)
    matrix: list[list[Count]]
    positive: Cosmetic[Name]
    macro: bool = False


def draw_confusion(draw: Draw) -> Confusion:
    classes = draw.sample(draw.pick(*STORIES), draw.by_difficulty(2, 3, 3))
    matrix = [[draw.integer(12, 60) if true == guess else draw.integer(1, 14) for guess in classes] for true in classes]
    return Confusion(classes=classes, matrix=matrix, positive=draw.pick(*classes), macro=draw.difficulty == "hard")


@template(
    "evaluation/confusion",
    title="Precision, recall and F1 from a confusion matrix",
    draw=draw_confusion,
    formulas={"Precision": PRECISION, "Recall": RECALL, "F1 score": F1},
)
def confusion(given: Confusion, step: Step) -> Question:
    classes, name = given.classes, given.positive
    if len(set(classes)) < len(classes) or name not in classes or len(given.matrix) != len(classes):
        raise ValueError("The classes must differ, include the positive one, and have one row of the matrix each.")
    outcomes = one_against_rest(given.matrix)
    own, right, total = outcomes[classes.index(name)], sum(each.tp for each in outcomes), sum(map(sum, given.matrix))
    precision, recall, accuracy = step(own.precision), step(own.recall), Fraction(right, total)
    score, overlap = f1(precision, recall), Fraction(own.tp, own.tp + own.fp + own.fn)
    shared = {
        "Divided by the number of all images.": Fraction(own.tp, total),
        "Divided by the row and the column together.": overlap,
        "Counted the true negatives as well.": own.accuracy,
    }
    wrong_accuracy: Mistakes = {
        ERROR_RATE: 1 - accuracy,
        "Counted the correct images of one class alone.": Fraction(own.tp, total),
        "Merged all the other classes into one.": own.accuracy,
        "Gave the recall of the best class.": lambda: max(each.recall for each in outcomes),
    }
    wrong_f1 = {
        "Took the arithmetic mean, and not the harmonic one.": (precision + recall) / 2,
        "Left out the factor 2.": score / 2,
        "Gave the product of precision and recall.": precision * recall,
        "Gave the larger of precision and recall.": max(precision, recall),
    }
    parts = [
        rate("accuracy", "What is the overall accuracy?", accuracy, wrong_accuracy),
        rate("precision", f"What is the precision for the class {name}?", precision, {GAVE_RECALL: recall, **shared}),
        rate("recall", f"What is the recall for the class {name}?", recall, {GAVE_PRECISION: precision, **shared}),
        rate(
            "f1",
            f"What is the $F_1$ score for the class {name}?",
            score,
            wrong_f1,
            Follows("precision", "recall", by=f1),
        ),
    ]
    p, r = num(precision, PLACES + 1), num(recall, PLACES + 1)
    solution = [
        f"The correct predictions lie on the diagonal, so the accuracy is ${quotient(right, total)}$.",
        f"For {name}, $TP = {own.tp}$. The rest of its column gives $FP = {own.fp}$, and the rest of its row $FN = {own.fn}$.",
        f"${PRECISION} = {quotient(own.tp, own.tp + own.fp)}$ and ${RECALL} = {quotient(own.tp, own.tp + own.fn)}$.",
        rf"$F_1$ is their harmonic mean: $2 \cdot {p} \cdot {r} / ({p} + {r}) {equals(score, PLACES)}$."
        if own.tp
        else "With no true positive, $F_1 = 0$.",
    ]
    if given.macro:
        recalls = [step(each.recall) for each in outcomes]
        mean = sum(recalls) / len(classes)
        wrong_mean: Mistakes = {
            "Weighted the classes by their sizes, which gives the accuracy.": accuracy,
            "Averaged the precisions.": lambda: sum(each.precision for each in outcomes) / len(classes),
            "Gave the recall of one class.": recall,
        }
        parts.append(
            rate(
                "macro_recall",
                "What is the macro-averaged recall, the unweighted mean over the classes?",
                mean,
                wrong_mean,
            )
        )
        fractions = " + ".join(f"{each.tp}/{each.tp + each.fn}" for each in outcomes)
        solution.append(f"The mean of the recalls is $({fractions}) / {len(classes)} {equals(mean, PLACES)}$.")
    return Question(
        "This confusion matrix counts a classifier's predictions on a test set of images.",
        table(
            ["", *(f"Predicted {each}" for each in classes)],
            [[f"True {each}", *row] for each, row in zip(classes, given.matrix)],
        ),
        parts=parts,
        solution=solution,
        final="f1",
        must_catch=[GAVE_RECALL],
        room=5,
    )
