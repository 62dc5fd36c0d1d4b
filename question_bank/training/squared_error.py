"""The squared error of a network's outputs, and its gradient."""

from fractions import Fraction

from question_bank._rows import Row, from_row, labels, row_part, row_text, symbols
from quizgen.authoring import (
    AnyPart,
    Draw,
    ExactMatrix,
    Field,
    Givens,
    Number,
    Question,
    Real,
    factor,
    num,
    table,
    template,
    terms,
)
from quizgen.solvers.activations import HALF
from quizgen.solvers.algebra import magnitude
from quizgen.solvers.training import differences, squared_error

MOST_OUTPUTS = 300
FORMULAS = {"Squared error": r"E = \sum_k \frac{1}{2} (t_k - y_k)^2"}


class Outputs(Givens):
    """One row per sample. `gradient` also asks for the mean loss's gradient at the first sample's outputs."""

    outputs: ExactMatrix = Field(max_length=50)
    targets: ExactMatrix
    half: bool = True
    gradient: bool = False


def draw_outputs(draw: Draw) -> Outputs:
    samples = draw.by_difficulty(1, 1, 2)
    return Outputs(
        outputs=draw.matrix(samples, 3, 0.1, 0.9, 0.1),
        targets=[draw.shuffled(map(Fraction, (1, 0, 0))) for _ in range(samples)],
        half=draw.difficulty == "easy" or draw.fixed.coin(),
        gradient=draw.difficulty != "easy",
    )


@template("training/squared-error", title="Squared error and its gradient", draw=draw_outputs, formulas=FORMULAS)
def squared(given: Outputs) -> Question:
    count, share = len(given.outputs), HALF if given.half else HALF * 2
    if len(given.targets) != count:
        raise ValueError(f"Each sample needs one row of targets, but there are {len(given.targets)} for {count}.")
    if count * len(given.outputs[0]) > MOST_OUTPUTS:
        raise ValueError(f"The samples have more than {MOST_OUTPUTS} outputs in all, which is the limit.")
    errors = list(map(differences, given.outputs, given.targets))
    losses = [squared_error(row, share) for row in errors]
    loss = sum(losses) / count
    wrong: dict[str, Row] = {
        "Left out the ½." if given.half else "Put in a ½ that this loss does not have.": [
            each * (2 if given.half else HALF) for each in losses
        ],
        "Did not square the differences.": [share * sum(map(magnitude, row)) for row in errors],
        "Squared the sum of the differences.": [share * sum(row) ** 2 for row in errors],
        "Counted only the output with the largest target.": [
            share * row[t.index(max(t))] ** 2 for row, t in zip(errors, given.targets)
        ],
    }
    means: dict[str, Real] = {text: sum(row) / count for text, row in wrong.items()} | {
        "Took the sum, not the mean.": sum(losses)
    }
    parts: list[AnyPart] = [
        row_part("losses", "Give $E$ for each sample.", losses, labels=labels("E", count), mistakes=wrong)
    ] * (count > 1)
    symbol, half = "L" if count > 1 else "E", r"0.5 \cdot " * given.half
    follows = from_row("losses", lambda row: sum(row) / count) if count > 1 else None
    parts.append(Number("loss", f"What is the loss ${symbol}$?", loss, mistakes=means, follows=follows))
    solution = [
        f"${name[1:-1]} = {half}({' + '.join(f'({num(t)} - {factor(y)})^2' for t, y in zip(ts, ys))}) = {num(each)}$"
        for name, ts, ys, each in zip(labels("E", count), given.targets, given.outputs, losses)
    ] + [f"$L = ({terms(losses)}) / {count} = {num(loss)}$"] * (count > 1)
    gradient = [2 * share * error / count for error in errors[0]]
    if given.gradient:
        mistakes = {
            "Got the sign wrong: the inner derivative of t − y is −1.": [-each for each in gradient],
            "Left out the 2 from the square.": [each / 2 for each in gradient],
            "Left out the ½.": [each / share for each in gradient],
            "Did not divide by the number of samples.": [each * count for each in gradient],
        }
        prompt = rf"Give $\partial {symbol} / \partial y_k$ for each output{' of sample 1' * (count > 1)}."
        headings = [rf"$\partial {symbol} / \partial {name}$" for name in symbols("y", len(gradient))]
        parts.append(row_part("gradient", prompt, gradient, labels=headings, mistakes=mistakes))
        slope = f"{'2' * (not given.half)}(y_k - t_k){f' / {count}' * (count > 1)}"
        solution.append(
            rf"Only one term holds $y_k$, so $\partial {symbol} / \partial y_k = {slope}$. That gives ${row_text(gradient)}$."
        )
    return Question(
        rf"A network's loss on one sample is $E = {'0.5' * given.half} \sum_k (t_k - y_k)^2$, for outputs $y_k$ and targets $t_k$."
        + " The overall loss $L$ is the mean of $E$ over the samples." * (count > 1),
        table(
            ["Sample", "Outputs $y$", "Targets $t$"],
            [
                [n, f"${row_text(y)}$", f"${row_text(t)}$"]
                for n, (y, t) in enumerate(zip(given.outputs, given.targets), 1)
            ],
        ),
        parts=parts,
        solution=solution,
        answers={"losses": losses, "gradient": gradient},
    )
