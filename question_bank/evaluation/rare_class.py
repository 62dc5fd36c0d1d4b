"""Working back from reported rates to counts, where one class is rare."""

from fractions import Fraction

from question_bank._wording import equals
from question_bank.evaluation._rates import (
    ERROR_RATE,
    FALSE_POSITIVE_RATE,
    GAVE_RECALL,
    PLACES,
    PRECISION,
    RECALL,
    quotient,
    rate,
)
from quizgen.authoring import (
    Cosmetic,
    Draw,
    Follows,
    Givens,
    Name,
    Number,
    Positive,
    Probability,
    Question,
    Real,
    factor,
    num,
    template,
)
from quizgen.solvers.evaluation import Outcomes, from_rates

GAVE_FN = "Gave the false negatives."


class Report(Givens):
    """Give either `precision` or `false_positive_rate`."""

    total: Positive
    positives: Positive
    recall: Probability
    precision: Probability | None = None
    false_positive_rate: Probability | None = None
    target: Cosmetic[Name] = "the target"


def draw_report(draw: Draw) -> Report:
    positives, recall = 20 * draw.integer(2, 12), draw.decimal(0.55, 0.95, 0.05)
    precisions = [Fraction(each, 100) for each in range(20, 91, 5) if recall * positives * 100 % each == 0]
    backwards = draw.difficulty == "hard"
    return Report(
        total=positives + 100 * draw.integer(8, 20),
        positives=positives,
        recall=recall,
        precision=draw.pick(*precisions) if backwards else None,
        false_positive_rate=None if backwards else draw.decimal(0.02, 0.15, 0.01),
        target=draw.pick("a crack", "a wildfire", "a pothole", "a ship", "a bird's nest"),
    )


@template(
    "evaluation/rare-class",
    title="From reported rates back to counts",
    draw=draw_report,
    difficulties=("medium", "hard"),
    formulas={"Precision": PRECISION, "Recall": RECALL, "False-positive rate": FALSE_POSITIVE_RATE},
)
def rare_class(given: Report) -> Question:
    total, positives, precision = given.total, given.positives, given.precision
    found = from_rates(total, positives, given.recall, precision, given.false_positive_rate)
    stated = (
        f"precision of ${num(precision)}$"
        if precision
        else f"false-positive rate of ${num(found.false_positive_rate)}$"
    )
    parts, working = from_precision(given, found) if precision else from_false_positive_rate(given, found)
    mistakes: dict[str, Real] = {
        GAVE_FN: found.fn,
        "Applied the recall to all the images.": given.recall * total,
        "Gave all the actual positives.": positives,
    }
    return Question(
        f"Of {total} test images, {positives} show {given.target}; these are the positives. "
        f"On these {total} images, a detector has a recall of ${num(given.recall)}$ and a {stated}.",
        parts=[Number("tp", "How many true positives are there?", found.tp, mistakes=mistakes), *parts],
        solution=[
            rf"Recall is the share of positives that are found: $TP = {factor(given.recall)} \cdot {positives} = {found.tp}$.",
            *working,
        ],
        answers={"accuracy": found.accuracy, "precision": found.precision},
        room=4,
    )


def false_positives_part(found: Outcomes, mistakes: dict[str, Real], follows: Follows | None = None) -> Number:
    usual = {GAVE_FN: found.fn, "Gave all the predicted positives.": found.tp + found.fp}
    return Number("fp", "How many false positives are there?", found.fp, mistakes=usual | mistakes, follows=follows)


def from_precision(given: Report, found: Outcomes) -> tuple[list[Number], list[str]]:
    """The parts and the working that lead to the accuracy."""
    tp, fp, precision = found.tp, found.fp, found.precision
    total, negatives = given.total, given.total - given.positives
    false_positives = false_positives_part(
        found,
        {
            "Took the false positives as a share of the true positives.": tp * (1 - precision),
            "Took the false positives as a share of the negatives.": negatives * (1 - precision),
        },
        Follows("tp", by=lambda hits: hits / precision - hits),
    )
    accuracy = rate(
        "accuracy",
        "What is the detector's accuracy?",
        found.accuracy,
        {
            ERROR_RATE: 1 - found.accuracy,
            "Left out the true negatives.": Fraction(tp, total),
            "Counted only the false positives as errors.": Fraction(total - fp, total),
            "Counted only the false negatives as errors.": Fraction(total - found.fn, total),
            "Averaged precision and recall.": (precision + given.recall) / 2,
        },
        Follows("tp", "fp", by=lambda hits, alarms: Fraction(hits + negatives - alarms) / total),
    )
    return [false_positives, accuracy], [
        "Precision is the share of alarms that are right, so "
        f"there are ${tp} / {factor(precision)} = {tp + fp}$ alarms, and $FP = {tp + fp} - {tp} = {fp}$.",
        f"$TN = {negatives} - {fp} = {found.tn}$, so the accuracy is $({tp} + {found.tn}) / {total} {equals(found.accuracy, PLACES)}$. "
        f"For comparison, a detector that never raises an alarm scores ${quotient(negatives, total)}$.",
    ]


def from_false_positive_rate(given: Report, found: Outcomes) -> tuple[list[Number], list[str]]:
    """The parts and the working that lead to the precision."""
    tp, fp, fpr = found.tp, found.fp, found.false_positive_rate
    total, positives, negatives = given.total, given.positives, given.total - given.positives
    false_positives = false_positives_part(
        found,
        {"Applied the rate to all the images.": total * fpr, "Applied the rate to the positives.": positives * fpr},
    )
    precision = rate(
        "precision",
        "What is the detector's precision?",
        found.precision,
        {
            GAVE_RECALL: found.recall,
            "Gave the true-negative rate.": 1 - fpr,
            "Gave the share of alarms that are false.": 1 - found.precision,
            "Divided by the number of all images.": Fraction(tp, total),
        },
        Follows("tp", "fp", by=lambda hits, alarms: Fraction(hits) / (hits + alarms)),
    )
    return [false_positives, precision], [
        f"The false-positive rate is a share of the ${total} - {positives} = {negatives}$ negatives: "
        rf"$FP = {factor(fpr)} \cdot {negatives} = {fp}$.",
        f"${PRECISION} = {quotient(tp, tp + fp)}$.",
    ]
