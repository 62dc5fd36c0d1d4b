"""What the questions on update rules share."""

from typing import Annotated

from question_bank._rows import Row, row_text
from question_bank._wording import equals
from quizgen.authoring import ExactVector, Field, Real, factor, num, vec

MOST_STEPS = 50
Weights = Annotated[ExactVector, Field(max_length=20)]

RULE = r"w \leftarrow w - \eta \, \partial L / \partial w"
FORMULAS = {"Gradient descent": RULE}
UPHILL = "Stepped along the gradient, not against it."
NO_RATE = "Left out the learning rate."


def bracketed(values: Row) -> str:
    return vec(values) if len(values) > 1 else factor(values[0])


def step_working(before: Row, rate: Real, direction: Row, after: Row) -> str:
    """w − η · direction with the numbers put in."""
    result = f"= {vec(after)}" if len(after) > 1 else equals(after[0])
    return rf"{row_text(before)} - {num(rate)} \cdot {bracketed(direction)} {result}"


def after_steps(count: int) -> str:
    return "after the step" if count == 1 else f"after {count} steps"
