"""The intersection over union of two boxes."""

from fractions import Fraction
from typing import Literal

from question_bank.detection._boxes import CONTINUOUS, FORMULAS, HULL, TWICE, Corners, box_plot, corners, iou_mistakes
from quizgen.authoring import Block, Draw, Follows, Givens, Number, Question, factor, num, template, vec
from quizgen.solvers.detection import Box, area, from_centre, overlap


class Boxes(Givens):
    """With the `centre` form, a box is its centre's x and y, its width and its height."""

    boxes: tuple[Corners, Corners]
    form: Literal["corners", "centre"] = "corners"
    picture: bool = False


def draw_boxes(draw: Draw) -> Boxes:
    hard = draw.difficulty == "hard"
    sizes = [
        (2 * draw.integer(2, 4), 2 * draw.integer(2, 4)) if hard else (draw.integer(4, 8), draw.integer(4, 7))
        for _ in range(2)
    ]
    x, y = draw.integer(3, 5), draw.integer(2, 3)
    boxes = [corners(x, y, *sizes[0]), corners(x + draw.nonzero(-2, 2), y + draw.pick(-1, 1, 2), *sizes[1])]
    if hard:
        boxes = [((x1 + x2) / 2, (y1 + y2) / 2, x2 - x1, y2 - y1) for x1, y1, x2, y2 in boxes]
    return Boxes(boxes=(boxes[0], boxes[1]), form="centre" if hard else "corners", picture=draw.difficulty == "easy")


def size_text(box: Box) -> str:
    return rf"{factor(box[2] - box[0])} \cdot {factor(box[3] - box[1])}"


@template("detection/iou", title="Intersection over union", draw=draw_boxes, formulas=FORMULAS)
def iou(given: Boxes) -> Question:
    centred = given.form == "centre"
    a, b = (from_centre(box) if centred else box for box in given.boxes)
    both = overlap(a, b)
    (left, top, right, bottom), total = both.common, sum(both.areas)
    form = (
        "(centre $x$, centre $y$, width, height)."
        if centred
        else f"opposite corners $(x_1, y_1, x_2, y_2)$. {CONTINUOUS}"
    )
    picture: list[Block] = (
        [box_plot([a, b], "AB", dashed=[1]).figure("Box A, solid, and box B, dashed, on a grid.")]
        if given.picture
        else []
    )
    wrong = {
        "Added 1 to each side, as if the coordinates counted pixels.": (both.width + 1) * (both.height + 1),
        "Added the overlap's width and height.": both.width + both.height,
        "Took the whole of the smaller box.": min(both.areas),
    }
    if centred:
        misread = [(x, y, x + width, y + height) for x, y, width, height in given.boxes]
        wrong["Took the centres for top left corners."] = overlap(*misread).intersection
    return Question(
        f"A detector predicts the box $A = {vec(given.boxes[0])}$, and the true box is $B = {vec(given.boxes[1])}$. "
        f"Boxes are given as {form}",
        *picture,
        parts=[
            Number("intersection", "What is the area of the intersection?", both.intersection, mistakes=wrong),
            Number(
                "union",
                "What is the area of the union?",
                both.union,
                mistakes={
                    TWICE: total,
                    HULL: area(both.hull),
                    "Subtracted the overlap twice.": total - 2 * both.intersection,
                    "Took the larger box only.": max(both.areas),
                },
                follows=Follows("intersection", by=lambda common: total - common),
            ),
            Number(
                "iou",
                "What is the intersection over union (IoU) of the two boxes?",
                both.iou,
                places=2,
                proportion=True,
                mistakes=iou_mistakes(both),
                follows=Follows("intersection", "union", by=lambda common, union: Fraction(common) / union),
            ),
        ],
        solution=[
            *[
                f"Go half the width and half the height from each centre. The corners are $A = {vec(a)}$ and $B = {vec(b)}$."
            ]
            * centred,
            box_plot([a, b], "AB", [1], both.common if both.intersection else None).figure(
                "The two boxes, with any intersection shaded."
            ),
            rf"The intersection runs from the larger start to the smaller end: $x$ from ${num(left)}$ to "
            rf"${num(right)}$, and $y$ from ${num(top)}$ "
            f"to ${num(bottom)}$. Its area is ${size_text(both.common)} = {num(both.intersection)}$."
            if both.intersection
            else "The boxes do not overlap, so the intersection has area 0.",
            f"The union is both areas less the intersection: "
            f"${size_text(a)} + {size_text(b)} - {factor(both.intersection)} = {num(both.union)}$.",
            rf"$\mathrm{{IoU}} = {factor(both.intersection)} / {factor(both.union)} \approx {num(both.iou, 2)}$.",
        ],
        flaws={"One box lies inside the other.": both.intersection == min(both.areas)},
        room=3,
    )
