"""Class names, and the givens and wording that questions about class scores share."""

from collections.abc import Sequence
from math import exp
from typing import Annotated, Self

from question_bank._wording import listed
from quizgen.authoring import (
    Block,
    Cosmetic,
    Draw,
    Exact,
    Field,
    Givens,
    Name,
    Real,
    model_validator,
    num,
    products,
    table,
    terms,
)
from quizgen.solvers.softmax import Softmax

SCORES = {"Linear classifier": "f = Wx + b"}
_GROUPS = (
    ("boat", "cat", "plane", "truck", "frog", "horse"),
    ("forest", "water", "urban", "crops", "desert", "snow"),
    ("apple", "pear", "lemon", "mango", "plum", "peach"),
    ("shirt", "boot", "coat", "dress", "scarf", "glove"),
    ("oak", "pine", "birch", "maple", "beech", "elm"),
)

Classes = Annotated[list[Name], Field(min_length=2, max_length=26)]


def draw_classes(draw: Draw, count: int) -> list[str]:
    return draw.sample(draw.pick(*_GROUPS), count)


def check_classes(classes: Sequence[str], count: int, what: str, label: str = "") -> None:
    if len(set(classes)) < len(classes):
        raise ValueError("The classes must have different names")
    if len(classes) != count:
        raise ValueError(f"There are {len(classes)} classes but {count} {what}. Give one for each class")
    if label and label not in classes:
        raise ValueError(f"The label '{label}' is not one of the classes: {', '.join(classes)}")


class Scored(Givens):
    """One sample's scores, and its true class."""

    scores: list[Exact]
    classes: Cosmetic[Classes]
    label: Cosmetic[Name]

    @model_validator(mode="after")
    def _one_score_per_class(self) -> Self:
        check_classes(self.classes, len(self.scores), "scores", self.label)
        return self

    @property
    def true(self) -> int:
        return self.classes.index(self.label)

    def shown(self) -> Block:
        return table(["Class", *self.classes], [["Score $s$", *self.scores]])


def in_order(classes: Sequence[str]) -> str:
    return f"{listed(classes)}, in that order"


def score_lines(
    classes: Sequence[str],
    weights: Sequence[Sequence[Real]],
    biases: Sequence[Real],
    x: Sequence[Real],
    scores: Sequence[Real],
) -> str:
    """Each class's score, worked out."""
    return "\n".join(
        f"- {name}: ${products(row, x)}{terms([0, bias])[1:]} = {num(score)}$"
        for name, row, bias, score in zip(classes, weights, biases, scores)
    )


def power_lookups(*results: Softmax) -> dict[str, Real]:
    exponents = sorted({exponent for result in results for exponent in result.exponents if exponent}, key=float)
    return {f"e^{{{num(exponent)}}}": exp(exponent) for exponent in exponents}
