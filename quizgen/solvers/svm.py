"""Support vector machines: the exact hard-margin fit, slack, kernels and several classes."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations
from math import exp, lcm

from quizgen.solvers.algebra import dot, root
from quizgen.solvers.knn import Point, separation
from quizgen.solvers.steps import Real, Step, unrounded

MOST_DIGITS = 9


def side(score: Real) -> int:
    if score == 0:
        raise ValueError("The score is 0: the point lies on the boundary, and belongs to neither class.")
    return 1 if score > 0 else -1


@dataclass(frozen=True, slots=True)
class Plane:
    """f(x) = w·x + b."""

    w: Sequence[Fraction]
    b: Fraction

    def __post_init__(self) -> None:
        if not any(self.w):
            raise ValueError("Every weight is 0, so there is no boundary.")

    @property
    def squared_norm(self) -> Fraction:
        return dot(self.w, self.w)

    def norm(self, step: Step = unrounded) -> Real:
        return step(root(self.squared_norm))

    def width(self, step: Step = unrounded) -> Real:
        """From f = −1 to f = +1."""
        return 2 / self.norm(step)

    def score(self, x: Point) -> Fraction:
        return Fraction(dot(self.w, x)) + self.b

    def margins(self, points: Sequence[Point], labels: Sequence[int]) -> list[Fraction]:
        """y f(x) for each point."""
        return [label * self.score(point) for point, label in zip(points, labels, strict=True)]

    def times(self, factor: Fraction | int) -> "Plane":
        return Plane([weight * factor for weight in self.w], self.b * factor)


def canonical_divisor(plane: Plane, points: Sequence[Point], labels: Sequence[int]) -> Fraction:
    """What to divide w and b by, so that the points nearest to the boundary have y f(x) = 1."""
    margins = plane.margins(points, labels)
    if min(margins) <= 0 <= max(margins):
        raise ValueError("The boundary does not separate the classes.")
    nearest = {label: min(abs(m) for m, y in zip(margins, labels) if y == label) for label in set(labels)}
    if len(set(nearest.values())) > 1:
        raise ValueError(
            "The boundary is nearer to one class than to the other, so it is not that of a hard-margin SVM."
        )
    return min(margins, key=abs)


@dataclass(frozen=True, slots=True)
class Fit:
    """`support` holds every point on the edge of the margin, where `margins` is 1."""

    plane: Plane
    margins: list[Fraction]
    support: list[int]


def fit(points: Sequence[Point], labels: Sequence[int]) -> Fit:
    """The hard-margin SVM in canonical scale.

    The widest margin spans the shortest vector z from the convex hull of class −1 to that of class +1, and w = 2z / z·z.
    """
    if set(labels) != {-1, 1}:
        raise ValueError("An SVM needs points of both classes, −1 and +1.")
    scale = lcm(*(x.denominator for point in points for x in point))
    whole = [[x.numerator * (scale // x.denominator) for x in point] for point in points]
    if max(abs(x) for point in whole for x in point) >= 10**MOST_DIGITS:
        raise ValueError(f"Over a common denominator the coordinates have more than {MOST_DIGITS} digits, the limit.")
    above, below = ([point for point, y in zip(whole, labels, strict=True) if y == label] for label in (1, -1))
    z, denominator = _shortest_link(above, below)
    if not any(z):
        raise ValueError("The points are not linearly separable, so no hard-margin SVM exists.")
    square, heights = dot(z, z), [dot(z, point) for point in whole]
    edge = min(dot(z, point) for point in above)
    plane = Plane(
        [Fraction(2 * x * denominator * scale, square) for x in z], 1 - Fraction(2 * denominator * edge, square)
    )
    margins = [Fraction(y * (square + 2 * denominator * (height - edge)), square) for height, y in zip(heights, labels)]
    return Fit(plane, margins, [index for index, margin in enumerate(margins) if margin == 1])


def fit_without(points: Sequence[Point], labels: Sequence[int], index: int) -> Fit:
    return fit([*points[:index], *points[index + 1 :]], [*labels[:index], *labels[index + 1 :]])


def essential(points: Sequence[Point], labels: Sequence[int], whole: Fit) -> list[int]:
    """The points whose removal alone changes the fit. A support vector is not one if others hold the margin as well."""
    if min(labels.count(1), labels.count(-1)) < 2:
        raise ValueError("Each class needs two points, or removing one would leave nothing to separate.")
    return [index for index in whole.support if fit_without(points, labels, index).plane != whole.plane]


def _shortest_link(above: list[list[int]], below: list[list[int]]) -> tuple[list[int], int]:
    """Wolfe's minimum-norm-point algorithm on the differences above − below. In exact arithmetic it always ends.

    Returns the numerators of the vector, and their denominator.
    """
    corral = [[a - b for a, b in zip(above[0], below[0])]]
    weights = [Fraction(1)]
    while True:
        denominator = lcm(*(weight.denominator for weight in weights))
        shares = [weight.numerator * (denominator // weight.denominator) for weight in weights]
        z = [dot(shares, column) for column in zip(*corral)]
        low, high = min(above, key=lambda p: dot(z, p)), max(below, key=lambda p: dot(z, p))
        link = [a - b for a, b in zip(low, high)]
        if dot(z, link) * denominator >= dot(z, z):
            return z, denominator
        corral, weights = [*corral, link], [*weights, Fraction(0)]
        # Move towards the corral's affine minimum, dropping each member whose weight reaches 0 on the way.
        while min(target := _affine_minimum(corral)) <= 0:
            share = min(old / (old - new) for old, new in zip(weights, target) if new <= 0)
            weights = [old + share * (new - old) for old, new in zip(weights, target)]
            corral = [member for member, weight in zip(corral, weights) if weight]
            weights = [weight for weight in weights if weight]
        weights = target


def _affine_minimum(corral: list[list[int]]) -> list[Fraction]:
    """The weights, summing to 1, of the shortest affine combination.

    They are proportional to the solution of (Gram + 1) u = 1. The members are affinely independent, so that matrix is
    positive definite, and Bareiss's fraction-free elimination needs no pivoting.
    """
    rows = [[*(dot(a, b) + 1 for b in corral), 1] for a in corral]
    size, previous = len(rows), 1
    for at in range(size):
        pivot = rows[at]
        for row in rows[at + 1 :]:
            row[at:] = [(x * pivot[at] - row[at] * p) // previous for x, p in zip(row[at:], pivot[at:])]
        previous = pivot[at]
    solution = [0] * size
    for at in reversed(range(size)):
        solution[at] = (rows[at][-1] * previous - dot(rows[at][:-1], solution)) // rows[at][at]
    return [Fraction(x, sum(solution)) for x in solution]


@dataclass(frozen=True, slots=True)
class SoftMargin:
    margins: list[Fraction]
    slacks: list[Fraction]
    total_slack: Fraction
    regulariser: Fraction
    objective: Fraction


def soft_margin(plane: Plane, points: Sequence[Point], labels: Sequence[int], penalty: Fraction) -> SoftMargin:
    """½‖w‖² + C Σ max(0, 1 − y f(x))."""
    margins = plane.margins(points, labels)
    slacks = [max(Fraction(0), 1 - margin) for margin in margins]
    total, regulariser = sum(slacks, Fraction(0)), plane.squared_norm / 2
    return SoftMargin(margins, slacks, total, regulariser, regulariser + penalty * total)


def polynomial_kernel(x: Point, z: Point, degree: int, constant: Fraction) -> Fraction:
    return (Fraction(dot(x, z)) + constant) ** degree


def rbf_kernel(x: Point, z: Point, gamma: Fraction) -> float:
    return exp(-gamma * separation(x, z))


def kernel_score(coefficients: Sequence[Real], kernels: Sequence[Real], b: Real) -> Real:
    """Σ αᵢ yᵢ k(xᵢ, x) + b, where the coefficients are the αᵢ yᵢ."""
    return dot(coefficients, kernels) + b


def pair_count(classes: int) -> int:
    return classes * (classes - 1) // 2


def duels(classes: Sequence[str], scores: Sequence[Real]) -> list[str]:
    """The winner of each one-vs-one SVM, in the order (1, 2), (1, 3), ..., (2, 3), ... Positive favours the first."""
    if len(scores) != pair_count(len(classes)):
        raise ValueError(
            f"{len(classes)} classes make {pair_count(len(classes))} pairs, but {len(scores)} have scores."
        )
    return [first if side(score) > 0 else second for (first, second), score in zip(combinations(classes, 2), scores)]
