"""An L2 penalty, and the gradient steps that it changes."""

from question_bank._rows import Row, draw_tenths, draw_weights, labels, row_part, row_text
from question_bank._wording import squares_text
from question_bank.training._updates import MOST_STEPS, UPHILL, Weights, after_steps, bracketed, step_working
from quizgen.authoring import (
    Draw,
    Exact,
    ExactMatrix,
    Field,
    Givens,
    Number,
    PositiveExact,
    Question,
    Real,
    factor,
    num,
    template,
)
from quizgen.solvers.activations import HALF
from quizgen.solvers.training import Update, descend, squared_error

FORMULAS = {"Weight decay": r"L = L_0 + \frac{\lambda}{2} \sum_j w_j^2"}


class Penalised(Givens):
    """One row of `gradients` for each step: the data loss's slopes for the weights, and then for any bias."""

    w: Weights
    b: Exact | None = None
    gradients: ExactMatrix = Field(max_length=MOST_STEPS)
    learning_rate: PositiveExact
    decay: PositiveExact
    half: bool = True


def draw_penalised(draw: Draw) -> Penalised:
    biased = draw.difficulty != "easy"
    return Penalised(
        w=draw_weights(draw, 2, 5, 1),
        b=draw_weights(draw, 1, 3, 1)[0] if biased else None,
        gradients=[draw_weights(draw, 2 + biased, 4, 1) for _ in range(draw.by_difficulty(1, 1, 2))],
        learning_rate=draw_tenths(draw, 1, 2, 5),
        decay=draw_tenths(draw, 1, 2, 4, 5),
        half=not biased or draw.fixed.coin(),
    )


@template("training/weight-decay", title="Weight decay", draw=draw_penalised, formulas=FORMULAS)
def weight_decay(given: Penalised) -> Question:
    w, rate, steps, bias = given.w, given.learning_rate, len(given.gradients), [] if given.b is None else [given.b]
    share = given.decay * (HALF if given.half else 1)
    penalty, pull = squared_error(w, share), 2 * share

    def run(pull: Real = pull, on_bias: Real = 0, rate: Real = rate) -> list[Update]:
        return descend([*w, *bias], given.gradients, rate, decay=[*[pull] * len(w), *[on_bias] * len(bias)])

    def shrunk(values: Row) -> Row:
        return [*values[: len(w)], *[0] * len(bias)]

    updates, names = run(), labels("w", len(w), *"b" * len(bias))
    joined = ", ".join(name.strip("$") for name in names)
    point = f"({joined})" if len(names) > 1 else joined
    coefficient = r"(\lambda / 2)" if given.half else r"\lambda"
    listed = ", then ".join(f"${row_text(row)}$" for row in given.gradients)
    return Question(
        rf"A model minimises $L = L_0 + {coefficient} \sum_j w_j^2$, where $L_0$ is the loss on the data and "
        rf"$\lambda = {num(given.decay)}$.{' The bias $b$ is not penalised.' * len(bias)} "
        rf"Training starts at ${point} = {row_text([*w, *bias])}$ and takes "
        rf"{'one step' if steps == 1 else f'{steps} steps'} of gradient descent on $L$, with learning rate $\eta = {num(rate)}$. "
        f"The gradient of $L_0${' in these steps' * (steps > 1)} is {listed}.",
        parts=[
            Number(
                "penalty",
                "How large is the penalty $L - L_0$ at the start?",
                penalty,
                mistakes={
                    "Left out the ½." if given.half else "Put in a ½ that this penalty does not have.": penalty
                    * (2 if given.half else HALF),
                    "Did not square the weights.": share * sum(map(abs, w)),
                    "Squared the sum of the weights.": share * sum(w) ** 2,
                    "Left out λ.": penalty / given.decay,
                    "Penalised the bias too.": squared_error([*w, *bias], share),
                },
            ),
            row_part(
                "updated",
                f"Give the parameters {after_steps(steps)}.",
                updates[-1].after,
                labels=names,
                weight=2,
                mistakes={
                    "Left out the penalty's gradient.": lambda: run(0)[-1].after,
                    "Subtracted the penalty's gradient.": lambda: run(-pull)[-1].after,
                    "Left out the 2 from the square.": lambda: run(share)[-1].after,
                    "Did not multiply the penalty's gradient by the learning rate.": lambda: run(pull / rate)[-1].after,
                    "Penalised the bias too.": lambda: run(on_bias=pull)[-1].after,
                    UPHILL: lambda: run(rate=-rate)[-1].after,
                },
            ),
        ],
        solution=[
            rf"The penalty is ${num(share)} \cdot ({squares_text(w)}) = {num(penalty)}$. "
            rf"It adds ${'2' * (not given.half)}\lambda w_j = {factor(pull)} w_j$ to the slope "
            f"for each weight{', and nothing for the bias' * len(bias)}.",
            *(
                rf"Step {number}: the gradient of $L$ is ${row_text(each.gradient)} + {num(pull)} \cdot {bracketed(shrunk(each.before))} = "
                f"{row_text(each.direction)}$, so ${point} = {step_working(each.before, rate, each.direction, each.after)}$."
                for number, each in enumerate(updates, 1)
            ),
        ],
        answers={"updated": updates[-1].after},
    )
