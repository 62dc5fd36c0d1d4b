"""The softmax templates against scipy, scikit-learn and finite differences."""

import numpy as np
import pytest
from scipy.optimize import approx_fprime
from scipy.special import log_softmax, logsumexp, softmax
from sklearn.metrics import log_loss

import quizgen

TWO = ["cat", "dog"]


def close(expected):
    return pytest.approx(expected, abs=1e-5)


def true_class(given):
    return given["classes"].index(given["label"])


def test_loss(draws):
    for variant in draws("softmax/loss"):
        scores = variant.givens["scores"]
        assert variant.answers["probabilities"] == close(softmax(scores))
        assert variant.answers["loss"] == close(-log_softmax(scores)[true_class(variant.givens)])


def test_batch_loss(draws):
    for variant in draws("softmax/batch-loss"):
        given = variant.givens
        rows = softmax(given["outputs"], axis=1) if given["kind"] == "scores" else given["outputs"]
        assert variant.answers["loss"] == close(log_loss(given["labels"], rows, labels=[1, 2, 3]))
        assert variant.answers["losses"] == close([-np.log(row[y - 1]) for row, y in zip(rows, given["labels"])])


def test_max_shift(draws):
    for variant in draws("softmax/max-shift"):
        given, answers = variant.givens, variant.answers
        assert answers["shifted"] == close(np.array(given["scores"]) - np.max(given["scores"]))
        assert answers["probability"] == close(softmax(given["scores"])[true_class(given)])
        if given["ask_log_sum"]:
            assert answers["log_sum"] == close(logsumexp(given["scores"]))


def slopes_by_differences(given, x):
    """The loss's slope by each weight, at W = 0 with biases that give the printed probabilities."""
    biases = np.log(given["probabilities"])

    def loss(weights):
        return -log_softmax(weights.reshape(-1, len(x)) @ x + biases)[true_class(given)]

    return approx_fprime(np.zeros(len(biases) * len(x)), loss).reshape(-1, len(x))


def test_gradient(draws):
    for variant in draws("softmax/gradient"):
        given, answers = variant.givens, variant.answers
        assert answers["score_gradient"] == close(slopes_by_differences(given, [1]).ravel())
        if given.get("learning_rate"):
            assert np.array(answers["change"]) == close(
                -given["learning_rate"] * slopes_by_differences(given, given["x"])
            )
        elif given.get("x"):
            assert np.array(answers["weight_gradient"]) == close(slopes_by_differences(given, given["x"]))


def test_the_needed_score_reaches_its_goal(draws):
    for variant in draws("softmax/needed-score"):
        given = variant.givens
        reached = softmax([variant.answers["score"], *given["others"]])[0]
        assert reached == close(given.get("probability") or np.exp(-given["loss"]))


@pytest.mark.parametrize(
    ("name", "given", "part", "expected"),
    [
        ("loss", {"scores": [0, 5000], "classes": TWO, "label": "cat"}, "loss", 5000),
        ("loss", {"scores": [0, 0], "classes": TWO, "label": "cat"}, "loss", np.log(2)),
        ("batch-loss", {"outputs": [["1/3", "2/3"], [0, 1]], "labels": [1, 2]}, "loss", np.log(3) / 2),
        ("max-shift", {"scores": [-9000, 9000], "classes": TWO, "label": "dog"}, "probability", 1),
        ("needed-score", {"others": [1000], "classes": TWO, "probability": 0.5}, "score", 1000),
        ("needed-score", {"others": [0], "classes": TWO, "probability": 0.001}, "score", -np.log(999)),
        ("needed-score", {"others": [0], "classes": TWO, "loss": 0.001}, "score", -np.log(np.expm1(0.001))),
    ],
)
def test_textbook_inputs(name, given, part, expected):
    assert quizgen.solve(f"softmax/{name}", given).answers[part] == close(expected)


@pytest.mark.parametrize(
    ("name", "given", "cause"),
    [
        ("loss", {"scores": [1, 2, 3], "classes": TWO, "label": "cat"}, "2 classes but 3 scores"),
        ("batch-loss", {"outputs": [[0.5, 0.6]], "labels": [1]}, "sum to 1"),
        ("batch-loss", {"outputs": [[0, 1]], "labels": [1]}, "infinite"),
        ("batch-loss", {"outputs": [[0.5, 0.5]], "labels": [3]}, "from 1 to 2"),
        ("gradient", {"probabilities": [0.5, 0.6], "classes": TWO, "label": "cat"}, "sum to 1"),
        ("needed-score", {"others": [1], "classes": TWO, "probability": 1}, "strictly between"),
    ],
)
def test_impossible_inputs_name_their_cause(name, given, cause):
    with pytest.raises(quizgen.QuizgenError, match=cause):
        quizgen.solve(f"softmax/{name}", given)
