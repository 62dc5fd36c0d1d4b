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
from quizgen.solvers.convolution import compact
from quizgen.solvers.detection import Round, overlaps, ranking, suppress

CHAINED = "Let a box that was already removed remove another."
ACROSS = "Let a box remove one of another class."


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
    kept, removed = [each.kept for each in rounds], [index for each in rounds for index in each.removed]

    def survivors(done: Sequence[Round]) -> list[str]:
        return [names[each.kept] for each in done]

    def beaten(rank: int) -> bool:
        return any(
            ious[other, order[rank]] > threshold and (not classes or classes[other] == classes[order[rank]])
            for other in order[:rank]
        )

    def comparison(best: int, other: int) -> str:
        both, fate = pairs[best, other], "is removed" if ious[best, other] > threshold else "stays"
        return (
            rf" Its IoU with {names[other]} is ${factor(both.intersection)} / {factor(both.union)} \approx {num(both.iou, 2)}$, "
            f"so {names[other]} {fate}."
        )

    mistakes = {
        CHAINED: [names[index] for rank, index in enumerate(order) if not beaten(rank)],
        ACROSS: survivors(suppress(order, ious, threshold)),
        "Took the boxes in the table's order, not in order of score.": survivors(
            suppress(range(len(names)), ious, threshold, classes)
        ),
        "Removed every box that overlaps a kept one at all.": survivors(suppress(order, ious, 0, classes)),
        "Stopped after the first round.": [names[index] for index in order if index not in rounds[0].removed],
    }
    parts: list[AnyPart] = []
    solution = [
        f"In order of score: {', '.join(names[index] for index in order)}. Boxes that do not overlap need no IoU."
    ]
    if len(order) > 1:
        first, near = order[0], max(order[1:], key=lambda other: ious[order[0], other])
        both, prompt = pairs[first, near], f"What is the IoU of {names[first]} and {names[near]}?"
        parts.append(Number("iou", prompt, both.iou, places=2, proportion=True, mistakes=iou_mistakes(both)))
        solution.append(
            rf"{names[first]} and {names[near]} share "
            rf"${factor(both.width)} \cdot {factor(both.height)} = {num(both.intersection)}$. Their union is "
            rf"${num(both.areas[0])} + {num(both.areas[1])} - {num(both.intersection)} = {num(both.union)}$, so "
            rf"their IoU is about ${num(both.iou, 2)}$."
        )
    prompt = "Which boxes are kept? List them from the highest score down."
    parts.append(Order("kept", prompt, survivors(rounds), items=names, any_length=True, mistakes=mistakes, weight=3))
    steps = [
        f"{number}. Keep {names[each.kept]}."
        + (
            "".join(comparison(each.kept, other) for other in each.rivals if ious[each.kept, other])
            or f" It overlaps no remaining box{' of its class' * bool(classes)}."
        )
        for number, each in enumerate(rounds, 1)
    ]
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
        parts=parts,
        solution=[
            *solution,
            "\n".join(steps),
            box_plot(boxes, names, removed).figure(
                "Kept boxes are solid, and removed ones dashed.", "Removed boxes are dashed."
            ),
        ],
        flaws={
            "No box is removed.": len(kept) == len(names),
            "An IoU is too near the threshold.": any(
                abs(float(value) - float(threshold)) < 0.01 for value in ious.values()
            ),
        },
        must_catch=[ACROSS] * bool(classes),
        room=4,
    )
