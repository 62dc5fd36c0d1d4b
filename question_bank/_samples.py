"""Named points with classes: their limits, tables and plots."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import partial
from math import ceil, floor
from typing import Annotated

from question_bank._rows import Features, row_text
from question_bank._wording import squares_text
from quizgen.authoring import MARKERS, Block, Canvas, Draw, Field, Plot, Real, factor, side_by_side, table, terms
from quizgen.solvers.knn import Metric, Point, absolute_gaps, ranking

Points = Annotated[list[Features], Field(min_length=2, max_length=26)]
"""As many as a list of options has letters."""

Line = tuple[Sequence[Real], Sequence[Real]]
# Places on the picture are complex numbers, in points.
_CLEAR = 5.5
_BESIDE = (8 - 7j, -8 - 7j, 8 + 7j, -8 + 7j, 10.5, -10.5, -10.1j, 10.1j)

CLASSES = (
    ("Crop", "Scrub", "Urban"),
    ("Bus", "Car", "Van"),
    ("Birch", "Maple", "Oak"),
    ("Gull", "Heron", "Swan"),
    ("Lime", "Pear", "Plum"),
    ("Grass", "Road", "Sand"),
)


def draw_classes(draw: Draw, count: int) -> list[str]:
    return draw.sample(draw.pick(*CLASSES), count)


def classes_of(labels: Iterable[str]) -> list[str]:
    classes = sorted(set(labels))
    if len(classes) < 2:
        raise ValueError("There should be at least two classes.")
    return classes


def check_samples(points: Sequence[Point], labels: Sequence[object] | None = None) -> None:
    if len({len(point) for point in points}) > 1:
        raise ValueError("The points should all have the same number of features.")
    if labels is not None and len(labels) != len(points):
        raise ValueError(f"There are {len(points)} points but {len(labels)} labels.")


def exactly(points: Iterable[Point]) -> list[list[Fraction]]:
    return [[Fraction(x) for x in point] for point in points]


def names(indices: int | Iterable[int], letter: str = "P") -> list[str]:
    return [f"{letter}{index + 1}" for index in (range(indices) if isinstance(indices, int) else indices)]


def sample_table(points: Sequence[Point], labels: Sequence[str], *figures: Block) -> list[Block]:
    """One feature makes a wide table with the figure below it; more make a tall one with the figure beside it."""
    if len(points[0]) == 1 and len(points) <= 10:
        return [table(["Point", *names(len(points))], [["$x$", *(x for (x,) in points)], ["Class", *labels]]), *figures]
    rows = [[name, f"${row_text(point)}$", label] for name, point, label in zip(names(len(points)), points, labels)]
    return [side_by_side(table(["Point", "Features", "Class"], rows), *figures)]  # type: ignore[arg-type]


def scatter(points: Sequence[Point], labels: Sequence[str], query: Point | None = None) -> Plot | None:
    """Empty axes of equal scale for `mark_points`, or None where the points do not suit a plot."""
    everything, classes = [*points, *([query] if query else [])], sorted(set(labels))
    if len(points[0]) != 2 or len(classes) > len(MARKERS):
        return None
    (left, right), (low, high) = ((floor(min(axis)) - 1, ceil(max(axis)) + 1) for axis in zip(*everything))
    unit = min(17, 160 / max(right - left, high - low))
    size = (round(unit * (right - left), 1), round(unit * (high - low), 1))
    if min(size) < 30:
        return None
    return Plot((left, right), (low, high), size=size, labels=("x₁", "x₂"), legend=list(zip(MARKERS, classes)))


def mark_points(
    canvas: Canvas,
    points: Sequence[Point],
    labels: Sequence[str],
    *,
    gone: int | None = None,
    lines: Sequence[Line] = (),
    query: Point | None = None,
) -> None:
    """Each name goes where it is clear of the `lines`, the markers and the names before it."""
    markers = dict(zip(sorted(set(labels)), MARKERS))
    marks = [(name, point, markers[label]) for name, point, label in zip(names(len(points)), points, labels)]
    marks = [mark for index, mark in enumerate(marks) if index != gone] + ([("Q", query, "cross")] if query else [])
    taken = [complex(*canvas.at(point)) for _, point, _ in marks]
    ends = [(complex(*canvas.at(start)), complex(*canvas.at(end))) for start, end in lines]

    def clearance(own: complex, shift: complex) -> float:
        spot = own + shift
        to_lines = [abs(((spot - start) / (end - start)).imag * (end - start)) for start, end in ends if start != end]
        return min([_CLEAR, *to_lines, *(abs(spot - other) - 8 for other in taken if other != own)])

    for (name, point, marker), centre in zip(marks, taken[:]):
        room = partial(clearance, centre)
        shift = next((each for each in _BESIDE if room(each) == _CLEAR), None) or max(_BESIDE, key=room)
        taken.append(centre + shift)
        canvas.mark(point, marker)
        canvas.text(point, name, shift=(shift.real, shift.imag), size=7)


def distance_working(point: Point, query: Point, metric: Metric) -> str:
    """A separation with the numbers put in."""
    sizes = absolute_gaps(point, query)
    if metric == "chebyshev":
        return rf"\max({', '.join(map(factor, sizes))})"
    return terms(sizes) if metric == "manhattan" else squares_text(sizes)


def draw_regions(draw: Draw, points: Sequence[Point], classes: Sequence[str], noise: int = 2) -> list[str]:
    """Classes of about equal size that each keep to a region, with some overlap."""
    direction = [draw.pick(-1, 1) for _ in points[0]]
    heights = [
        sum(int(x) * sign for x, sign in zip(point, direction)) + draw.integer(-noise, noise) for point in points
    ]
    order = ranking(heights)
    return [classes[order.index(index) * len(classes) // len(points)] for index in range(len(points))]
