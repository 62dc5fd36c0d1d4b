"""How a rate is asked for, and how its working is printed."""

from collections.abc import Callable, Mapping
from fractions import Fraction

from question_bank._wording import equals
from quizgen.authoring import Follows, Number, Real, num

Mistakes = Mapping[str, Real | Callable[[], Real]]

PLACES = 3
PRECISION = r"\text{precision} = TP / (TP + FP)"
RECALL = r"\text{recall} = TP / (TP + FN)"
FALSE_POSITIVE_RATE = r"\text{FPR} = FP / (FP + TN)"
GAVE_RECALL = "Gave the recall: divided by the actual positives."
GAVE_PRECISION = "Gave the precision: divided by the predicted positives."
ERROR_RATE = "Gave the share of wrong predictions."


def rate(
    name: str,
    prompt: str,
    value: Real,
    mistakes: Mistakes,
    follows: Follows | None = None,
) -> Number:
    return Number(name, prompt, value, places=PLACES, proportion=True, mistakes=mistakes, follows=follows)


def numbered(images: int) -> list[str]:
    """The header of a table with one column for each image."""
    return ["Image", *map(str, range(1, images + 1))]


def quotient(part: int | Fraction, whole: int) -> str:
    return f"{num(part)} / {whole} {equals(Fraction(part, whole), PLACES)}"
