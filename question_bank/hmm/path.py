"""The probability of one path of states together with the observations."""

from dataclasses import replace
from math import prod

from question_bank.hmm._model import NO_INITIAL, TRANSPOSED, Observations, described, draw_observations, indices, short
from question_bank.hmm._trellis import figures
from quizgen.authoring import Cosmetic, Draw, Follows, Name, Number, Question, Real, Step, factor, template
from quizgen.solvers.algebra import transpose
from quizgen.solvers.hmm import path_factors

FORMULA = r"P(S, X) = \pi_{s_1} B_{s_1}(x_1) \prod_{t > 1} A_{s_{t-1} s_t} B_{s_t}(x_t)"


class Path(Observations):
    path: Cosmetic[list[Name]]


def draw_path(draw: Draw) -> Path:
    given = draw_observations(draw)
    typical = dict(zip(given.symbols, given.states))
    path = [typical[symbol] if draw.coin(0.7) else draw.pick(*given.states) for symbol in given.observed]
    return Path(**dict(given), path=path)


def _product(factors: list[Real]) -> str:
    written = r" \cdot ".join(map(factor, factors))
    return f"{written} = {short(prod(factors))}"


@template("hmm/path", title="The probability of one path", draw=draw_path, formulas={"One path of an HMM": FORMULA})
def one_path(given: Path, step: Step) -> Question:
    model, observed = given.read()
    path = indices(given.path, given.states, "states")
    moves, emissions = path_factors(model, path, observed)
    states, emitted = prod(moves), prod(emissions)
    joint = step(states) * step(emitted)
    wrong_states = {
        TRANSPOSED: prod(path_factors(replace(model, transition=transpose(model.transition)), path, observed)[0]),
        NO_INITIAL: prod(moves[1:]),
        "Left out the last transition.": prod(moves[:-1]),
        "Used the initial probabilities at every step.": prod(model.initial[state] for state in path),
        "Added a transition after the last step.": states * model.transition[path[-1]][path[-1]],
    }
    wrong_emitted = {
        "Left out the first observation.": prod(emissions[1:]),
        "Left out the last observation.": prod(emissions[:-1]),
        "Read every emission from the first state's row.": prod(model.emission[path[0]][symbol] for symbol in observed),
        "Counted the initial probability among the emissions.": emitted * moves[0],
    }
    return Question(
        *described(given),
        f"Consider the path of hidden states $S$ = ({', '.join(given.path)}).",
        parts=[
            Number(
                "states", "What is $P(S)$, before anything is observed?", states, proportion=True, mistakes=wrong_states
            ),
            Number("emissions", r"What is $P(X \mid S)$?", emitted, proportion=True, mistakes=wrong_emitted),
            Number(
                "probability",
                "What is the joint probability $P(S, X)$ of this path and the observations?",
                joint,
                figures=figures(given),
                proportion=True,
                mistakes={
                    **{diagnosis: value * emitted for diagnosis, value in wrong_states.items()},
                    **{diagnosis: value * states for diagnosis, value in wrong_emitted.items()},
                    "Left out the emission probabilities.": states,
                },
                follows=Follows("states", "emissions", by=lambda first, second: first * second),
            ),
        ],
        solution=[
            f"Start in {given.path[0]}, then take one transition for each further step: $P(S) = {_product(moves)}$.",
            rf"Each observation depends only on the state at its own step: $P(X \mid S) = {_product(emissions)}$.",
            rf"$P(S, X) = P(S) \, P(X \mid S) = {short(states)} \cdot {short(emitted)} = {short(joint)}$.",
        ],
        flaws={
            "The probability is too small to write comfortably.": joint * 1000 < 1,
            "The two factors are equal.": states == emitted,
        },
        room=4,
    )
