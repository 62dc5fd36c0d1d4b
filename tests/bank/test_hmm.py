from collections import Counter
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from hmmlearn.hmm import CategoricalHMM
from pytest import approx
from sklearn.metrics import confusion_matrix
from sklearn.preprocessing import normalize

import quizgen

URNS = {
    "states": ["A", "B", "C", "D"],
    "symbols": ["x", "y"],
    "initial": [0.1, 0.2, 0.3, 0.4],
    "transition": [[0.5, 0.25, 0.25, 0], [0.1, 0.6, 0.2, 0.1], [0, 0.35, 0.3, 0.35], [0.45, 0, 0.15, 0.4]],
    "emission": [["1/3", "2/3"], [0.85, 0.15], [0.42, 0.58], ["1/7", "6/7"]],
    "observed": list("xyyxx"),
}
EVEN = {"initial": [0.25] * 4, "transition": [[0.25] * 4] * 4, "emission": [[0.5, 0.5]] * 4}


def tables(given):
    as_floats = np.vectorize(lambda cell: float(Fraction(str(cell))))
    return [as_floats(np.array(given[name], dtype=object)) for name in ("initial", "transition", "emission")]


def every_path(given, steps):
    """The joint probability of each path with the first `steps` observations."""
    initial, transition, emission = tables(given)
    seen = [given["symbols"].index(symbol) for symbol in given["observed"][:steps]]
    return {
        path: initial[path[0]] * transition[path[:-1], path[1:]].prod() * emission[path, seen].prod()
        if steps > 1
        else initial[path[0]] * emission[path[0], seen[0]]
        for path in product(range(len(initial)), repeat=steps)
    }


def brute_force_table(given, combine):
    by_step = [every_path(given, steps + 1) for steps in range(len(given["observed"]))]
    states = range(len(given["states"]))
    return np.array(
        [[combine(p for path, p in paths.items() if path[-1] == end) for end in states] for paths in by_step]
    )


def hmmlearn_model(given):
    model = CategoricalHMM(len(given["states"]))
    model.startprob_, model.transmat_, model.emissionprob_ = tables(given)
    return model, [[given["symbols"].index(symbol)] for symbol in given["observed"]]


def test_forward_agrees_with_hmmlearn_and_with_listing_every_path(draws, catalogue):
    for variant in [*draws("hmm/forward"), quizgen.solve("hmm/forward", URNS, templates=catalogue)]:
        model, observed = hmmlearn_model(variant.givens)
        assert variant.answers["probability"] == approx(np.exp(model.score(observed)))
        assert variant.answers["alpha"] == approx(brute_force_table(variant.givens, sum))


def test_viterbi_agrees_with_hmmlearn_and_with_listing_every_path(draws, catalogue):
    for variant in [*draws("hmm/viterbi"), quizgen.solve("hmm/viterbi", URNS, templates=catalogue)]:
        model, observed = hmmlearn_model(variant.givens)
        logarithm, path = model.decode(observed)
        assert variant.answers["probability"] == approx(np.exp(logarithm))
        assert variant.answers["path"] == [variant.givens["states"][state] for state in path]
        assert variant.answers["delta"] == approx(brute_force_table(variant.givens, max))


def test_one_path_has_its_share_of_all_paths(draws):
    for variant in draws("hmm/path"):
        given, answers = variant.givens, variant.answers
        path = tuple(map(given["states"].index, given["path"]))
        blind = given | {"emission": np.ones_like(given["emission"]).tolist()}
        assert answers["probability"] == approx(every_path(given, len(path))[path])
        assert answers["states"] == approx(every_path(blind, len(path))[path])
        assert answers["states"] * answers["emissions"] == approx(answers["probability"])


def test_a_chain_follows_the_powers_of_its_matrix(draws, catalogue):
    large = {name: URNS[name] for name in ("states", "initial", "transition")} | {"moves": 12, "stationary": True}
    for variant in [*draws("hmm/chain"), quizgen.solve("hmm/chain", large, templates=catalogue)]:
        given = variant.givens
        moves = {"next": 1, "later": given["moves"], "stationary": 1000}
        for name, answer in variant.answers.items():
            assert answer == approx(given["initial"] @ np.linalg.matrix_power(given["transition"], moves[name]))


