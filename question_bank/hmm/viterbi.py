"""The most likely path of hidden states."""

from collections.abc import Sequence

from question_bank.hmm._model import STORIES, Observations, described, draw_observations, short, told
from question_bank.hmm._trellis import figures, picture, room, table_part, working, wrong_probabilities, wrong_tables
from question_bank.hmm._two_steps import draw_two_steps
from quizgen.authoring import Draw, Follows, Number, Order, Question, Step, template
from quizgen.solvers.hmm import Model, best_path, greedy_path, largest, trellis

FORMULA = r"\delta_1(j) = \pi_j B_j(x_1), \quad \delta_{t+1}(j) = \max_i [\delta_t(i) A_{ij}] \, B_j(x_{t+1})"
SUMMED = "Summed over the previous states, as the forward algorithm does."


def _face_value(model: Model, observed: Sequence[int]) -> list[int]:
    return [largest([row[symbol] for row in model.emission])[0] for symbol in observed]


def draw_decoding(draw: Draw) -> Observations:
    if draw.difficulty == "easy":
        return told(draw.pick(*STORIES[2]), *draw_two_steps(draw))
    # Most models give a path that can be guessed: one state throughout, or what the start and the observations suggest.
    stays = draw.coin(0.25 if draw.difficulty == "medium" else 0.12)  # as often as among all paths
    # Often the path leaves the largest entries, so that it takes the back-pointers. Always would be a hint too.
    detour = draw.coin(0.6)

    def suits(model: Model, observed: list[int]) -> bool:
        found = trellis(model, observed, max)
        try:
            path = best_path(found)
        except ValueError:
            return False
        leaves = any(row[state] < max(row) for state, row in zip(path, found.values))
        if (len(set(path)) == 1) != stays or (detour and not leaves):
            return False
        suggested = _face_value(model, observed)
        if path == [largest(model.initial)[0], *suggested[1:]] and draw.coin(0.7):
            return False
        return path not in (suggested, suggested[-1:] * len(path)) or draw.coin(0.12)

    return draw_observations(draw, suits)


@template("hmm/viterbi", title="The Viterbi path", draw=draw_decoding, formulas={"Viterbi algorithm": FORMULA})
def viterbi(given: Observations, step: Step) -> Question:
    model, observed = given.read()
    found = trellis(model, observed, max, step)
    path, last = best_path(found), found.values[-1]
    wrong = wrong_tables(model, observed, max, SUMMED)

    def named(states: Sequence[int]) -> list[str]:
        return [given.states[state] for state in states]

    prompt = (
        r"Fill in the Viterbi table, where $\delta_t(j)$ is the joint probability of the first $t$ observations "
        "and the best path of $t$ states that ends in state $j$."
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
                weight=2,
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
                    **wrong_probabilities(wrong, max),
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
            working(given, model, observed, found, viterbi=True),
            f"The largest entry of the last step is $P(S, X) = {short(max(last))}$, in state {given.states[path[-1]]}. "
            f"Following the back-pointers from there gives the path {' → '.join(named(path))}.",
            *picture(given, found, path),
        ],
        final="path",
        room=room(given),
    )
