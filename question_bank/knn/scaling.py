"""The nearest neighbour before and after the features are scaled."""

from fractions import Fraction
from typing import Literal

from question_bank._rows import Features, row_text
from question_bank._samples import Points, check_samples, names
from question_bank.knn._neighbours import FARTHEST, FORMULAS
from quizgen.authoring import Choice, Draw, Exact, Follows, Givens, Question, Real, Vector, num, table, template, vec
from quizgen.solvers.knn import Scaling, min_max, ranking, separations, z_score
from quizgen.solvers.tallies import lowest


class Measurements(Givens):
    """`bounds` gives each feature's min and max, where they are not to be taken from the points."""

    points: Points
    query: Features
    method: Literal["min-max", "z-score"] = "min-max"
    bounds: list[tuple[Exact, Exact]] | None = None


def draw_measurements(draw: Draw) -> Measurements:
    columns, bounds = [], []
    for unit in draw.shuffled([Fraction(draw.pick(10, 20, 50)), draw.pick(Fraction(1), Fraction(1, 2), Fraction(2))]):
        if draw.difficulty == "hard":
            steps = [2, 4, 5, 6, 8]  # their standard deviation is 2
        else:
            steps = draw.sample(range(11), 3) if draw.difficulty == "easy" else [0, 10, *draw.sample(range(1, 10), 2)]
        start = draw.integer(1, 5) * 2 * unit
        bounds.append((start, start + 10 * unit))
        columns.append([start + unit * step for step in (*draw.shuffled(steps), draw.integer(1, 9))])
    *points, query = map(list, zip(*columns))
    method: Literal["min-max", "z-score"] = "z-score" if draw.difficulty == "hard" else "min-max"
    return Measurements(points=points, query=query, method=method, bounds=bounds if draw.difficulty == "easy" else None)


@template("knn/scaling", title="The effect of scaling the features", draw=draw_measurements, formulas=FORMULAS)
def scaling(given: Measurements) -> Question:
    points, query, called = given.points, given.query, names(len(given.points))
    check_samples([*points, query])
    features = [f"$x_{{{j + 1}}}$" for j in range(len(query))]
    scale, rule = scaling_of(given, features)

    def nearest(distances: list[Real]) -> str:
        return lowest(dict(zip(called, distances)), "The nearest place")

    raw, totals, scaled = separations(points, query), scale.separations(points, query), scale.apply(query)
    before, after, moved = nearest(raw), nearest(totals), [scale.apply(point) for point in points]
    start, spread = ("mean", "standard deviation") if given.method == "z-score" else ("min", "range")
    steps = zip(features, scale.origins, scale.units)
    return Question(
        f"A nearest-neighbour classifier uses the Euclidean distance. Before it compares points, it scales each feature to {rule}.",
        table(["", *called, "Query"], [[x, *column] for x, column in zip(features, zip(*points, query))]),
        parts=[
            Choice(
                "before",
                "Without scaling, which training point would be nearest to the query?",
                before,
                options=called,
                ordered=True,
                mistakes={"Scaled the features.": after, FARTHEST: called[ranking(raw)[-1]]},
            ),
            Vector(
                "query",
                "Give the scaled query.",
                scaled,
                labels=features,
                mistakes={
                    "Divided without subtracting first.": [x / unit for x, unit in zip(query, scale.units)],
                    "Subtracted without dividing.": [x - origin for x, origin in zip(query, scale.origins)],
                    "Divided by the largest training value.": lambda: [
                        x / max(column) for x, column in zip(query, zip(*points))
                    ],
                },
            ),
            Vector(
                "distances",
                "After scaling, give the squared distance from the query to each training point.",
                totals,
                labels=called,
                mistakes={
                    "Did not scale the features.": raw,
                    "Added the absolute differences.": [
                        sum(abs(float(a - b)) for a, b in zip(point, scaled)) for point in moved
                    ],
                    "Measured from the origin.": [sum(x * x for x in point) for point in moved],
                },
                follows=Follows(
                    "query", by=lambda own: [sum((a - b) ** 2 for a, b in zip(point, own)) for point in moved]
                ),
                weight=2,
            ),
            Choice(
                "after",
                "After scaling, which training point is nearest to the query?",
                after,
                options=called,
                ordered=True,
                mistakes={"Did not scale the features.": before, FARTHEST: called[ranking(totals)[-1]]},
                follows=Follows("distances", by=nearest),
            ),
        ],
        solution=[
            " ".join(
                f"For {x}, subtract the {start} ${num(origin)}$ and divide by the {spread} ${num(unit)}$."
                for x, origin, unit in steps
            )
            + f" The query ${row_text(query)}$ becomes ${row_text(scaled)}$. In each case, $d^2$ is the sum of the squared differences.",
            table(
                ["Point", "Unscaled $d^2$", "Scaled point", "Scaled $d^2$"],
                zip(called, raw, (f"${vec(p)}$" for p in moved), totals),
            ),
            f"Unscaled, the feature with the largest spread weighs most, and **{before}** is nearest. "
            f"Scaled, the features count alike, and **{after}** is nearest.",
        ],
        flaws={"Scaling makes no difference.": before == after, "The query is a training point.": 0 in raw},
    )


def scaling_of(given: Measurements, features: list[str]) -> tuple[Scaling, str]:
    """The scaling, and its rule in words."""
    rule = r"$(x - \text{min}) / (\text{max} - \text{min})$"
    if given.bounds is not None:
        if (
            given.method != "min-max"
            or len(given.bounds) != len(features)
            or any(low >= high for low, high in given.bounds)
        ):
            raise ValueError(
                "The bounds need the min-max method, and one pair for each feature with the min below the max."
            )
        limits = (f"min ${num(low)}$ and max ${num(high)}$ for {x}" for x, (low, high) in zip(features, given.bounds))
        return min_max(list(zip(*given.bounds))), f"{rule}, with these fixed limits: {', and '.join(limits)}"
    if given.method == "min-max":
        return min_max(given.points), f"{rule}, with the min and max of the training points"
    return z_score(given.points), (
        r"$(x - \mu) / \sigma$, with the mean and standard deviation of the training points "
        "(for the variance, divide by $n$, not $n - 1$)"
    )
