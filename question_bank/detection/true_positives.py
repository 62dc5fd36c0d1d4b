"""Matching detections to true objects, for precision and recall."""

from fractions import Fraction

from quizgen.authoring import (
    Draw,
    Field,
    Follows,
    Givens,
    Number,
    Positive,
    Probability,
    Question,
    num,
    plural,
    table,
    template,
)
from quizgen.solvers.detection import match


class Detection(Givens):
    score: Probability
    object: Positive
    iou: Probability


class Scene(Givens):
    objects: Positive
    detections: list[Detection] = Field(min_length=1, max_length=100)
    threshold: Probability = Fraction(1, 2)
    least_score: Probability = Fraction(0)


def draw_scene(draw: Draw) -> Scene:
    count, repeats = draw.by_difficulty(easy=(8, 1), medium=(9, 2), hard=(10, 2))
    objects, threshold, found = draw.pick(11, 12, 15, 16), draw.pick(50, 60, 70), draw.integer(3, 6)
    targets = draw.sample(range(1, objects + 1), count - repeats)
    pairs = [(target, threshold + draw.integer(2, 25) * (1 if at < found else -1)) for at, target in enumerate(targets)]
    pairs += [(target, threshold + draw.integer(2, 25)) for target in targets[:repeats]]
    scores = sorted(draw.sample(range(30, 100), count), reverse=True)
    return Scene(
        objects=objects,
        detections=[
            Detection(score=Fraction(score, 100), object=target, iou=Fraction(iou, 100))
            for score, (target, iou) in zip(scores, draw.shuffled(pairs))
        ],
        threshold=Fraction(threshold, 100),
        least_score=Fraction(scores[-2] + 1, 100) if draw.difficulty == "hard" else Fraction(0),
    )


@template(
    "detection/true-positives",
    title="Precision and recall of a detector",
    draw=draw_scene,
    formulas={"Precision": "TP / (TP + FP)", "Recall": "TP / (TP + FN)"},
)
def true_positives(given: Scene) -> Question:
    scores, targets, ious = (
        [getattr(each, field) for each in given.detections] for field in ("score", "object", "iou")
    )
    if max(targets) > given.objects:
        raise ValueError(f"A detection names object {max(targets)}, but the objects are numbered 1 to {given.objects}.")
    result = match(scores, targets, ious, given.threshold, given.least_score)
    hits, counted = len(result.hits), len(result.counted)
    counts = {
        "Counted a second detection of the same object as correct.": hits + len(result.duplicates),
        "Ignored the IoU threshold.": len({targets[index] for index in result.counted}),
        "Rejected every detection of an object that was found twice.": hits
        - len({targets[index] for index in result.duplicates}),
        "Kept the detections whose score is too low.": len(match(scores, targets, ious, given.threshold, 0).hits),
        "Counted the false positives.": counted - hits,
    }

    def share(name: str, whole: int, other: int, swapped: str) -> Number:
        mistakes = {diagnosis: Fraction(count, whole) for diagnosis, count in counts.items()} | {
            swapped: Fraction(hits, other)
        }
        follows = Follows("true_positives", by=lambda own: Fraction(own) / whole)
        return Number(
            name,
            f"What is the {name}?",
            Fraction(hits, whole),
            places=2,
            proportion=True,
            mistakes=mistakes,
            follows=follows,
        )

    def verdict(index: int) -> str:
        if index not in result.counted:
            return "dropped"
        return "TP" if index in result.hits else "FP, repeat" if index in result.duplicates else "FP"

    header = ["Detection", *(str(number) for number in range(1, len(scores) + 1))]
    return Question(
        f"An image holds {plural(given.objects, 'object')} of one class, numbered from 1. Each detection overlaps "
        f"one of them, with the intersection over union (IoU) shown. "
        + f"Detections with a score below ${num(given.least_score)}$ are dropped first. "
        * bool(given.least_score)
        + f"A detection is a true positive if its IoU is at least ${num(given.threshold)}$ "
        "and no true positive with a higher score has the same object. "
        "Otherwise it is a false positive.",
        table(header, [["Score", *scores], ["Object", *targets], ["IoU", *ious]]),
        parts=[
            Number(
                "true_positives",
                "How many true positives are there?",
                hits,
                mistakes=counts,
                within=(0, None),
                weight=2,
            ),
            share("recall", given.objects, counted, "Divided by the number of detections, which gives the precision."),
            share("precision", counted, given.objects, "Divided by the number of objects, which gives the recall."),
        ],
        solution=[
            "Go down the scores, marking true positives (TP) and false positives (FP). A repeat overlaps an object "
            "that is already taken.",
            table(header, [["Verdict", *map(verdict, range(len(scores)))]]),
            rf"Recall is the true positives over the objects: "
            rf"${hits} / {given.objects} \approx {num(Fraction(hits, given.objects), 2)}$.",
            rf"Precision is the true positives over the detections that count: "
            rf"${hits} / {counted} \approx {num(Fraction(hits, counted), 2)}$.",
        ],
        flaws={"Too few detections are correct.": hits < 3},
        room=2,
    )
