"""Where a Markov chain will be, with nothing observed."""

from collections.abc import Sequence

from question_bank.hmm._model import STORIES, TRANSPOSED, draw_transition, indices, short, transition_cells
from quizgen.authoring import (
    AnyPart,
    Cosmetic,
    Draw,
    ExactMatrix,
    ExactVector,
    Field,
    Follows,
    Givens,
    Name,
    Positive,
    Question,
    Real,
    Vector,
    factor,
    num,
    side_by_side,
    table,
    template,
    vec,
)
from quizgen.solvers.algebra import transpose
from quizgen.solvers.hmm import check_chain, propagate, stationary

FORMULA = r"p_{t+1}(j) = \sum_i p_t(i) A_{ij}"


class Chain(Givens):
    states: Cosmetic[list[Name]] = Field(min_length=2)
    initial: ExactVector
    transition: ExactMatrix
    moves: Positive = 1
    stationary: bool = False
    subject: Cosmetic[Name] = "a sequence"


def draw_chain(draw: Draw) -> Chain:
    size = draw.by_difficulty(2, 3, 2)
    subject, states, _ = draw.pick(*STORIES[size])
    return Chain(
        states=states,
        initial=draw.distribution(size, 0.05 if size == 2 else 0.1),
        transition=draw_transition(draw, size),
        moves=draw.by_difficulty(1, 2, 2),
        stationary=draw.difficulty == "hard",
        subject=subject,
    )


@template("hmm/chain", title="Predicting with a Markov chain", draw=draw_chain, formulas={"Markov chain": FORMULA})
def chain(given: Chain) -> Question:
    states, rows, moves = given.states, given.transition, given.moves
    indices([], states, "states")
    check_chain(given.initial, rows, len(states))
    history, backwards = propagate(given.initial, rows, moves + 1), propagate(given.initial, transpose(rows), moves)

    def at(move: int) -> Vector:
        return Vector(
            "next" if move == 1 else "later",
            f"Give the probability of each state at step {move + 1}.",
            history[move],
            labels=states,
            proportion=True,
            mistakes={
                TRANSPOSED: backwards[move],
                "Made one transition too few.": history[move - 1],
                "Made one transition too many.": history[move + 1],
                "Went on from the most likely state alone.": rows[history[move - 1].index(max(history[move - 1]))],
            },
            follows=Follows("next", by=lambda start: propagate(start, rows, move - 1)[-1]) if move > 1 else None,
        )

    parts: list[AnyPart] = [at(move) for move in sorted({1, moves})]
    solution = [f"Add up the ways of arriving in each state: ${FORMULA}$."]
    for move in range(1, moves + 1):
        sums = [
            " + ".join(rf"{short(p)} \cdot {factor(a)}" for p, a in zip(history[move - 1], column))
            for column in transpose(rows)
        ]
        lines = zip(states, sums, map(short, history[move]))
        solution.append(
            "\n".join(rf"- $p_{{{move + 1}}}(\text{{{name}}}) = {total} = {p}$" for name, total, p in lines)
        )
    if given.stationary:
        steady = stationary(rows)
        mistakes: dict[str, Sequence[Real]] = {
            "Averaged the rows of the transition table.": [sum(column) / len(rows) for column in transpose(rows)],
            "Gave each state another state's share.": steady[::-1],
            "Stopped after a few steps.": history[moves],
        }
        prompt = "Give the stationary distribution: the one that a further transition leaves unchanged."
        parts.append(Vector("stationary", prompt, steady, labels=states, places=3, proportion=True, mistakes=mistakes))
        balance = (
            rf"The flows between the two states must balance: ${factor(rows[0][1])} \, q_1 = {factor(rows[1][0])} \, q_2$."
            if len(states) == 2
            else "Solve $q A = q$."
        )
        shares = ", ".join(map(num, steady))
        solution.append(
            rf"Call the stationary distribution $q$. {balance} Its entries sum to 1, so $q = ({shares})$, or ${vec(steady, 3)}$ to 3 places."
        )
    return Question(
        f"A Markov chain describes {given.subject}. It makes one transition from each step to the next.",
        side_by_side(
            table(["State", "Probability"], zip(states, given.initial), caption="At step 1"),
            table(*transition_cells(states, rows), caption="Transition $A$"),
        ),
        parts=parts,
        solution=solution,
        flaws={"The chain starts in its stationary distribution.": history[0] == history[1]},
    )
