"""Boxes (x1, y1, x2, y2, in continuous coordinates), their suppression, and the scoring of a detector."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate

from quizgen.solvers.algebra import Rational
from quizgen.solvers.steps import Real, Step, unrounded

Box = tuple[Rational, Rational, Rational, Rational]


def area(box: Box) -> Rational:
    left, top, right, bottom = box
    if right <= left or bottom <= top:
        raise ValueError("A box has no area: x2 must be greater than x1, and y2 greater than y1.")
    return (right - left) * (bottom - top)


def from_centre(box: Box) -> Box:
    """The corners of a box that is given as centre x, centre y, width and height."""
    x, y, width, height = box
    if width <= 0 or height <= 0:
        raise ValueError("A box has no area: its width and height must be greater than 0.")
    across, down = Fraction(width, 2), Fraction(height, 2)
    return x - across, y - down, x + across, y + down


@dataclass(frozen=True, slots=True)
class Overlap:
    """`common` is turned inside out where the boxes do not meet. `hull` is the smallest box around both."""

    areas: tuple[Rational, Rational]
    common: Box
    hull: Box
    width: Rational
    height: Rational

    @property
    def intersection(self) -> Rational:
        return self.width * self.height

    @property
    def union(self) -> Rational:
        return sum(self.areas) - self.intersection

    @property
    def iou(self) -> Fraction:
        return Fraction(self.intersection, self.union)


def overlap(a: Box, b: Box) -> Overlap:
    left, top, right, bottom = common = (max(a[0], b[0]), max(a[1], b[1]), min(a[2], b[2]), min(a[3], b[3]))
    hull = (min(a[0], b[0]), min(a[1], b[1]), max(a[2], b[2]), max(a[3], b[3]))
    return Overlap((area(a), area(b)), common, hull, max(right - left, 0), max(bottom - top, 0))


def overlaps(boxes: Sequence[Box]) -> dict[tuple[int, int], Overlap]:
    """Of every two boxes, in both orders. The first of `areas` is that of the earlier box."""
    found = {(i, j): overlap(boxes[i], boxes[j]) for j in range(len(boxes)) for i in range(j + 1)}
    return found | {(j, i): each for (i, j), each in found.items()}


def ranking(scores: Sequence[Rational]) -> list[int]:
    """Indices from the highest score down."""
    if len(set(scores)) < len(scores):
        raise ValueError("Two detections have the same score, so their order is not defined.")
    return sorted(range(len(scores)), key=scores.__getitem__, reverse=True)


@dataclass(frozen=True, slots=True)
class Round:
    """A box that is kept, the remaining boxes of its class, and those of them that it removes."""

    kept: int
    rivals: list[int]
    removed: list[int]


def suppress(
    order: Sequence[int], ious: dict[tuple[int, int], Fraction], threshold: Rational, classes: Sequence[str] = ()
) -> list[Round]:
    """Greedy non-maximum suppression. An IoU equal to the threshold does not remove a box."""
    waiting, rounds = list(order), []
    while waiting:
        best = waiting.pop(0)
        rivals = [other for other in waiting if not classes or classes[other] == classes[best]]
        rounds.append(Round(best, rivals, [other for other in rivals if ious[best, other] > threshold]))
        waiting = [other for other in waiting if other not in rounds[-1].removed]
    return rounds


@dataclass(frozen=True, slots=True)
class Matches:
    """Indices of detections: all that count in order of score, the true positives, and the repeats of those."""

    counted: list[int]
    hits: list[int]
    duplicates: list[int]


def match(
    scores: Sequence[Rational], targets: Sequence[int], ious: Sequence[Rational], threshold: Rational, cutoff: Rational
) -> Matches:
    """Each detection overlaps the one object in `targets`, and the highest score claims it."""
    counted = [index for index in ranking(scores) if scores[index] >= cutoff]
    if not counted:
        raise ValueError("No detection reaches the least score, so the precision is not defined.")
    claims: dict[int, int] = {}
    close = [index for index in counted if ious[index] >= threshold]
    for index in close:
        claims.setdefault(targets[index], index)
    return Matches(counted, list(claims.values()), [index for index in close if claims[targets[index]] != index])


def hit_ranks(hits: Sequence[bool]) -> list[int]:
    return [rank for rank, hit in enumerate(hits, 1) if hit]


def precisions_at_hits(hits: Sequence[bool]) -> list[Fraction]:
    if not any(hits):
        raise ValueError("No detection is correct, so there is no precision to average.")
    return [Fraction(found, rank) for found, rank in enumerate(hit_ranks(hits), 1)]


@dataclass(frozen=True, slots=True)
class Averaged:
    terms: list[Real]
    value: Real


def average_precision(precisions: Sequence[Real], objects: int, interpolated: bool, step: Step = unrounded) -> Averaged:
    """From the precision at each true positive. Interpolation takes the best precision at that recall or beyond."""
    if len(precisions) > objects:
        raise ValueError(f"There are {len(precisions)} correct detections, but the number of objects is {objects}.")
    terms = [step(precision) for precision in precisions]
    if interpolated:
        terms = list(accumulate(reversed(terms), max))[::-1]
    return Averaged(terms, sum(terms, Fraction(0)) / objects)
