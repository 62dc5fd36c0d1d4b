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
OUTLINES = ((1.6, False, "#000"), (1.3, True, "#000"), (2.2, False, "#999"), (0.7, False, "#000"), (2.2, True, "#777"))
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
    boxes: Sequence[Box], names: Sequence[str], dashed: Collection[int] | None = None, shaded: Box | None = None
) -> Plot:
    """Image coordinates, with y downwards. A name stands inside the top left corner of its box.

    Without `dashed`, the boxes get different outlines, so that each can be traced through the others.
    """
    left, top = (min(0, *(floor(box[axis]) for box in boxes)) for axis in (0, 1))
    right, bottom = (max(ceil(box[axis]) for box in boxes) + 1 for axis in (2, 3))
    unit = min(12, 215 / (right - left), 130 / (bottom - top))
    size = (max(40, round(unit * (right - left))), max(40, round(unit * (bottom - top))))
    plot = Plot((left, right), (bottom, top), size=size, labels=("x", "y"))
    if shaded:
        plot.box(shaded[:2], shaded[2:], fill=GREY, width=0)
    for index, (box, name) in enumerate(zip(boxes, names)):
        width, broken, colour = OUTLINES[index % len(OUTLINES)] if dashed is None else (1.3, index in dashed, "#000")
        x1, y1, x2, y2 = box
        plot.line((x1, y1), (x2, y1), (x2, y2), (x1, y2), (x1, y1), width=width, dashed=broken, colour=colour)
        plot.text(box[:2], name, anchor="start", shift=(3, 5.8), size=7.5)
    return plot
