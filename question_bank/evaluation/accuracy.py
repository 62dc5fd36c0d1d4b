"""Accuracy on the training set and on the test set, and a baseline to hold it against."""

from fractions import Fraction
from typing import Annotated

from question_bank.evaluation._rates import ERROR_RATE, numbered, quotient, rate
from quizgen.authoring import Block, Count, Draw, Field, Givens, Question, table, template
from quizgen.solvers.evaluation import commonest, matches

Labels = Annotated[list[Count], Field(min_length=1, max_length=100)]
POOLED = "Pooled the training and test images."


class Predictions(Givens):
    train_labels: Labels
    train_predictions: Labels
    test_labels: Labels
    test_predictions: Labels
    baseline: bool = False


def draw_predictions(draw: Draw) -> Predictions:
    classes = range(1, draw.by_difficulty(2, 3, 3) + 1)

    def labelled(size: int, errors: int) -> tuple[list[int], list[int]]:
        labels, missed = [draw.pick(*classes) for _ in range(size)], draw.sample(range(size), errors)
        draw.require(len(set(labels)) == len(classes), "A class is missing.")
        others = [draw.pick(*(each for each in classes if each != label)) for label in labels]
        return labels, [others[index] if index in missed else label for index, label in enumerate(labels)]

    train = labelled(draw.fixed.pick(12, 13, 14), draw.integer(1, 4))
    test = labelled(draw.fixed.pick(7, 8, 9), draw.integer(2, 4))
    return Predictions(
        train_labels=train[0],
        train_predictions=train[1],
        test_labels=test[0],
        test_predictions=test[1],
        baseline=draw.difficulty == "hard",
    )


def _shown(caption: str, labels: list[int], predictions: list[int]) -> Block:
    return table(numbered(len(labels)), [["True label", *labels], ["Prediction", *predictions]], caption=caption)


@template(
    "evaluation/accuracy",
    title="Training and test accuracy",
    draw=draw_predictions,
    formulas={"Accuracy": r"\text{accuracy} = \text{correct predictions} / \text{all predictions}"},
)
def accuracy(given: Predictions) -> Question:
    seen, unseen = len(given.train_labels), len(given.test_labels)
    train = matches(given.train_labels, given.train_predictions)
    test = matches(given.test_labels, given.test_predictions)

    def mistakes(right: int, size: int, other: Fraction) -> dict[str, Fraction]:
        return {
            ERROR_RATE: Fraction(size - right, size),
            POOLED: Fraction(train + test, seen + unseen),
            "Used the other set of images.": other,
            "Divided by the number of images in both sets.": Fraction(right, seen + unseen),
            "Overlooked one wrong prediction.": Fraction(min(right + 1, size), size),
        }

    parts = [
        rate(
            "train",
            "What is its training accuracy?",
            Fraction(train, seen),
            mistakes(train, seen, Fraction(test, unseen)),
        ),
        rate(
            "test",
            "What accuracy should be reported as the estimate for new images?",
            Fraction(test, unseen),
            mistakes(test, unseen, Fraction(train, seen)),
        ),
    ]
    solution = [
        f"Accuracy is the share of images whose two labels agree. On the training set it is ${quotient(train, seen)}$.",
        f"The model was fitted to those images, so only the test set estimates its accuracy on new ones: ${quotient(test, unseen)}$.",
    ]
    if given.baseline:
        label = commonest(given.train_labels)
        hits = given.test_labels.count(label)
        wrong = {
            "Scored the baseline on the training set.": Fraction(given.train_labels.count(label), seen),
            "Took the most frequent label from the test set.": Fraction(
                max(map(given.test_labels.count, given.test_labels)), unseen
            ),
            "Assumed that the classes are equally frequent.": Fraction(
                1, len({*given.train_labels, *given.test_labels})
            ),
            ERROR_RATE: Fraction(unseen - hits, unseen),
        }
        prompt = (
            "A baseline always predicts the most frequent true label of the training set. What is its test accuracy?"
        )
        parts.append(rate("baseline", prompt, Fraction(hits, unseen), wrong))
        solution.append(
            f"The most frequent training label is {label}. Predicting it for every test image scores ${quotient(hits, unseen)}$."
        )
    return Question(
        "A classifier is fitted to a training set, and then run on that set and on a separate test set.",
        _shown("Training set", given.train_labels, given.train_predictions),
        _shown("Test set", given.test_labels, given.test_predictions),
        parts=parts,
        solution=solution,
        final="test",
        must_catch=[POOLED],
        room=2,
    )
