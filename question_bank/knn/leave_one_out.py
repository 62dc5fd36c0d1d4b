"""Judging a choice of K on the training set, one held-out point at a time."""

from fractions import Fraction

from question_bank._samples import (
    Points,
    check_samples,
    draw_classes,
    draw_regions,
    exactly,
    mark_points,
    names,
    sample_table,
    scatter,
)
from question_bank._wording import equals
from question_bank.knn._neighbours import METRICS
from quizgen.authoring import (
    Choices,
    Cosmetic,
    Draw,
    Follows,
    Givens,
    Name,
    Number,
    Positive,
    Question,
    table,
    template,
)
from quizgen.solvers import knn


class TrainingSet(Givens):
    points: Points
    labels: Cosmetic[list[Name]]
    k: Positive = 1
    metric: knn.Metric = "euclidean"


def draw_training_set(draw: Draw) -> TrainingSet:
    if draw.difficulty == "hard":
        points, noise = [divmod(cell, 10) for cell in draw.sample(range(100), 6)], 3
    else:
        points, noise = [(x,) for x in sorted(draw.sample(range(1, 50), draw.by_difficulty(6, 7, 7)))], 14  # type: ignore[misc]
    return TrainingSet(
        points=exactly(points),
        labels=draw_regions(draw, points, draw_classes(draw, 2), noise),
        k=draw.by_difficulty(1, 3, 3),
        metric="manhattan" if draw.difficulty == "hard" else "euclidean",
    )


@template("knn/leave-one-out", title="Leave-one-out accuracy of k-NN", draw=draw_training_set)
def leave_one_out(given: TrainingSet) -> Question:
    points, labels, k, count = given.points, given.labels, given.k, len(given.points)
    check_samples(points, labels)
    votes, called = knn.leave_one_out(points, labels, k, given.metric), names(count)

    def errors(results: list[knn.Vote]) -> list[str]:
        return [name for name, label, result in zip(called, labels, results) if result.label != label]

    def with_itself() -> list[str]:
        return errors([knn.vote(knn.separations(points, point, given.metric), labels, k) for point in points])

    def accuracy(wrong: list[str]) -> Fraction:
        return 1 - Fraction(len(set(wrong) & set(called)), count)

    wrong = errors(votes)
    right = count - len(wrong)
    figures = []
    if plot := scatter(points, labels):
        mark_points(plot, points, labels)
        figures.append(plot.figure("The training points."))
    return Question(
        f"A k-NN classifier with $K = {k}$ and the {METRICS[given.metric]} is tested by leave-one-out: "
        "each point in turn is taken out and classified by the others.",
        *sample_table(points, labels, *figures),
        parts=[
            Choices(
                "wrong",
                "Which points are misclassified?",
                wrong or ["No point"],
                options=called + ["No point"] * (not wrong),
                ordered=True,
                mistakes={
                    "Let each point vote on itself.": with_itself,
                    "Used the nearest point alone.": lambda: errors(knn.leave_one_out(points, labels, 1, given.metric)),
                    "Chose the points that are classified correctly.": [name for name in called if name not in wrong],
                },
                weight=2 + (k > 1) + (len(points[0]) > 1),
            ),
            Number(
                "accuracy",
                "What is the leave-one-out accuracy, from 0 to 1?",
                accuracy(wrong),
                places=2,
                proportion=True,
                mistakes={
                    "Let each point vote on itself.": lambda: accuracy(with_itself()),
                    "Gave the error rate.": 1 - accuracy(wrong),
                    "Divided by the number of points that remain.": Fraction(right, count - 1),
                    "Divided the errors by the number of points that remain.": 1 - Fraction(len(wrong), count - 1),
                },
                follows=Follows("wrong", by=accuracy),
            ),
        ],
        solution=[
            "A point may not vote on itself: at distance 0 it would be its own nearest neighbour.",
            table(
                ["Point", "Nearest", "Prediction", "True class", "Result"],
                [
                    [name, ", ".join(names(each.nearest)), each.label, label, "**wrong**" if name in wrong else "right"]
                    for name, each, label in zip(called, votes, labels)
                ],
            ),
            f"The accuracy is ${right} / {count} {equals(accuracy(wrong), 2)}$.",
        ],
        answers={"wrong": wrong},
        flaws={"Every point is right, or hardly any.": not wrong or right < 2},
        room=9 if len(points[0]) > 1 else 6,
    )
