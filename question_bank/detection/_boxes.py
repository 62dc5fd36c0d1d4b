"""Boxes as givens and as pictures, and the ways in which their IoU goes wrong."""

from collections.abc import Collection, Sequence
from fractions import Fraction
from math import ceil, floor

from quizgen.authoring import GREY, Exact, Plot
from quizgen.solvers.detection import Box, Overlap, area

Corners = tuple[Exact, Exact, Exact, Exact]
FORMULAS = {"Intersection over union": r"\mathrm{IoU} = \frac{|A \cap B|}{|A| + |B| - |A \cap B|}"}
CONTINUOUS = "Coordinates are continuous, so a box's width is $x_2 - x_1$."
TWICE = "Counted the overlap twice in the union."
HULL = "Took the smallest box around both as the union."


def corners(x: int, y: int, width: int, height: int) -> Corners:
    return Fraction(x), Fraction(y), Fraction(x + width), Fraction(y + height)


def iou_mistakes(both: Overlap) -> dict[str, Fraction]:
    return {
        TWICE: Fraction(both.intersection, sum(both.areas)),
        HULL: Fraction(both.intersection, area(both.hull)),
        "Divided by the smaller box, not by the union.": Fraction(both.intersection, min(both.areas)),
        "Divided by the mean of the two areas, which gives the Dice score.": Fraction(
            2 * both.intersection, sum(both.areas)
        ),
    }


def box_plot(
    boxes: Sequence[Box], names: Sequence[str], dashed: Collection[int] = (), shaded: Box | None = None
) -> Plot:
    """Image coordinates, with y downwards. A name stands inside the top left corner of its box."""
    left, top = (min(0, *(floor(box[axis]) for box in boxes)) for axis in (0, 1))
    right, bottom = (max(ceil(box[axis]) for box in boxes) + 1 for axis in (2, 3))
    unit = min(12, 180 / (right - left), 130 / (bottom - top))
    size = (max(40, round(unit * (right - left))), max(40, round(unit * (bottom - top))))
    plot = Plot((left, right), (bottom, top), size=size, labels=("x", "y"))
    if shaded:
        plot.box(shaded[:2], shaded[2:], fill=GREY, width=0)
    for index, (box, name) in enumerate(zip(boxes, names)):
        plot.box(box[:2], box[2:], width=1.3, dashed=index in dashed)
        plot.text(box[:2], name, anchor="start", shift=(2.5, 5.5), size=8)
    return plot
