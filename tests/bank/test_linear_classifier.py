"""The linear classifier's templates against numpy, scikit-learn and probing the scores."""

from fractions import Fraction

import numpy as np
import pytest
from sklearn.metrics import hinge_loss

import quizgen

TWO = ["cat", "dog"]
THREE = ["cat", "dog", "fox"]


def floats(values):
    return np.vectorize(lambda value: float(Fraction(value)))(np.array(values, dtype=object))


def scores_at(given, x):
    return floats(given["W"]) @ x + floats(given["b"])


def predicted(given, x):
    scores = scores_at(given, x)
    return given["classes"][int(scores[0] <= 0) if len(scores) == 1 else scores.argmax()]


def test_shapes(draws):
    for variant in draws("linear-classifier/shapes"):
        given, answers = variant.givens, variant.answers
        x, weights = np.zeros(given["image"]).ravel(), np.zeros(answers["shape"])
        scores = weights @ x
        assert answers["length"] == x.size
        assert scores.size == (given.get("classes") or answers["classes"])
        assert weights.size + scores.size == (given.get("parameters") or answers["parameters"])


def test_scores(draws):
    for variant in draws("linear-classifier/scores"):
        given, x = variant.givens, floats(variant.givens["x"])
        assert floats(variant.answers["scores"]) == pytest.approx(scores_at(given, x))
        assert variant.answers["label"] == predicted(given, x)


def test_the_scores_are_level_on_the_boundary(draws):
    for variant in draws("linear-classifier/boundary"):
        given, answers = variant.givens, variant.answers
        slope, intercept = floats(answers["line"])
        for across in (-2, 5):
            first, second, *_ = *scores_at(given, [across, slope * across + intercept]), 0
            assert first == pytest.approx(second)
        if len(given["classes"]) == 2:
            assert answers["beyond"] == predicted(given, [0, intercept + 1])
        else:
            assert np.ptp(scores_at(given, floats(answers["corner"]))) == pytest.approx(0)


def hinge_by_pairs(scores, true, margin):
    """scikit-learn's binary loss has margin 1, so each lead is measured in margins."""
    leads = (scores[true] - np.delete(scores, true)) / margin
    return hinge_loss([1] * len(leads) + [-1], [*leads, -1]) * len(scores) * margin


def test_hinge(draws):
    for variant in draws("linear-classifier/hinge"):
        given, answers = variant.givens, variant.answers
        scores, true, margin = floats(given["scores"]), given["classes"].index(given["label"]), float(given["margin"])
        assert float(answers["loss"]) == pytest.approx(hinge_by_pairs(scores, true, margin))
        if given["ask_score"]:
            scores[true] = answers["needed_score"]
            assert hinge_by_pairs(scores, true, margin) == pytest.approx(0)
            scores[true] -= 0.01
            assert hinge_by_pairs(scores, true, margin) > 0.005


def test_the_prediction_changes_at_the_tipping_point(draws):
    for variant in draws("linear-classifier/tipping-point"):
        given, answers = variant.givens, variant.answers
        x, direction, time = floats(given["x"]), floats(given["direction"]), float(Fraction(answers["t"]))
        assert floats(answers["scores"]) == pytest.approx(scores_at(given, x))
        assert {predicted(given, x + t * direction) for t in np.linspace(0, time - 1e-4, 9)} == {answers["label"]}
        assert predicted(given, x + (time + 1e-4) * direction) == answers["new_label"] != answers["label"]


@pytest.mark.parametrize(
    ("name", "given", "part", "expected"),
    [
        ("shapes", {"image": [32, 32, 3], "classes": 10}, "parameters", 30730),
        ("scores", {"W": [["1/3"], [0.5]], "b": [1, 0], "x": [3], "classes": TWO}, "scores", [2, 1.5]),
        ("boundary", {"W": [[2, 0]], "b": [-3], "classes": TWO}, "line", [1.5]),
        ("boundary", {"W": [[0, 3]], "b": [-1], "classes": TWO}, "line", [0, 1 / 3]),
        ("boundary", {"W": [[1, 0], [-1, 0], [0, 1]], "b": [0, 2, 3], "classes": THREE}, "corner", [1, -2]),
        ("hinge", {"scores": [9, 1, 2], "classes": THREE, "label": "cat"}, "loss", 0),
    ],
)
def test_textbook_inputs(name, given, part, expected):
    assert floats(quizgen.solve(f"linear-classifier/{name}", given).answers[part]) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("name", "given", "cause"),
    [
        ("shapes", {"image": [2, 2, 1], "parameters": 11}, "not a multiple"),
        ("scores", {"W": [[1], [1]], "b": [0, 0], "x": [3], "classes": TWO}, "tie"),
        ("scores", {"W": [[1], [2]], "b": [0, 0], "x": [3, 4], "classes": TWO}, "length 1"),
        ("scores", {"W": [[1], [2]], "b": [0], "x": [3], "classes": TWO}, "b needs 2"),
        ("boundary", {"W": [[1, 2], [1, 2]], "b": [0, 1], "classes": TWO}, "no boundary"),
        ("boundary", {"W": [[1, 1], [2, 2], [3, 3]], "b": [0, 1, 0], "classes": THREE}, "parallel"),
        ("hinge", {"scores": [1, 2], "classes": TWO, "label": "fox"}, "not one of the classes"),
        ("tipping-point", {"W": [[2], [1]], "b": [0, 0], "x": [1], "direction": [1], "classes": TWO}, "never changes"),
    ],
)
def test_impossible_inputs_name_their_cause(name, given, cause):
    with pytest.raises(quizgen.QuizgenError, match=cause):
        quizgen.solve(f"linear-classifier/{name}", given)


def test_tipping_point_gives_each_class_its_own_weights(draws):
    for variant in draws("linear-classifier/tipping-point"):
        rows = variant.givens["W"]
        assert len(set(map(tuple, rows))) == len(rows)
