"""From scores to decisions: one point of the ROC curve, and the area under it."""

from dataclasses import astuple
from fractions import Fraction

from question_bank.evaluation._rates import FALSE_POSITIVE_RATE, GAVE_PRECISION, RECALL, numbered, quotient, rate
from quizgen.authoring import (
    AnyPart,
    Draw,
    Exact,
    ExactVector,
    Field,
    Follows,
    Givens,
    Question,
    Vector,
    num,
    table,
    template,
    terms,
)
from quizgen.solvers.evaluation import at_threshold, pairs_won


class Scores(Givens):
    scores: ExactVector = Field(max_length=200)
    positive: list[bool]
    threshold: Exact
    auc: bool = False


def draw_scores(draw: Draw) -> Scores:
    count = draw.by_difficulty(10, 12, 10)
    scores = sorted((Fraction(each, 20) for each in draw.sample(range(1, 20), count)), reverse=True)
    # Positives tend to score higher, as they do with a detector that is of some use.
    ranked = sorted(range(count), key=lambda index: index + draw.integer(0, 2 * count))
    positives = ranked[: draw.integer(3, count - 3)]
    order = range(count) if draw.difficulty != "medium" else draw.shuffled(range(count))
    return Scores(
        scores=[scores[index] for index in order],
        positive=[index in positives for index in order],
        threshold=scores[draw.integer(3, count - 4)],
        auc=draw.difficulty == "hard",
    )


@template(
    "evaluation/threshold",
    title="A threshold on scores, and the ROC curve",
    draw=draw_scores,
    formulas={"Recall": RECALL, "False-positive rate": FALSE_POSITIVE_RATE},
)
def threshold(given: Scores) -> Question:
    scores, positive = given.scores, given.positive
    found = at_threshold(scores, positive, given.threshold)
    tp, fp, fn, tn = astuple(found)
    strict = at_threshold(
        scores, positive, min((score for score in scores if score > given.threshold), default=given.threshold + 1)
    )
    at_edge = "Counted a score equal to the threshold as negative."
    parts: list[AnyPart] = [
        Vector(
            "counts",
            "Count the true and false positives (TP, FP), and the false and true negatives (FN, TN).",
            [tp, fp, fn, tn],
            labels=["TP", "FP", "FN", "TN"],
            within=(0, len(scores)),
            mistakes={
                at_edge: astuple(strict),
                "Swapped the false positives and the false negatives.": [tp, fn, fp, tn],
                "Swapped the false and the true negatives.": [tp, fp, tn, fn],
            },
            weight=2,
        ),
        rate(
            "recall",
            "What is the true-positive rate (recall) at this threshold?",
            found.recall,
            {
                GAVE_PRECISION: lambda: found.precision,
                at_edge: strict.recall,
                "Divided by the number of all images.": Fraction(tp, len(scores)),
                "Gave the accuracy.": found.accuracy,
            },
            Follows("counts", by=lambda own: Fraction(own[0]) / (own[0] + own[2])),
        ),
        rate(
            "false_positive_rate",
            "What is the false-positive rate at this threshold?",
            found.false_positive_rate,
            {
                "Divided by the predicted positives.": lambda: 1 - found.precision,
                "Divided by the number of all images.": Fraction(fp, len(scores)),
                "Gave the true-negative rate.": 1 - found.false_positive_rate,
                at_edge: strict.false_positive_rate,
            },
            Follows("counts", by=lambda own: Fraction(own[1]) / (own[1] + own[3])),
        ),
    ]
    solution = [
        f"Of the images that score at least ${num(given.threshold)}$, the positives give $TP = {tp}$ and the negatives $FP = {fp}$. "
        f"Of the rest, the positives give $FN = {fn}$ and the negatives $TN = {tn}$.",
        f"${RECALL} = {quotient(tp, tp + fn)}$ and ${FALSE_POSITIVE_RATE} = {quotient(fp, fp + tn)}$.",
    ]
    flaws = {
        "One of the four outcomes does not occur.": not (tp and fp and fn and tn),
        "The two rates are equal.": found.recall == found.false_positive_rate,
    }
    if given.auc:
        won, pairs = pairs_won(scores, positive), (tp + fn) * (fp + tn)
        area = Fraction(sum(won), pairs)
        wrong = {
            "Counted the pairs that are in the wrong order.": 1 - area,
            "Used the one given threshold alone.": (found.recall + 1 - found.false_positive_rate) / 2,
            "Gave the accuracy.": found.accuracy,
            "Gave the true-positive rate.": found.recall,
        }
        flaws["A wrong method gives the area."] = area in (*wrong.values(), found.false_positive_rate)
        parts.append(rate("auc", "What is the area under the ROC curve, over all thresholds?", area, wrong))
        solution.append(
            "The area is the share of positive-negative pairs in which the positive scores higher, a tie counting a half. "
            f"For each positive, count the negatives below it: "
            f"$({terms(won)}) / ({tp + fn} \\cdot {fp + tn}) = {quotient(Fraction(sum(won)), pairs)}$."
        )
    return Question(
        f"A detector scores {len(scores)} images. "
        f"It predicts positive (+) when the score is at least ${num(given.threshold)}$, and negative (−) otherwise.",
        table(
            numbered(len(scores)),
            [["Score", *scores], ["True class", *("$+$" if each else "$-$" for each in positive)]],
        ),
        parts=parts,
        solution=solution,
        flaws=flaws,
        room=4,
    )
