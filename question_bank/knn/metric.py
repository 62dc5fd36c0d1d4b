"""The nearest neighbour depends on the metric."""

from question_bank._rows import Features, row_text
from question_bank._samples import Points, distance_working, exactly, names
from question_bank._wording import listed
from question_bank.knn._neighbours import FARTHEST, FORMULAS, METRICS, distance_mistakes
from quizgen.authoring import Draw, Field, Follows, Givens, Matching, Question, Real, Vector, num, table, template
from quizgen.solvers.knn import Metric, ranking, separations
from quizgen.solvers.tallies import lowest


class Rivals(Givens):
    points: Points
    query: Features
    metrics: list[Metric] = Field(["euclidean", "manhattan"], min_length=2, max_length=3)


def draw_rivals(draw: Draw) -> Rivals:
    features = draw.by_difficulty(2, 3, 3)
    query, reach = [draw.integer(11, 16) for _ in range(features)], draw.integer(5, 8)
    # One large difference suits the Manhattan distance, and several small ones suit the others.
    slight = draw.integer(0, 1)
    lopsided = [reach - slight, slight, 0][:features]
    even = [(reach + 1 + j) // features for j in range(features)]
    third = [draw.integer(1, reach - 2) for _ in range(features)]
    offsets = draw.shuffled([lopsided, even, third])
    points = [[x + draw.pick(-1, 1) * gap for x, gap in zip(query, draw.shuffled(each))] for each in offsets]
    metrics: list[Metric] = ["euclidean", "manhattan", "chebyshev"]
    return Rivals(points=exactly(points), query=exactly([query])[0], metrics=metrics[: draw.by_difficulty(2, 2, 3)])


@template("knn/metric", title="The effect of the metric", draw=draw_rivals, formulas=FORMULAS)
def metric(given: Rivals) -> Question:
    points, query, called = given.points, given.query, names(len(given.points))
    if len(set(given.metrics)) < len(given.metrics):
        raise ValueError("A metric is listed twice.")
    totals = {each: separations(points, query, each) for each in given.metrics}
    titles = {each: "squared Euclidean" if each == "euclidean" else each.title() for each in totals}

    def nearest(*lists: list[Real]) -> list[str]:
        return [lowest(dict(zip(called, each)), "The nearest place") for each in lists]

    winners = nearest(*totals.values())
    return Question(
        f"The training points are {listed([f'{name} at ${row_text(point)}$' for name, point in zip(called, points)])}. "
        f"The query is $Q = {row_text(query)}$. Compare {listed([f'the {METRICS[each]}' for each in totals])}.",
        parts=[
            *(
                Vector(
                    each,
                    f"Give the {titles[each]} distance from $Q$ to each point.",
                    totals[each],
                    labels=called,
                    mistakes=distance_mistakes(points, query, each, squared=True),
                )
                for each in totals
            ),
            Matching(
                "nearest",
                "Which point is the nearest neighbour of $Q$ under each metric? A point may be used more than once.",
                winners,
                stems=[each.title() for each in totals],
                options=called,
                ordered=True,
                mistakes={
                    "Assumed that the metrics agree.": winners[:1] * len(totals),
                    "Exchanged the metrics.": winners[::-1],
                    FARTHEST: [called[ranking(each)[-1]] for each in totals.values()],
                },
                follows=Follows(*totals, by=nearest),
            ),
        ],
        solution=[
            "Start from the absolute differences between each point and $Q$.",
            table(
                ["Point", *(title[0].upper() + title[1:] for title in titles.values())],
                [
                    *(
                        [name, *(f"${distance_working(points[i], query, m)} = {num(totals[m][i])}$" for m in totals)]
                        for i, name in enumerate(called)
                    ),
                    ["Nearest", *(f"**{name}**" for name in winners)],
                ],
            ),
            "Squaring makes one large difference cost more than several small ones. The Manhattan distance counts only their total.",
        ],
        flaws={"The metrics agree.": len(set(winners)) == 1},
    )
