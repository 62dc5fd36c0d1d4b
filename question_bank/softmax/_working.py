"""The formulas, working and printed values that softmax questions share."""

from collections.abc import Callable, Sequence
from math import log

from question_bank._scores import power_lookups
from quizgen.authoring import Block, Real, num, table, terms
from quizgen.solvers.softmax import Softmax, softmax

PLACES = 3
FORMULAS = {"Softmax": r"p_k = \frac{e^{s_k}}{\sum_j e^{s_j}}", "Cross-entropy loss": r"L = -\ln p_y"}
BASE_TEN = "Used the logarithm to base 10."
BASE_TWO = "Used the logarithm to base 2."
NO_EXP = "Divided the scores by their sum, without exponentiating."


def working(classes: Sequence[str], result: Softmax) -> list[Block]:
    """From the scores to the probabilities."""
    exponent = "s - t" if result.shift else "s"
    rows: list[list[Real | str]] = [
        [f"${exponent}$", *result.exponents],
        [f"$e^{{{exponent}}}$", *(f"${num(power, 4)}$" for power in result.powers)],
        ["$p$", *(f"${num(probability, PLACES)}$" for probability in result.probabilities)],
    ]
    return [
        f"Subtracting $t = {num(result.shift)}$ from every score leaves the probabilities as they are. "
        * bool(result.shift)
        + rf"Exponentiate, and divide each result by the sum ${terms(result.powers, 4)} \approx {num(result.total, 4)}$.",
        table(["Class", *classes], rows),
    ]


def probability_mistakes(scores: Sequence[Real]) -> dict[str, Callable[[], list[Real]]]:
    return {
        NO_EXP: lambda: [score / sum(scores) for score in scores],
        "Negated the scores before exponentiating.": lambda: softmax([-score for score in scores]).probabilities,
        "Used powers of 2, not of e.": lambda: softmax([score * log(2) for score in scores]).probabilities,
        "Applied a sigmoid to each score by itself.": lambda: [
            softmax([score, 0]).probabilities[0] for score in scores
        ],
    }


def loss_mistakes(loss: Real) -> dict[str, Real]:
    return {BASE_TEN: loss / log(10), BASE_TWO: loss / log(2), "Left out the minus sign.": -loss}


def log_lookups(*values: Real) -> dict[str, Real]:
    """The logarithms of the values as they are printed, in rising order so that none stands out."""
    printed = (num(value, PLACES).rstrip("0").rstrip(".") for value in sorted(values))
    return {rf"\ln {text}": log(float(text)) for text in printed if float(text) > 0}


def loss_lookups(*results: Softmax) -> dict[str, Real]:
    """The logarithm of a probability would be the loss itself, so that of the sum is given, beside a decoy."""
    sums = (value for result in results for value in (result.total, result.total + 1))
    return power_lookups(*results) | log_lookups(*sums)
