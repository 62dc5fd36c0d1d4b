"""How the prediction for one query changes with K."""

from question_bank._rows import Features, row_text
from question_bank._samples import Points, check_samples, classes_of, draw_classes, names, sample_table
from question_bank._wording import listed
from question_bank.knn._neighbours import FARTHEST, FORMULAS, draw_around, picture
from quizgen.authoring import (
    Cosmetic,
    Draw,
    Field,
    Follows,
    Givens,
    Matching,
    Name,
    Positive,
    Question,
    Vector,
    table,
    template,
)
from quizgen.solvers.knn import ranking, separations, vote


class Trial(Givens):
    points: Points
    labels: Cosmetic[list[Name]]
    query: Features
    ks: list[Positive] = Field(min_length=2, max_length=13)


def draw_trial(draw: Draw) -> Trial:
    sizes, ks = draw.by_difficulty(easy=((4, 3), [1, 3, 5]), medium=((4, 3), [1, 3, 5]), hard=((4, 3, 1), [1, 3, 5, 8]))
    points, query = draw_around(draw, sum(sizes), *((1, 30) if draw.difficulty == "easy" else (2, 9)))
    labels = draw.shuffled(name for name, size in zip(draw_classes(draw, len(sizes)), sizes) for _ in range(size))
    return Trial(points=sorted(points), labels=labels, query=query, ks=ks)


@template("knn/effect-of-k", title="The effect of K on a prediction", draw=draw_trial, formulas=FORMULAS)
def effect_of_k(given: Trial) -> Question:
    points, labels, query, ks = given.points, given.labels, given.query, given.ks
    check_samples(points, labels)
    if len(set(ks)) < len(ks):
        raise ValueError("A value of K is listed twice.")
    classes, line = classes_of(labels), len(query) == 1
    totals = separations(points, query, "manhattan" if line else "euclidean")
    votes, order = [vote(totals, labels, k) for k in ks], ranking(totals)
    ranked, stems = [labels[index] for index in order], [f"$K = {k}$" for k in ks]
    counted, predictions = classes[0], [each.label for each in votes]
    follows = Follows("votes", by=lambda own: [classes[2 * count < k] for count, k in zip(own, ks)])
    return Question(
        f"A k-NN classifier with the Euclidean distance stores these points. The query is $Q = {row_text(query)}$. "
        f"Compare {listed(stems)}.",
        *sample_table(points, labels, *picture(points, labels, query)),
        parts=[
            Vector(
                "votes",
                f"For each $K$, how many of the $K$ nearest points belong to the class {counted}?",
                [each.counts[counted] for each in votes],
                labels=stems,
                within=(0, max(ks)),
                mistakes={
                    "Counted the votes against the class.": [k - ranked[:k].count(counted) for k in ks],
                    FARTHEST: [ranked[::-1][:k].count(counted) for k in ks],
                    "Took the first points of the table.": [labels[:k].count(counted) for k in ks],
                },
            ),
            Matching(
                "predictions",
                "Which class is predicted for $Q$ with each $K$? A class may be used more than once.",
                predictions,
                stems=stems,
                options=classes,
                ordered=True,
                mistakes={
                    "Took the class of the last neighbour, and not the majority.": [ranked[k - 1] for k in ks],
                    "Took the class of the nearest point for every K.": [ranked[0]] * len(ks),
                },
                follows=follows if len(classes) == 2 else None,
                weight=2,
            ),
        ],
        solution=[
            "Rank the points once, from the nearest."
            + " Squared distances give the same order, with no roots." * (not line),
            table(
                ["Point", *names(order)],
                [["$d$" if line else "$d^2$", *(totals[i] for i in order)], ["Class", *ranked]],
            ),
            "Then count the classes among the first $K$.",
            table(
                ["$K$", *classes, "Prediction"],
                [[k, *(each.counts[name] for name in classes), each.label] for k, each in zip(ks, votes)],
            ),
            "A small $K$ follows single points. As $K$ grows, the vote drifts towards the largest class.",
        ],
        flaws={"K makes no difference.": len(set(predictions)) == 1},
    )
