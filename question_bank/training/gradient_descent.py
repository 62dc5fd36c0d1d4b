"""A few steps of gradient descent on a quadratic loss."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction

from question_bank._rows import Row, draw_weights, from_row, labels, row_part, row_text, symbols
from question_bank._wording import linear_text
from question_bank.training._updates import (
    FORMULAS,
    MOST_STEPS,
    NO_RATE,
    RULE,
    UPHILL,
    Weights,
    after_steps,
    step_working,
)
from quizgen.authoring import Draw, Exact, Field, Givens, Positive, PositiveExact, Question, Real, num, plural, template
from quizgen.solvers.training import Quadratic, descend


class Descent(Givens):
    """The loss is Σ squares[i] · wᵢ² + Σ linear[i] · wᵢ + cross · w₁w₂ + constant."""

    squares: Weights
    linear: Weights
    cross: Exact = Field(default=0, validate_default=True)
    constant: Exact = Field(default=0, validate_default=True)
    start: Weights
    learning_rate: PositiveExact
    steps: Positive = Field(1, le=MOST_STEPS)


def draw_descent(draw: Draw) -> Descent:
    count = draw.by_difficulty(1, 1, 2)
    squares = draw.vector(count, 1, 4)
    return Descent(
        squares=squares,
        linear=draw_weights(draw, count, 8, 1),
        cross=Fraction(draw.nonzero(-2, 2) if count > 1 else 0),
        start=draw_weights(draw, count, 4, 1),
        learning_rate=Fraction(
            draw.pick(*(percent for percent in (5, 10, 20, 30) if percent * max(squares) < 100)), 100
        ),
        steps=draw.by_difficulty(1, 2, 2),
    )


def polynomial(terms: Sequence[tuple[Real, str]]) -> str:
    return linear_text(*zip(*terms))


@template("training/gradient-descent", title="Steps of gradient descent", draw=draw_descent, formulas=FORMULAS)
def gradient_descent(given: Descent) -> Question:
    loss, rate, steps = Quadratic(given.squares, given.linear, given.cross), given.learning_rate, given.steps
    updates = descend(given.start, [loss.gradient] * steps, rate)
    first, names = updates[0].gradient, symbols("w", len(given.start))

    def end(gradients: Sequence[Row | Callable[[Row], Row]], rate: Real = rate) -> Callable[[], Row]:
        return lambda: descend(given.start, gradients, rate)[-1].after

    misread = {
        "Left out the 2 when differentiating a square.": replace(loss, squares=[a / 2 for a in given.squares]),
        "Dropped the linear term when differentiating.": replace(loss, linear=[0] * len(names)),
        "Got the sign of the linear term wrong.": replace(loss, linear=[-b for b in given.linear]),
        "Dropped the cross term when differentiating.": replace(loss, cross=0),
    }
    squares, cross = [(a, f"{name}^2") for a, name in zip(given.squares, names)], (given.cross, " ".join(names[:2]))
    others = [*names[1::-1], *[""] * len(names)]
    slopes = [
        rf"$\partial L / \partial {name} = {polynomial([(2 * a, name), (given.cross * (index < 2), others[index]), (b, '')])}$"
        for index, (name, a, b) in enumerate(zip(names, given.squares, given.linear))
    ]
    w = "w" if len(names) == 1 else f"({', '.join(names)})"
    return Question(
        f"The loss $L = {polynomial([*squares, cross, *zip(given.linear, names), (given.constant, '')])}$ is minimised by gradient descent, "
        rf"${RULE}$, with learning rate $\eta = {num(rate)}$. It starts at ${w} = {row_text(given.start)}$ and takes {plural(steps, 'step')}."
        + " Each step updates all weights at once."
        * (len(names) > 1),
        parts=[
            row_part(
                "gradient",
                "What is the gradient at the start?",
                first,
                labels=[rf"$\partial L / \partial {name}$" for name in names],
                mistakes={text: other.gradient(given.start) for text, other in misread.items()}
                | {"Gave the direction of the step, which is minus the gradient.": [-each for each in first]},
            ),
            row_part(
                "weights",
                f"What is ${w}$ {after_steps(steps)}?",
                updates[-1].after,
                labels=labels("w", len(names)),
                weight=min(steps, 2),
                mistakes={
                    UPHILL: end([loss.gradient] * steps, -rate),
                    NO_RATE: end([loss.gradient] * steps, 1),
                    "Used the first gradient for every step.": end([first] * steps),
                    "Stopped one step early.": updates[max(steps - 2, 0)].after,
                    **{text: end([other.gradient] * steps) for text, other in misread.items()},
                },
                follows=from_row("gradient", lambda theirs: end([theirs, *[loss.gradient] * (steps - 1)])()),
            ),
        ],
        solution=[
            f"Differentiate: {' and '.join(slopes)}.",
            *(
                f"Step {number}: at ${w} = {row_text(each.before)}$ the gradient is ${row_text(each.gradient)}$, "
                f"so ${w} = {step_working(each.before, rate, each.gradient, each.after)}$."
                for number, each in enumerate(updates, 1)
            ),
        ],
        answers={"gradient": first, "weights": updates[-1].after, "path": [each.after for each in updates]},
        flaws={"A gradient is 0.": any(0 in each.gradient for each in updates)},
    )
