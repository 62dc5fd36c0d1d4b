"""Greedy non-maximum suppression."""

from collections.abc import Sequence
from fractions import Fraction

from question_bank.detection._boxes import CONTINUOUS, FORMULAS, Corners, box_plot, corners, iou_mistakes
from quizgen.authoring import (
    AnyPart,
    Cosmetic,
    Draw,
    Exact,
    Field,
    Givens,
    Name,
    Number,
    Order,
    Probability,
    Question,
    factor,
    num,
    side_by_side,
    table,
    template,
    vec,
)
from quizgen.solvers.detection import Overlap, Round, overlaps, ranking, suppress
from quizgen.solvers.maps import compact

CHAINED = "Let a box that was already removed remove another."
ACROSS = "Let a box remove one of another class."


Pairs = dict[tuple[int, int], Overlap]


class Detections(Givens):
    names: Cosmetic[list[Name]]
    boxes: list[Corners] = Field(min_length=1, max_length=26)
    scores: list[Exact]
    threshold: Probability
    classes: Cosmetic[list[Name]] = []


def draw_detections(draw: Draw) -> Detections:
    """Two groups. Within one, each box lies a step further down and to the right."""
    boxes, x = [], 1
    for count in (2, 2) if draw.difficulty == "easy" else draw.shuffled((2, 3)):
        width, height, y = draw.integer(5, 6), draw.integer(5, 7), draw.integer(1, 2)
        for _ in range(count):
            boxes.append(corners(x, y, width, height))
            x, y = x + draw.pick(1, 1, 2), y + 1
        x = int(boxes[-1][2]) + 1
    kinds = draw.pick(("car", "bus"), ("cat", "dog"), ("cup", "bowl"))
    return Detections(
        names=list("PQRST"[: len(boxes)]),
        boxes=draw.shuffled(boxes),
        scores=[Fraction(score, 20) for score in draw.sample(range(8, 20), len(boxes))],
        threshold=Fraction(draw.pick(5, 6, 7, 8, 9), 20),
        classes=draw.shuffled([kinds[0]] * 3 + [kinds[1]] * 2) if draw.difficulty == "hard" else [],
    )


@template("detection/nms", title="Non-maximum suppression", draw=draw_detections, formulas=FORMULAS)
def nms(given: Detections) -> Question:
    names, threshold, classes = given.names, given.threshold, given.classes
    if not len(given.boxes) == len(names) == len(set(names)) == len(given.scores) == len(classes or names):
        raise ValueError("Each box needs a name of its own and a score, and a class if any box has one.")
    boxes = [(x1, y1, x2, y2) for x1, y1, x2, y2 in compact(given.boxes)]
    pairs, order = overlaps(boxes), ranking(given.scores)
    ious = {pair: both.iou for pair, both in pairs.items()}
    rounds = suppress(order, ious, threshold, classes)
    removed = [index for each in rounds for index in each.removed]

    parts: list[AnyPart] = []
    solution = [
        f"In order of score: {', '.join(names[index] for index in order)}. Boxes that do not overlap need no IoU."
    ]
    if len(order) > 1:
        first, near = order[0], max(order[1:], key=lambda other: ious[order[0], other])
        both, prompt = pairs[first, near], f"What is the IoU of {names[first]} and {names[near]}?"
        parts.append(Number("iou", prompt, both.iou, places=2, proportion=True, mistakes=iou_mistakes(both)))
        solution.append(f"{names[first]} and {names[near]} {iou_working(both)}")
    kept = Order(
        "kept",
        "Which boxes are kept? List them from the highest score down.",
        [names[each.kept] for each in rounds],
        items=names,
        any_length=True,
        mistakes={why: [names[index] for index in left] for why, left in wrongly_kept(given, order, ious).items()},
        weight=3,
    )
    rows = [
        [name, f"${vec(box)}$", f"${num(score)}$", *classes[at : at + 1]]
        for at, (name, box, score) in enumerate(zip(names, given.boxes, given.scores))
    ]
    return Question(
        f"Greedy non-maximum suppression is applied to these detections{', to each class separately' * bool(classes)}. "
        f"A box is removed when its intersection over union (IoU) with a kept box is above ${num(threshold)}$. {CONTINUOUS}",
        side_by_side(
            table(["Box", "$(x_1, y_1, x_2, y_2)$", "Score", *["Class"] * bool(classes)], rows),
            box_plot(boxes, names).figure("The boxes of the table on a grid, each named in its top left corner."),
        ),
        parts=[*parts, kept],
        solution=[
            *solution,
            "\n".join(f"{number}. {round_working(given, pairs, each)}" for number, each in enumerate(rounds, 1)),
            box_plot(boxes, names, removed).figure(
                "Kept boxes are solid, and removed ones dashed.", "Removed boxes are dashed."
            ),
        ],
        flaws={
            "No box is removed.": not removed,
            "An IoU is too near the threshold.": any(
                abs(float(iou) - float(threshold)) < 0.01 for iou in ious.values()
            ),
        },
        must_catch=[ACROSS] * bool(classes),
        room=4,
    )


def wrongly_kept(given: Detections, order: list[int], ious: dict[tuple[int, int], Fraction]) -> dict[str, list[int]]:
    def kept(
        order: Sequence[int] = order, threshold: Fraction = given.threshold, classes: Sequence[str] = given.classes
    ) -> list[int]:
        return [each.kept for each in suppress(order, ious, threshold, classes)]

    def removes(best: int, other: int) -> bool:
        return other not in kept([best, other])

    return {
        CHAINED: [index for rank, index in enumerate(order) if not any(removes(best, index) for best in order[:rank])],
        ACROSS: kept(classes=()),
        "Took the boxes in the table's order, not in order of score.": kept(range(len(order))),
        "Removed every box that overlaps a kept one at all.": kept(threshold=Fraction(0)),
        "Stopped after the first round.": [order[0], *(index for index in order[1:] if not removes(order[0], index))],
    }


def iou_working(both: Overlap) -> str:
    return (
        rf"share ${factor(both.width)} \cdot {factor(both.height)} = {num(both.intersection)}$. Their union is "
        f"${num(both.areas[0])} + {num(both.areas[1])} - {num(both.intersection)} = {num(both.union)}$, so "
        f"their IoU is about ${num(both.iou, 2)}$."
    )


def round_working(given: Detections, pairs: Pairs, done: Round) -> str:
    comparisons = "".join(
        rf" Its IoU with {given.names[other]} is ${factor(both.intersection)} / {factor(both.union)} \approx {num(both.iou, 2)}$, "
        f"so {given.names[other]} {'is removed' if other in done.removed else 'stays'}."
        for other in done.rivals
        if (both := pairs[done.kept, other]).intersection
    )
    alone = f" It overlaps no remaining box{' of its class' * bool(given.classes)}."
    return f"Keep {given.names[done.kept]}.{comparisons or alone}"
