"""The SVM templates against scikit-learn, scipy and the conditions for an optimum."""

from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
from scipy.optimize import linprog, nnls
from sklearn.metrics import hinge_loss
from sklearn.metrics.pairwise import polynomial_kernel, rbf_kernel
from sklearn.svm import SVC

import quizgen
from quizgen.solvers.svm import fit

XOR = {"points": [[0, 0], [1, 1], [0, 1], [1, 0]], "labels": [1, 1, -1, -1]}


def trained(points, labels):
    """w, followed by b."""
    model = SVC(kernel="linear", C=1e5, tol=1e-9).fit(points, labels)
    return np.append(model.coef_[0], model.intercept_)


def close(expected):
    return pytest.approx(expected, abs=2e-3)


def test_fit(draws):
    for variant in draws("svm/fit"):
        g, answers = variant.givens, variant.answers
        *w, b = trained(g["points"], g["labels"])
        assert [*answers["w"], answers["b"], answers["margin_width"]] == close([*w, b, 2 / np.linalg.norm(w)])
        assert answers["support_vectors"] == [point for point in g["points"] if abs(np.dot(w, point) + b) < 1.01]


def test_the_fit_is_optimal_in_any_dimension_or_the_points_are_inseparable():
    random, outcomes = np.random.default_rng(0), []
    for _ in range(200):
        # A coarse grid gives repeated, collinear and coplanar points.
        points = random.integers(-2, 3, (random.integers(2, 13), random.integers(1, 8)))
        labels = np.array([1, -1, *random.choice([-1, 1], len(points) - 2)])
        rows = labels[:, None] * np.column_stack([points / 3, np.ones(len(points))])
        outcomes.append(linprog(np.zeros(rows.shape[1]), -rows, -np.ones(len(rows)), bounds=(None, None)).success)
        thirds = [[Fraction(x, 3) for x in point] for point in points.tolist()]
        if not outcomes[-1]:
            with pytest.raises(ValueError, match="not linearly separable"):
                fit(thirds, labels.tolist())
            continue
        plane = fit(thirds, labels.tolist()).plane
        margins = labels.astype(object) * (np.array(thirds) @ np.array(plane.w) + plane.b)
        assert min(margins) == 1
        # Karush-Kuhn-Tucker: w = Σ α y x and Σ α y = 0, with α ≥ 0 on the margin and 0 elsewhere.
        assert nnls(rows[margins == 1].T, np.array([*plane.w, 0], float))[1] < 1e-6
    assert 40 < sum(outcomes) < 160


def test_remove_point(draws):
    for variant in draws("svm/remove-point"):
        g, answers = variant.givens, variant.answers
        points, labels = np.array(g["points"]), np.array(g["labels"])
        whole = trained(points, labels)
        without = [trained(np.delete(points, i, 0), np.delete(labels, i)) for i in range(len(points))]
        assert answers["moving"] == [f"P{i + 1}" for i, each in enumerate(without) if each != close(whole)]
        assert answers["margin_width"] == close(2 / np.linalg.norm(without[g["removed"] - 1][:-1]))


def test_a_support_vector_that_others_stand_in_for_can_be_removed(catalogue):
    square = {"points": [[0, 0], [0, 2], [2, 0], [2, 2]], "labels": [-1, -1, 1, 1], "removed": 1}
    answers = quizgen.solve("svm/remove-point", square, templates=catalogue).answers
    assert (answers["moving"], answers["margin_width"]) == ([], 2)


def test_decide(draws):
    for variant in draws("svm/decide"):
        g, answers = variant.givens, variant.answers
        score = np.dot(g["w"], g["x"]) + g["b"]
        to_boundary, across = (np.linalg.norm(np.linalg.lstsq([g["w"]], [rise])[0]) for rise in (score, 2))
        expected = {"score": score, "label": np.sign(score), "distance": to_boundary, "margin_width": across}
        assert answers == pytest.approx(expected)


