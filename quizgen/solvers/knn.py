"""Nearest neighbours: distances, votes and feature scaling."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from quizgen.solvers.algebra import Rational, magnitude, root
from quizgen.solvers.steps import Real
from quizgen.solvers.tallies import winner

Metric = Literal["euclidean", "manhattan", "chebyshev"]
Point = Sequence[Rational]


def gaps(point: Point, query: Point) -> list[Rational]:
    if len(point) != len(query):
        raise ValueError(f"A point with {len(point)} features cannot be compared with one that has {len(query)}.")
    # Whole numbers are the usual case, and ints are many times faster than Fractions.
    return [a.numerator - b.numerator if a.denominator == b.denominator == 1 else a - b for a, b in zip(point, query)]


def absolute_gaps(point: Point, query: Point) -> list[Rational]:
    return [magnitude(gap) for gap in gaps(point, query)]


def separation(point: Point, query: Point, metric: Metric = "euclidean") -> Real:
    """The distance, squared if it is Euclidean. It is exact, so ties are found exactly."""
    sizes = absolute_gaps(point, query)
    if metric == "euclidean":
        return sum(size * size for size in sizes)
    return sum(sizes) if metric == "manhattan" else max(sizes)


def separations(points: Sequence[Point], query: Point, metric: Metric = "euclidean") -> list[Real]:
    return [separation(point, query, metric) for point in points]


def ranking(distances: Sequence[Real]) -> list[int]:
    """Indices from nearest to farthest. Equal distances keep their order."""
    return sorted(range(len(distances)), key=distances.__getitem__)


@dataclass(frozen=True, slots=True)
class Vote:
    nearest: list[int]
    counts: Counter[str]
    label: str


def vote(distances: Sequence[Real], labels: Sequence[str], k: int) -> Vote:
    """The majority of the k nearest. A tie for the last place is allowed only if it cannot change the result."""
    if len(labels) != len(distances):
        raise ValueError(f"There are {len(distances)} points but {len(labels)} labels.")
    if k > len(distances):
        raise ValueError(f"K is {k}, but there are only {len(distances)} points to vote.")
    nearest = ranking(distances)[:k]
    counts = Counter(labels[index] for index in nearest)
    label, reach = winner(counts), distances[nearest[-1]]
    inside = Counter(name for name, distance in zip(labels, distances) if distance < reach)
    level = Counter(name for name, distance in zip(labels, distances) if distance == reach)
    places = k - inside.total()
    fewest = inside[label] + max(0, places - (level.total() - level[label]))
    if any(inside[rival] + min(places, level[rival]) >= fewest for rival in set(labels) - {label}):
        raise ValueError(
            f"Points at equal distances are tied for place {k}, and the choice between them decides the vote."
        )
    return Vote(nearest, counts, label)


def leave_one_out(points: Sequence[Point], labels: Sequence[str], k: int, metric: Metric) -> list[Vote]:
    """The vote on each point by the others."""
    if k >= len(points):
        raise ValueError(f"K is {k}, but only {len(points) - 1} points remain when one is left out.")
    votes = []
    for index, point in enumerate(points):
        distances = separations(points, point, metric)
        distances[index] = float("inf")
        votes.append(vote(distances, labels, k))
    return votes


def flatten(image: Sequence[Sequence[Fraction]], *, centred: bool = False) -> list[Fraction]:
    """Row by row, and if `centred` less the image's own mean."""
    pixels = [pixel for row in image for pixel in row]
    if not centred:
        return pixels
    mean = sum(pixels) / Fraction(len(pixels))
    return [pixel - mean for pixel in pixels]


@dataclass(frozen=True, slots=True)
class Scaling:
    """(x − origin) / unit for each feature. The units are held squared, which keeps distances exact."""

    origins: list[Fraction]
    squared_units: list[Fraction]

    def __post_init__(self) -> None:
        if 0 in self.squared_units:
            raise ValueError(
                f"Feature {self.squared_units.index(Fraction(0)) + 1} has no spread, so it cannot be scaled."
            )

    @property
    def units(self) -> list[Real]:
        return [root(square) for square in self.squared_units]

    def apply(self, point: Point) -> list[Real]:
        return [gap / unit for gap, unit in zip(gaps(point, self.origins), self.units)]

    def separations(self, points: Sequence[Point], query: Point) -> list[Real]:
        return [
            sum(gap * gap / square for gap, square in zip(gaps(point, query), self.squared_units)) for point in points
        ]


def min_max(points: Sequence[Sequence[Fraction]]) -> Scaling:
    columns = list(zip(*points))
    return Scaling([min(column) for column in columns], [(max(column) - min(column)) ** 2 for column in columns])


def z_score(points: Sequence[Sequence[Fraction]]) -> Scaling:
    """The variance divides by the number of points."""
    columns, count = list(zip(*points)), Fraction(len(points))
    means = [sum(column) / count for column in columns]
    return Scaling(means, [sum((x - mean) ** 2 for x in column) / count for column, mean in zip(columns, means)])
