"""Subtracting the largest score, so that no exponential overflows."""

from fractions import Fraction
from math import exp

from question_bank._scores import Scored, draw_classes, power_lookups
from question_bank.softmax._working import FORMULAS, PLACES, log_lookups
from quizgen.authoring import AnyPart, Draw, Follows, Number, Question, Real, Step, Vector, num, template, terms, vec
from quizgen.solvers.softmax import softmax

LOG_SUM = r"\ln \sum_j \exp(s_j)"


class Extreme(Scored):
    ask_log_sum: bool = False


def draw_extreme(draw: Draw) -> Extreme:
    classes = draw_classes(draw, draw.by_difficulty(3, 4, 4))
    sign = 1 if draw.difficulty == "easy" else draw.fixed.pick(1, -1)
    top = sign * draw.integer(760, 2400)
    drops = draw.shuffled(
        [0, *draw.sample(range(2, 8, 2) if draw.difficulty == "easy" else range(1, 7), len(classes) - 1)]
    )
    scores = [top - Fraction(drop, 2) for drop in drops]
    return Extreme(scores=scores, classes=classes, label=draw.pick(*classes), ask_log_sum=draw.difficulty == "hard")


@template("softmax/max-shift", title="Softmax without overflow", draw=draw_extreme, formulas=FORMULAS, calculator=True)
def max_shift(given: Extreme, step: Step) -> Question:
    scores, true, top = given.scores, given.true, max(given.scores)
    result = softmax(scores, step, shift=top)
    probability, total = result.probabilities[true], result.total
    parts: list[AnyPart] = [
        Vector(
            "shifted",
            "Give the shifted scores $s - t$.",
            result.exponents,
            labels=given.classes,
            mistakes={
                "Subtracted the smallest score, not the largest.": [score - min(scores) for score in scores],
                "Subtracted each score from the largest.": [top - score for score in scores],
                "Subtracted the mean score.": [score - sum(scores) / len(scores) for score in scores],
            },
        ),
        Number(
            "probability",
            f"Compute the softmax probability of {given.label}.",
            probability,
            places=PLACES,
            proportion=True,
            mistakes={
                "Divided the scores by their sum, without exponentiating.": lambda: scores[true] / sum(scores),
                "Subtracted each score from the largest.": lambda: softmax([-score for score in scores]).probabilities[
                    true
                ],
                "Did not divide by the sum of the exponentials.": exp(result.exponents[true]),
                "Took the exponential of a shifted score of 0 to be 0, not 1.": lambda: (
                    result.powers[true] / (total - 1) if result.exponents[true] else 0
                ),
                "Divided by the number of classes, not by the sum of the exponentials.": result.powers[true]
                / len(scores),
            },
            follows=Follows("shifted", by=lambda own: softmax(own).probabilities[true]),
            weight=2,
        ),
    ]
    solution = [
        f"The largest score is $t = {num(top)}$, so $s - t = {vec(result.exponents)}$. Every exponential now lies between 0 and 1.",
        "The factor $e^{-t}$ cancels between numerator and denominator, so the probabilities are unchanged. "
        rf"The exponentials sum to ${terms(result.powers, 4)} \approx {num(total, 4)}$.",
        rf"For {given.label}, $p = {num(result.powers[true], 4)} / {num(total, 4)} \approx {num(probability, PLACES)}$.",
    ]
    lookups = power_lookups(result)
    if given.ask_log_sum:
        rest = result.log_sum - top
        mistakes: dict[str, Real] = {
            "Did not add the shift back.": rest,
            "Gave the largest score alone.": top,
            "Added the sum of the exponentials, without taking its logarithm.": top + total,
            "Subtracted the logarithm from the shift.": top - rest,
        }
        prompt = f"Compute ${LOG_SUM}$ for the original scores."
        parts.append(Number("log_sum", prompt, result.log_sum, places=PLACES, mistakes=mistakes))
        solution.append(
            rf"Here the shift does not cancel: ${LOG_SUM} = t + \ln \sum_j \exp(s_j - t) = {num(top)} + \ln {num(total, 4)} "
            rf"\approx {num(result.log_sum, PLACES)}$."
        )
        lookups |= log_lookups(total - 1, total, total + 1)
    return Question(
        "To keep within the range of floating-point numbers, a program subtracts a constant $t$ from all "
        "scores before the softmax. It chooses $t$ so that the largest of the exponentials $e^{s - t}$ is exactly 1.",
        given.shown(),
        parts=parts,
        solution=solution,
        lookups=lookups,
    )
