"""The most likely path of hidden states."""

from collections.abc import Sequence

from question_bank.hmm._model import Observations, described, draw_observations, short
from question_bank.hmm._trellis import figures, picture, require_steady_rounding, table_part, working, wrong_tables
from quizgen.authoring import Draw, Follows, Number, Order, Question, Step, template
from quizgen.solvers.hmm import Model, best_path, greedy_path, largest, trellis

FORMULA = r"\delta_1(j) = \pi_j B_j(x_1), \quad \delta_{t+1}(j) = \max_i [\delta_t(i) A_{ij}] \, B_j(x_{t+1})"
SUMMED = "Summed over the previous states, as the forward algorithm does."


def _face_value(model: Model, observed: Sequence[int]) -> list[int]:
    return [largest([row[symbol] for row in model.emission])[0] for symbol in observed]


def draw_decoding(draw: Draw) -> Observations:
    given = draw_observations(draw)
    model, observed = given.read()
    path = best_path(trellis(model, observed, max))
    # Rarer, but not absent: a path that is never the obvious one would be a hint too.
    draw.require(path != _face_value(model, observed) or draw.coin(0.4), "The observations give the path away.")
    require_steady_rounding(draw, given, max)
    return given


@template("hmm/viterbi", title="The Viterbi path", draw=draw_decoding, formulas={"Viterbi algorithm": FORMULA})
def viterbi(given: Observations, step: Step) -> Question:
    model, observed = given.read()
    found = trellis(model, observed, max, step, step)
    path, last = best_path(found), found.values[-1]
    wrong = {SUMMED: trellis(model, observed, sum).values, **wrong_tables(model, observed, max)}

    def named(states: Sequence[int]) -> list[str]:
        return [given.states[state] for state in states]

    prompt = (
        r"Fill in the Viterbi table, where $\delta_t(j)$ is the joint probability of the first $t$ observations "
        "and the best path that is in state $j$ at step $t$."
    )
    return Question(
        *described(given),
        parts=[
            table_part("delta", prompt, given, found.values, wrong),
            Order(
                "path",
                "Which sequence of hidden states is the most likely, given $X$?",
                named(path),
                items=given.states,
                repeats=True,
                mistakes={
                    "Took the best next state at each step, and never looked back.": named(
                        greedy_path(model, observed)
                    ),
                    "Took the largest entry of each step, and not the back-pointers.": named(
                        [largest(row)[0] for row in found.values]
                    ),
                    "Chose each state by its emission probability alone.": named(_face_value(model, observed)),
                    "Wrote the path backwards, in the order of the back-pointers.": named(path[::-1]),
                },
            ),
            Number(
                "probability",
                "What is the joint probability $P(S, X)$ of the most likely sequence of states $S$ and the observations?",
                max(last),
                figures=figures(given),
                proportion=True,
                mistakes={
                    **{diagnosis: max(values[-1]) for diagnosis, values in wrong.items()},
                    "Added up the entries of the last step.": sum(last),
                    "Took the smallest entry of the last step.": min(last),
                    "Multiplied in the last emission probability twice.": max(last)
                    * model.emission[path[-1]][observed[-1]],
                },
                follows=Follows("delta", by=lambda values: max(values[-1])),
            ),
        ],
        solution=[
            f"Keep only the best way into each state, and note where it came from:\n\n${FORMULA}$",
            *working(given, found, viterbi=True),
            f"The largest entry of the last step is $P(S, X) = {short(max(last))}$, in state {given.states[path[-1]]}. "
            f"Following the back-pointers from there gives the path {' → '.join(named(path))}.",
            *picture(given, found, path),
        ],
        final="path",
    )
