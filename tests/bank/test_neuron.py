from itertools import product

import numpy as np
import pytest
from scipy.special import expit

import quizgen


def respond(given, w, b):
    n, alpha = np.dot(w, given["x"]) + b, given.get("alpha") or 0
    return n, {
        "relu": max(n, 0),
        "leaky-relu": max(n, alpha * n),
        "sigmoid": expit(n),
        "tanh": np.tanh(n),
        "elu": n if n > 0 else alpha * np.expm1(n),
        "swish": n * expit(n),
        "softplus": np.logaddexp(0, n),
        "softsign": n / (1 + abs(n)),
        "hard-sigmoid": np.interp(n, [-2.5, 2.5], [0, 1]),
    }[given["activation"]]


def assert_found(given, answers):
    *w, b = (answers["missing"] if each is None else each for each in [*given["w"], given["b"]])
    assert respond(given, w, b) == pytest.approx((answers["net"], given["output"]))


def test_net_input_and_output(draws):
    for variant in draws("neuron/output"):
        given = variant.givens
        assert (variant.answers["net"], variant.answers["output"]) == pytest.approx(
            respond(given, given["w"], given["b"])
        )


def test_the_missing_parameter_gives_the_required_output(draws):
    for variant in draws("neuron/missing"):
        assert_found(variant.givens, variant.answers)


@pytest.mark.parametrize("kind", ["tanh", "softsign", "hard-sigmoid"])
def test_other_activations_are_undone(kind, catalogue):
    given = {"x": [3, -2], "w": [None, 0.25], "b": 1, "output": 0.3, "activation": kind}
    assert_found(given, quizgen.solve("neuron/missing", given, templates=catalogue).answers)


def test_truth_tables(draws):
    for variant in draws("neuron/truth-table"):
        w, b = variant.givens["w"], variant.givens["b"]
        patterns = np.array(list(product((0, 1), repeat=len(w))))
        assert variant.answers["nets"] == pytest.approx(patterns @ w + b)
        assert variant.answers["firing"] == patterns[patterns @ w + b >= 0].tolist()


def test_a_neuron_that_never_fires(catalogue):
    assert quizgen.solve("neuron/truth-table", {"w": ["1/3"], "b": -1}, templates=catalogue).answers["firing"] == []


def test_perceptron_updates(draws):
    for variant in draws("neuron/perceptron"):
        given = variant.givens
        w, low = np.array([*given["w"], given["b"]], float), -(given["activation"] == "bipolar-step")
        for x, target, net in zip(given["samples"], given["targets"], variant.answers["nets"], strict=True):
            assert net == pytest.approx(w @ [*x, 1])
            w += given["learning_rate"] * (target - (1 if net >= 0 else low)) * np.array([*x, 1])
        assert variant.answers["updated"] == pytest.approx(w)


def test_a_perceptron_learns_and(catalogue):
    samples, targets = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 0, 0, 1]
    given = {"w": [0, 0], "b": 0, "samples": samples * 8, "targets": targets * 8, "learning_rate": 1}
    answers = quizgen.solve("neuron/perceptron", given, templates=catalogue).answers
    assert (np.dot(samples, answers["w"]) + answers["b"] >= 0).tolist() == targets


@pytest.mark.parametrize(
    ("name", "given", "cause"),
    [
        ("output", {"x": [1, 2], "w": [1], "activation": "relu"}, "one weight per input"),
        ("missing", {"x": [1], "w": [1], "output": 0, "activation": "relu"}, "Many inputs"),
        ("missing", {"x": [1], "w": [1], "output": 2, "activation": "sigmoid"}, "not inside the range"),
        ("missing", {"x": [1], "w": [None], "output": 2, "activation": "relu"}, "Exactly one"),
        ("missing", {"x": [0], "w": [None], "b": 1, "output": 2, "activation": "relu"}, "input is 0"),
        ("perceptron", {"w": [1], "b": 0, "samples": [[1]], "targets": [-1], "learning_rate": 1}, "must be 0 or 1"),
    ],
)
def test_impossible_givens_name_their_cause(name, given, cause, catalogue):
    with pytest.raises(quizgen.QuizgenError, match=cause):
        quizgen.solve(f"neuron/{name}", given, templates=catalogue)
