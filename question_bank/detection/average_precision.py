"""Average precision from a ranked list of detections."""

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
    Step,
    Vector,
    num,
    plural,
    table,
    template,
    terms,
)
from quizgen.solvers.detection import average_precision, hit_ranks, precisions_at_hits, ranking

RAW = "Did not interpolate the precisions."


class Ranked(Givens):
    scores: list[Probability] = Field(min_length=1, max_length=100)
    correct: list[bool]
    objects: Positive
    interpolated: bool = False


def draw_ranked(draw: Draw) -> Ranked:
    count, hits = draw.by_difficulty(easy=(6, 3), medium=(7, 4), hard=(8, 4))
    scores, easy = draw.sample(range(6, 20), count), draw.difficulty == "easy"
    return Ranked(
        scores=[Fraction(score, 20) for score in scores],
        correct=draw.shuffled([True] * hits + [False] * (count - hits)),
        objects=hits if easy else hits + draw.pick(1, 2),
        interpolated=draw.difficulty == "hard",
    )


@template("detection/average-precision", title="Average precision", draw=draw_ranked)
def averaged(given: Ranked, step: Step) -> Question:
    if len(given.correct) != len(given.scores):
        raise ValueError("Each detection needs one score and one entry in 'correct'.")
    hits, objects, smooth = [given.correct[index] for index in ranking(given.scores)], given.objects, given.interpolated
    precisions, ranks = precisions_at_hits(hits), hit_ranks(hits)
    result, unsorted = average_precision(precisions, objects, smooth, step), precisions_at_hits(given.correct)
    in_order = "Took the detections in the table's order, not in order of score."
    steps = ", ".join(f"${found}/{rank}$" for found, rank in enumerate(ranks, 1))
    return Question(
        f"A test set holds {plural(objects, 'object')} of one class. Each detection below has been judged a true "
        f"positive (TP) or a false positive (FP). "
        "Rank the detections from the highest score down. The average precision (AP) is the sum of the precisions at the ranks of the true "
        "positives, divided by the number of objects."
        + " For the AP, interpolate first: replace each precision by the highest one at that rank or any later rank."
        * smooth,
        table(
            ["Score", *(f"${num(score)}$" for score in given.scores)],
            [["Verdict", *("TP" if hit else "FP" for hit in given.correct)]],
        ),
        parts=[
            Vector(
                "precisions",
                f"Give the precision at each true positive, from the highest score down{', before interpolation' * smooth}.",
                precisions,
                places=2,
                proportion=True,
                mistakes={
                    in_order: unsorted,
                    "Gave the recalls.": [Fraction(found, objects) for found in range(1, len(ranks) + 1)],
                    "Divided by the number of all detections, not by the rank.": [
                        Fraction(found, len(hits)) for found in range(1, len(ranks) + 1)
                    ],
                    "Counted only the latest true positive, not all so far.": [Fraction(1, rank) for rank in ranks],
                },
                weight=2,
            ),
            Number(
                "average_precision",
                f"What is the {'interpolated ' * smooth}average precision?",
                result.value,
                places=2,
                proportion=True,
                mistakes={
                    "Divided by the number of true positives, forgetting the missed objects.": result.value
                    * objects
                    / len(ranks),
                    "Divided by the number of detections.": result.value * objects / len(hits),
                    "Gave the final recall.": Fraction(len(ranks), objects),
                    in_order: average_precision(unsorted, objects, smooth).value,
                    RAW: average_precision(precisions, objects, False).value,
                },
                follows=Follows("precisions", by=lambda own: average_precision(own, objects, smooth).value),
            ),
        ],
        solution=[
            f"In order of score, the verdicts are {', '.join('TP' if hit else 'FP' for hit in hits)}.",
            f"Precision is the true positives so far over the rank. At the true positives it is {steps}.",
            *[
                f"Taking the highest precision from each rank onwards gives {', '.join(f'${num(each, 3)}$' for each in result.terms)}."
            ]
            * smooth,
            rf"$\mathrm{{AP}} = ({terms(result.terms, 3)}) / {objects} \approx {num(result.value, 2)}$.",
        ],
        must_catch=[RAW] * smooth,
        flaws={"The table is already in order of score.": given.scores == sorted(given.scores, reverse=True)},
        room=3,
    )