def test_canonical(draws):
    for variant in draws("svm/canonical"):
        g, answers = variant.givens, variant.answers
        assert np.linalg.matrix_rank([[*g["w"], g["b"]], [*answers["w"], answers["b"]]], tol=1e-9) == 1
        assert min(g["labels"] * (np.dot(g["points"], answers["w"]) + answers["b"])) == pytest.approx(1)


def test_slack(draws):
    for variant in draws("svm/slack"):
        g, answers = variant.givens, variant.answers
        scores = np.dot(g["points"], g["w"]) + g["b"]
        assert answers["slacks"] == pytest.approx((1 - g["labels"] * scores).clip(0))
        for name, times in [("objective", 1)] + [("rescaled", g["rescale"])] * bool(g["rescale"]):
            loss = len(scores) * hinge_loss(g["labels"], times * scores)
            assert answers[name] == pytest.approx(times**2 * np.dot(g["w"], g["w"]) / 2 + g["c"] * loss)


def test_kernels(draws):
    for variant in draws("svm/kernels"):
        g, answers = variant.givens, variant.answers
        x, z = [g["x"]], [g["z"]]
        assert answers["polynomial"] == pytest.approx(polynomial_kernel(x, z, g["degree"], 1, g["constant"]).item())
        assert answers["squared_distance"] == pytest.approx(np.sum(np.subtract(x, z) ** 2))
        assert answers["rbf"] == pytest.approx(rbf_kernel(x, z, g["gamma"] or 0.5 / g["sigma"] ** 2).item())


def test_kernel_decide(draws):
    for variant in draws("svm/kernel-decide"):
        g, answers = variant.givens, variant.answers
        pair = [g["x"]], g["support_vectors"]
        (values,) = (
            rbf_kernel(*pair, g["gamma"]) if g["gamma"] else polynomial_kernel(*pair, g["degree"], 1, g["constant"])
        )
        score = np.multiply(g["alphas"], g["labels"]) @ values + g["b"]
        assert [*answers["kernels"], answers["score"], answers["label"]] == pytest.approx(
            [*values, score, np.sign(score)]
        )


def test_multiclass(draws):
    for variant in draws("svm/multiclass"):
        g, answers = variant.givens, variant.answers
        scores = np.zeros((len(g["classes"]),) * 2)
        scores[np.triu_indices_from(scores, 1)] = g["one_vs_one"]
        votes = (scores - scores.T > 0).sum(axis=1)
        assert answers == {
            "rest_label": g["classes"][np.argmax(g["one_vs_rest"])],
            "votes": list(votes),
            "pair_label": g["classes"][votes.argmax()],
            "machines": len(list(combinations(range(g["larger"]), 2))),
        }


@pytest.mark.parametrize(
    ("name", "givens", "cause"),
    [
        ("fit", XOR, "not linearly separable"),
        ("fit", XOR | {"labels": [1, 1, 1, 1]}, "both classes"),
        ("fit", XOR | {"labels": [1, -1]}, "4 points but 2 labels"),
        ("fit", {"points": [[1], [2, 3]], "labels": [1, -1]}, "same number of features"),
        ("fit", {"points": [[1e-9], [5]], "labels": [1, -1]}, "9 digits"),
        ("remove-point", {"points": [[1], [2], [5]], "labels": [1, 1, -1], "removed": 3}, "two points"),
        ("decide", {"w": [0, 0], "b": 1, "x": [1, 2]}, "no boundary"),
        ("decide", {"w": [1, 1], "b": -3, "x": [1, 2]}, "on the boundary"),
        ("decide", {"w": [1, 1], "b": 0, "x": [1]}, "same length"),
        ("canonical", {"w": [1], "b": -3, "points": [[2], [5]], "labels": [-1, 1]}, "nearer to one class"),
        ("kernels", {"x": [1], "z": [2]}, "gamma or sigma"),
        ("multiclass", {"classes": ["a", "b", "c"], "one_vs_rest": [1, 2, 3], "one_vs_one": [1, -1, 1]}, "tied"),
    ],
)
def test_impossible_givens_name_their_cause(name, givens, cause, catalogue):
    with pytest.raises(quizgen.QuizgenError, match=cause):
        quizgen.solve(f"svm/{name}", givens, templates=catalogue)
