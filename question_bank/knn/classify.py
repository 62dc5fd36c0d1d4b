"""Distances, ranking and vote."""

from question_bank._rows import Features, row_text
from question_bank._samples import (
    Points,
    check_samples,
    classes_of,
    distance_working,
    draw_classes,
    draw_regions,
    names,
    sample_table,
)
from question_bank._wording import listed
from question_bank.knn._neighbours import (
    FARTHEST,
    FORMULAS,
    METRICS,
    distance_mistakes,
    distances_of,
    draw_around,
    label_mistakes,
    picture,
    root_lookups,
    verdict,
)
from quizgen.authoring import (
    Choice,
    Cosmetic,
    Draw,
    Follows,
    Givens,
    Name,
    Order,
    Positive,
    Question,
    Vector,
    num,
    table,
    template,
)
from quizgen.solvers.knn import Metric, ranking, separations, vote
from quizgen.solvers.tallies import majority


class Neighbourhood(Givens):
    points: Points
    labels: Cosmetic[list[Name]]
    query: Features
    k: Positive
    metric: Metric = "euclidean"
    squared: bool = False


def draw_neighbourhood(draw: Draw) -> Neighbourhood:
    count, features, classes, k = draw.by_difficulty(easy=(5, 2, 2, 3), medium=(6, 2, 3, 3), hard=(7, 3, 3, 5))
    points, query = draw_around(draw, count, features)
    labels = draw_regions(draw, points, draw_classes(draw, classes))
    return Neighbourhood(points=points, labels=labels, query=query, k=k, squared=not draw.calculator)


@template(
    "knn/classify", title="Classify a point with k-NN", draw=draw_neighbourhood, formulas=FORMULAS, calculator=True
)
def classify(given: Neighbourhood) -> Question:
    points, labels, query, k, metric = given.points, given.labels, given.query, given.k, given.metric
    check_samples(points, labels)
    totals = separations(points, query, metric)
    result, order, called = vote(totals, labels, k), ranking(totals), names(len(points))
    distances = distances_of(totals, metric, given.squared)
    euclidean = metric == "euclidean"
    rooted = euclidean and not given.squared
    ties = " Where distances are equal, the lower number comes first." * (len(set(totals)) < len(totals))
    rows = [
        [
            called[i],
            f"${distance_working(points[i], query, metric)} = {num(totals[i])}$",
            *[num(distances[i], 2)] * rooted,
            str(order.index(i) + 1),
            labels[i],
        ]
        for i in range(len(points))
    ]
    return Question(
        f"A k-NN classifier stores these training points. It uses $K = {k}$ neighbour{'s' * (k > 1)} and the {METRICS[metric]}. "
        f"The query is $Q = {row_text(query)}$.",
        *sample_table(points, labels, *picture(points, labels, query)),
        parts=[
            Vector(
                "distances",
                f"Give the {'squared ' * (euclidean and given.squared)}distance from $Q$ to each point.",
                distances,
                labels=called,
                places=2 if rooted else None,
                mistakes=distance_mistakes(points, query, metric, given.squared),
                weight=2,
            ),
            Order(
                "nearest",
                f"List the $K$ nearest points, starting with the nearest.{ties}",
                names(result.nearest),
                items=called,
                mistakes={
                    FARTHEST: names(order[::-1][:k]),
                    "Ranked by the Manhattan distance.": names(ranking(separations(points, query, "manhattan"))[:k]),
                    "Ranked by the first feature alone.": names(ranking([abs(p[0] - query[0]) for p in points])[:k]),
                },
                follows=Follows("distances", by=lambda own: names(ranking(own)[:k])),
            ),
            Choice(
                "label",
                "Which class does the classifier predict for $Q$?",
                result.label,
                options=classes_of(labels),
                ordered=True,
                mistakes=label_mistakes(totals, labels, k),
                follows=Follows("nearest", by=lambda own: majority(labels[called.index(name)] for name in own)),
            ),
        ],
        solution=[
            "Subtract $Q$ from each point, feature by feature."
            + " The sum of the squared differences is $d^2$, which ranks the points as $d$ does." * euclidean,
            table(["Point", "$d^2$" if euclidean else "$d$", *["$d$"] * rooted, "Rank", "Class"], rows),
            f"With $K = {k}$, the vote is taken among {listed(names(result.nearest))}. {verdict(result)}",
            *picture(points, labels, query, result.nearest),
        ],
        lookups=lambda: root_lookups(totals, distances),
    )
