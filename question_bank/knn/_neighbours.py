"""What the k-NN templates share: metrics in words, draws without ties, and the usual mistakes."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from question_bank._samples import exactly, mark_points, scatter
from question_bank._wording import listed
from quizgen.authoring import Block, Draw, Real, num, plural
from quizgen.solvers.algebra import root
from quizgen.solvers.knn import Metric, Point, Vote, gaps, separation, separations, vote
from quizgen.solvers.tallies import majority

FORMULAS = {
    "Euclidean distance": r"d(p, q) = \sqrt{\sum_j (p_j - q_j)^2}",
    "Manhattan distance": r"d(p, q) = \sum_j |p_j - q_j|",
}
METRICS: dict[Metric, str] = {
    "euclidean": "Euclidean distance",
    "manhattan": "Manhattan distance (the sum of the absolute differences)",
    "chebyshev": "Chebyshev distance (the largest absolute difference)",
}
NEAREST_ONLY = "Took the class of the nearest point alone."
FARTHEST = "Ranked from the largest distance."


def draw_around(draw: Draw, count: int, features: int, high: int = 9) -> tuple[list[list[Fraction]], list[Fraction]]:
    """Points at different Euclidean distances from a query, and the query."""
    query = [draw.integer(high // 3, high - high // 3) for _ in range(features)]
    found: dict[Real, list[int]] = {}
    while len(found) < count:
        point = [draw.integer(1, high) for _ in range(features)]
        if point != query:
            found.setdefault(separation(point, query), point)
    return exactly(found.values()), exactly([query])[0]


def distances_of(totals: Sequence[Real], metric: Metric, squared: bool) -> list[Real]:
    return [root(total) for total in totals] if metric == "euclidean" and not squared else list(totals)


def root_lookups(totals: Sequence[Real], distances: Sequence[Real]) -> dict[str, Real]:
    return {rf"\sqrt{{{num(total)}}}": d for total, d in sorted(zip(totals, distances)) if isinstance(d, float)}


def distance_mistakes(points: Sequence[Point], query: Point, metric: Metric, squared: bool) -> dict[str, list[Real]]:
    squares = separations(points, query)
    mistakes = {
        "Added the absolute differences, which gives the Manhattan distance.": separations(points, query, "manhattan"),
        "Took only the largest difference.": separations(points, query, "chebyshev"),
    }
    signed: list[Real] = [abs(Fraction(sum(gaps(point, query)))) for point in points]
    if any(signed):
        mistakes["Added the differences with their signs."] = signed
    if metric != "euclidean":
        return mistakes | {"Squared the differences.": squares}
    if squared:
        return mistakes | {
            "Squared the sum of the absolute differences.": [
                total**2 for total in separations(points, query, "manhattan")
            ]
        }
    return mistakes | {"Left out the square root.": squares}


def label_mistakes(totals: Sequence[Real], labels: Sequence[str], k: int) -> dict[str, Callable[[], str]]:
    return {
        NEAREST_ONLY: lambda: vote(totals, labels, 1).label,
        "Let every training point vote.": lambda: majority(labels),
        FARTHEST: lambda: vote([-total for total in totals], labels, k).label,
    }


def verdict(result: Vote) -> str:
    counts = listed([f"{name} has {plural(count, 'vote')}" for name, count in result.counts.most_common()])
    return f"{counts}, so the prediction is **{result.label}**."


def picture(points: Sequence[Point], labels: Sequence[str], query: Point, joined: Sequence[int] = ()) -> list[Block]:
    plot = scatter(points, labels, query)
    if plot is None:
        return []
    for index in joined:
        plot.line(query, points[index], dashed=True)
    mark_points(plot, points, labels, lines=[(query, points[index]) for index in joined], query=query)
    return [
        plot.figure("The training points and the query Q." + " Lines join Q to its nearest neighbours." * bool(joined))
    ]
