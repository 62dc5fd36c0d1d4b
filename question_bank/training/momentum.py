"""Steps of gradient descent with momentum."""

from question_bank._rows import Row, draw_tenths, draw_weights, from_row, labels, row_part, row_text
from question_bank.training._updates import MOST_STEPS, UPHILL, Weights, after_steps, bracketed, step_working
from quizgen.authoring import (
    Draw,
    ExactMatrix,
    Field,
    Givens,
    PositiveExact,
    Probability,
    Question,
    Real,
    num,
    template,
)
from quizgen.solvers.training import Update, descend, stepped

RULE = r"v \leftarrow \beta v + g, \quad w \leftarrow w - \eta v"
FORGOT = "Left out the momentum."


class Run(Givens):
    """One row of `gradients` for each step. The velocity starts at 0 unless it is given."""

    start: Weights
    gradients: ExactMatrix = Field(max_length=MOST_STEPS)
    learning_rate: PositiveExact
    momentum: Probability
    velocity: Weights | None = None


def draw_run(draw: Draw) -> Run:
    steps, sign = draw.by_difficulty(1, 3, 3), draw.pick(-1, 1)
    gradients = [draw_weights(draw, 1, 6, 1) for _ in range(steps)]
    if draw.difficulty == "hard":  # a valley: one slope keeps its sign while the other alternates
        gradients = [[sign * abs(g), (-1) ** index * draw.decimal(1, 6, 1)] for index, (g,) in enumerate(gradients)]
    return Run(
        start=draw_weights(draw, len(gradients[0]), 4),
        gradients=gradients,
        learning_rate=draw_tenths(draw, 1, 2, 5),
        momentum=draw_tenths(draw, 5, 8, 9),
        velocity=draw_weights(draw, 1, 4, 1) if draw.difficulty == "easy" else None,
    )


@template("training/momentum", title="Gradient descent with momentum", draw=draw_run, formulas={"Momentum": RULE})
def momentum(given: Run) -> Question:
    rate, beta, steps, count = given.learning_rate, given.momentum, len(given.gradients), len(given.start)
    initial: Row = given.velocity or [0] * count

    def run(beta: Real = beta, share: Real = 1, rate: Real = rate) -> list[Update]:
        return descend(
            given.start, [[share * g for g in row] for row in given.gradients], rate, momentum=beta, velocity=initial
        )

    updates = run()
    last, velocities = updates[-1], [initial, *(each.direction for each in updates)]
    wrong = {
        FORGOT: run(beta=0)[-1],
        "Did not multiply the old velocity by β.": run(beta=1)[-1],
        "Multiplied the gradient by 1 − β, which is another convention.": run(share=1 - beta)[-1],
        "Subtracted the gradient from the velocity.": run(share=-1)[-1],
    }
    listed = ", then ".join(f"${row_text(row)}$" for row in given.gradients)
    return Question(
        rf"Each step of gradient descent with momentum sets $v \leftarrow \beta v + g$ for the gradient $g$, and then $w \leftarrow w - \eta v$. "
        rf"Here $\beta = {num(beta)}$ and $\eta = {num(rate)}$. Start from $w = {row_text(given.start)}$ and $v = {row_text(initial)}$. "
        + (
            f"The gradients in the next {steps} steps are {listed}."
            if steps > 1
            else f"The gradient in the next step is {listed}."
        ),
        parts=[
            row_part(
                "velocity",
                f"What is $v$ {after_steps(steps)}?",
                last.direction,
                labels=labels("v", count),
                mistakes={diagnosis: other.direction for diagnosis, other in wrong.items()},
            ),
            row_part(
                "weights",
                f"What is $w$ {after_steps(steps)}?",
                last.after,
                labels=labels("w", count),
                mistakes={
                    **{diagnosis: other.after for diagnosis, other in wrong.items()},
                    UPHILL: run(rate=-rate)[-1].after,
                    "Moved the weights only once, by the last velocity.": stepped(given.start, last.direction, rate),
                },
                follows=from_row("velocity", lambda theirs: stepped(last.before, theirs, rate)),
            ),
        ],
        solution=[
            rf"Step {number}: $v = {num(beta)} \cdot {bracketed(old)} + {bracketed(each.gradient)} = {row_text(each.direction)}$ "
            f"and $w = {step_working(each.before, rate, each.direction, each.after)}$."
            for number, (old, each) in enumerate(zip(velocities, updates), 1)
        ],
        answers={"velocity": last.direction, "weights": last.after},
        must_catch=[FORGOT],
    )
