"""Dot-product attention by hand."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from typing import Annotated

from question_bank._rows import Features
from question_bank._scores import power_lookups
from question_bank.transformers._formulas import FORMULAS
from quizgen.authoring import (
    Block,
    Draw,
    Field,
    Follows,
    Givens,
    Grid,
    Question,
    Real,
    Step,
    factor,
    matrix,
    num,
    products,
    side_by_side,
    template,
    terms,
    vec,
)
from quizgen.solvers.algebra import matmul, transpose
from quizgen.solvers.attention import Attention, attend
from quizgen.solvers.softmax import softmax

NO_ROOT = "Did not divide by the square root of d."
# Printed whole, since the powers of the scores alone would show what the scores are.
TABLE = softmax([Fraction(halves, 2) for halves in range(-4, 5)])
Tokens = Annotated[list[Features], Field(min_length=1, max_length=12)]


class Head(Givens):
    Q: Tokens
    K: Tokens
    V: Tokens
    scaled: bool = True


def draw_head(draw: Draw) -> Head:
    queries, keys, length = draw.by_difficulty((1, 2, 2), (1, 3, 4), (2, 3, 4))
    return Head(
        Q=[draw.shuffled([Fraction(1), *draw.vector(length - 1, -1, 2)]) for _ in range(queries)],
        K=draw.matrix(keys, length, -1, 1),
        V=transpose([list(map(Fraction, draw.sample(range(5), keys))) for _ in range(2)]),
        scaled=draw.difficulty != "easy",
    )


@template("transformers/attention", title="Attention by hand", draw=draw_head, formulas=FORMULAS, calculator=True)
def attention(given: Head, step: Step) -> Question:
    result, length = attend(given.Q, given.K, given.V, given.scaled, step), len(given.K[0])
    queries = len(given.Q)
    irrational = isinstance(result.divisor, float)

    def weigh(scores: Sequence[Sequence[Real]]) -> list[list[Real]]:
        return [softmax(row).probabilities for row in scores]

    scores: dict[str, list[list[Real]]] = {
        NO_ROOT: result.products,
        "Divided by d, not by its square root.": [[cell / length for cell in row] for row in result.products],
    }
    if not given.scaled:
        scores = {"Scaled the scores, though this layer does not.": attend(given.Q, given.K, given.V, True).scores}
    weights = {name: weigh(wrong) for name, wrong in scores.items()}
    weights["Used the scores as weights, without the softmax."] = result.scores
    weights["Gave all the weight to the best key."] = [
        [Fraction(cell == max(row), row.count(max(row))) for cell in row] for row in result.scores
    ]
    formula = r"Q K^\top / \sqrt{d}" if given.scaled else r"Q K^\top"
    return Question(
        f"An attention head has {'this query and these' if queries == 1 else 'these queries,'} keys and values, one per row. "
        f"Its scores are $S = {formula}$, "
        + (f"where $d = {length}$ is the number of entries in a key. " if given.scaled else "without scaling. ")
        + "A softmax over each row of $S$ gives the weights $A$.",
        side_by_side(matrix(given.Q, "Q"), matrix(given.K, "K"), matrix(given.V, "V")),
        parts=[
            Grid(
                "scores",
                "Compute the scores $S$.",
                result.scores,
                places=2 if irrational else None,
                mistakes=scores,
                weight=queries,
            ),
            Grid(
                "weights",
                "Compute the weights $A$.",
                result.weights,
                places=2,
                proportion=True,
                mistakes=weights,
                follows=Follows("scores", by=weigh),
                weight=queries,
            ),
            Grid(
                "output",
                "Compute the head's output $AV$.",
                result.output,
                places=2,
                mistakes={name: partial(matmul, wrong, given.V) for name, wrong in weights.items()},
                follows=Follows("weights", by=lambda own: matmul(own, given.V)),
                weight=queries,
            ),
        ],
        solution=[block for index in range(queries) for block in _working(given, result, index)],
        must_catch=[NO_ROOT] if given.scaled else [],
        flaws={
            "A query treats all keys alike.": any(len(set(row)) == 1 for row in result.scores),
            "A query's scores are awkward.": any(not 0 <= max(row) <= 2 or min(row) < -2 for row in result.scores),
            "Two keys are the same.": any(given.K.count(row) > 1 for row in given.K),
            "Two queries get the same weights.": len({vec(row, 2) for row in result.weights}) < queries,
        },
        lookups=lambda: (
            power_lookups(TABLE, *result.rows) | ({rf"\sqrt{{{length}}}": result.divisor} if irrational else {})
        ),
        room=3 + 2 * min(queries, 3),
    )


def _working(given: Head, result: Attention, index: int) -> list[Block]:
    row = result.rows[index]
    mixed = " + ".join(rf"{num(weight, 4)} \cdot {vec(value)}" for weight, value in zip(row.probabilities, given.V))
    return [
        f"**Query {index + 1}.** " * (len(given.Q) > 1)
        + f"The query's dot product with the first key is ${products(given.Q[index], given.K[0])} = {num(result.products[index][0])}$. "
        + f"With each key in turn, it gives ${vec(result.products[index])}$. "
        + (
            rf"Dividing by $\sqrt{{d}} = {num(result.divisor)}$ gives the scores ${vec(result.scores[index])}$."
            if given.scaled
            else "These are the scores."
        ),
        f"Subtracting ${factor(row.shift)}$ from each leaves the softmax as it is. "
        * bool(row.shift)
        + rf"Raise $e$ to each score, and add: ${terms(row.powers, 4)} \approx {num(row.total, 4)}$. "
        f"Dividing each result by the sum gives the weights ${vec(row.probabilities, 4)}$.",
        rf"The output is ${mixed} \approx {vec(result.output[index], 2)}$.",
    ]
