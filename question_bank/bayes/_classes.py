"""What the Bayes questions share: classes, the choice among them, and how results are printed."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import partial
from typing import Annotated

from quizgen.authoring import Choice, Field, Follows, Name, Real, num
from quizgen.solvers.bayes import most_probable

Classes = Annotated[list[Name], Field(min_length=2, max_length=20)]

FIGURES = 3
COVERS = ("Forest", "Grass", "Sand", "Rock", "Marsh", "Crop", "Heath")
NO_PRIOR = "Left out the priors."
SIGMA = "Mixed up the variance and the standard deviation."


def check_classes(classes: Sequence[str], **lists: Sequence[object]) -> None:
    if len(set(classes)) < len(classes):
        raise ValueError("Two classes have the same name.")
    for name, entries in lists.items():
        if len(entries) != len(classes):
            raise ValueError(f"'{name}' should have {len(classes)} entries, one for each class.")


def equals_in_figures(value: Real) -> str:
    """The end of a calculation, in LaTeX: exact where that is short."""
    if not isinstance(value, float) and Fraction(value) * 10**6 % 1 == 0:
        return f"= {num(value)}"
    return rf"\approx {num(value, figures=FIGURES + 1)}"


def label_part(
    prompt: str,
    classes: Sequence[str],
    scores: Sequence[Real],
    wrong_scores: Mapping[str, Sequence[Real]],
    follows: tuple[str, Callable[[Sequence[Real]], Sequence[Real]]],
) -> Choice:
    """The class with the highest score. `follows` names an earlier part, and turns its answer into scores."""

    def winner(values: Sequence[Real]) -> str:
        return classes[most_probable(values)]

    wrong = {**wrong_scores, "Chose the class with the lowest score.": [-score for score in scores]}
    return Choice(
        "label",
        prompt,
        winner(scores),
        options=classes,
        ordered=True,
        mistakes={diagnosis: partial(winner, values) for diagnosis, values in wrong.items()},
        follows=Follows(follows[0], by=lambda own: winner(follows[1](own))),
    )
