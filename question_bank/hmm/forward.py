"""The probability of a sequence of observations."""

from question_bank.hmm._model import Observations, described, draw_observations, short
from question_bank.hmm._trellis import figures, room, table_part, working, wrong_probabilities, wrong_tables
from quizgen.authoring import Follows, Number, Question, Step, template
from quizgen.solvers.hmm import trellis

FORMULA = r"\alpha_1(j) = \pi_j B_j(x_1), \quad \alpha_{t+1}(j) = [\sum_i \alpha_t(i) A_{ij}] \, B_j(x_{t+1})"
MAXIMISED = "Kept only the best previous state, as the Viterbi algorithm does."


@template("hmm/forward", title="The forward algorithm", draw=draw_observations, formulas={"Forward algorithm": FORMULA})
def forward(given: Observations, step: Step) -> Question:
    model, observed = given.read()
    found = trellis(model, observed, sum, step)
    last = found.values[-1]
    wrong = wrong_tables(model, observed, sum, MAXIMISED)
    prompt = (
        r"Fill in the forward table, where $\alpha_t(j)$ is the joint probability of the first $t$ observations "
        "and of being in state $j$ at step $t$."
    )
    return Question(
        *described(given),
        parts=[
            table_part("alpha", prompt, given, found.values, wrong),
            Number(
                "probability",
                "What is the probability $P(X)$ of the observations?",
                sum(last),
                figures=figures(given),
                proportion=True,
                mistakes={
                    **wrong_probabilities(wrong, sum),
                    "Took the largest entry of the last step, and not the sum.": max(last),
                    "Added up the entries of every step.": sum(map(sum, found.values)),
                    "Averaged the entries of the last step.": sum(last) / len(last),
                },
                follows=Follows("alpha", by=lambda values: sum(values[-1])),
            ),
        ],
        solution=[
            f"Add up all the ways into each state, then multiply by its emission probability:\n\n${FORMULA}$",
            working(given, model, observed, found, viterbi=False),
            f"The sequence may end in any state, so $P(X) = {' + '.join(map(short, last))} = {short(sum(last))}$.",
        ],
        must_catch=[MAXIMISED],
        room=room(given),
    )