def test_estimated_transitions_agree_with_scikit_learns_counts(draws):
    for variant in draws("hmm/estimate"):
        given = variant.givens
        counts = sum(confusion_matrix(clip[:-1], clip[1:], labels=given["states"]) for clip in given["sequences"])
        assert variant.answers["counts"] == counts.tolist()
        assert variant.answers["transition"] == approx(normalize(counts + given["smoothing"], "l1"))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"transition": [[0.5, 0.25, 0.25, 0.1]] * 4}, "row 1 sum to 1.1"),
        ({"initial": [1.5, -0.5, 0, 0]}, "negative"),
        ({"emission": [[0.5, 0.5]] * 3}, "4 rows"),
        ({"observed": ["z"]}, "'z' is not one of the symbols"),
        ({"states": ["A", "A", "B", "C"]}, "same name"),
        ({"observed": ["x"] * 5000}, "limit is 30"),
        ({"emission": [[0, 1]] * 4}, "probability 0"),
        (EVEN, "tie"),
    ],
)
def test_an_impossible_model_is_refused_with_the_cause(change, cause, catalogue):
    with pytest.raises(quizgen.QuizgenError, match=cause):
        quizgen.solve("hmm/viterbi", URNS | change, templates=catalogue)


@pytest.mark.parametrize(
    ("name", "given", "cause"),
    [
        ("path", URNS | {"path": ["A"]}, "one state for each observation"),
        (
            "chain",
            {"states": ["A", "B"], "initial": [1, 0], "transition": [[1, 0], [0, 1]], "stationary": True},
            "no single",
        ),
        ("estimate", {"states": ["A", "B"], "sequences": [["A", "A", "B"]]}, "No transition starts from state 2"),
    ],
)
def test_other_impossible_givens_are_refused_with_the_cause(name, given, cause, catalogue):
    with pytest.raises(quizgen.QuizgenError, match=cause):
        quizgen.solve(f"hmm/{name}", given, templates=catalogue)


def test_the_largest_entries_of_the_viterbi_table_are_often_not_the_path(draws):
    missed = [
        [variant.givens["states"][row.index(max(row))] for row in variant.answers["delta"]] != variant.answers["path"]
        for variant in draws("hmm/viterbi")
    ]
    assert 0.5 < sum(missed) / len(missed) < 0.95


@pytest.mark.parametrize(("difficulty", "most"), [("medium", 0.37), ("hard", 0.22)])
def test_the_viterbi_path_cannot_be_guessed_from_the_start_and_the_observations(catalogue, difficulty, most):
    guessed, count = Counter(), 200
    for seed in range(count):
        variant = quizgen.preview("hmm/viterbi", seed=seed, difficulty=difficulty, templates=catalogue)
        given, path = variant.givens, variant.answers["path"]
        suggested = [given["states"][given["symbols"].index(symbol)] for symbol in given["observed"]]
        start = given["states"][np.argmax(given["initial"])]
        guessed.update({"each": path == suggested, "last": set(path) == {suggested[-1]}, "any": len(set(path)) == 1})
        guessed["start"] += path == [start, *suggested[1:]]
    assert {guess: times for guess, times in guessed.items() if times / count > most} == {}


def test_no_guess_at_the_easy_viterbi_path_is_good_and_no_opposite_guess(catalogue):
    right, count = Counter(), 600
    for seed in range(count):
        variant = quizgen.preview("hmm/viterbi", seed=seed, difficulty="easy", templates=catalogue)
        given = variant.givens
        initial, moves, emission = (np.array(given[name]) for name in ("initial", "transition", "emission"))
        seen = emission[:, [given["symbols"].index(symbol) for symbol in given["observed"]]]
        start, entry, (first, last) = initial.argmax(), (initial * seen[:, 0]).argmax(), seen.argmax(axis=0)
        guesses = {
            "same state": (0, 0),
            "emitters": (first, last),
            "stay at the start": (start, start),
            "start, then emitter": (start, last),
            "chain alone": (start, moves[start].argmax()),
            "largest transition": divmod(moves.argmax(), 2),
            "back from the last emitter": (moves[:, last].argmax(), last),
            "greedy": (entry, (moves[entry] * seen[:, 1]).argmax()),
        }
        path = [given["states"].index(state) for state in variant.answers["path"]]
        # A guess with either state or both changed is a guess too.
        right.update((name, guess[0] == path[0], guess[1] == path[1]) for name, guess in guesses.items())
    most = {"same state": 0.31, "emitters": 0.36, "back from the last emitter": 0.56, "greedy": 0.56}
    assert {guess: times for guess, times in right.items() if times / count > most.get(guess[0], 0.49)} == {}
