import numpy as np
import pytest
from pytest import approx
from scipy.optimize import brentq
from scipy.stats import bernoulli, multivariate_normal, norm
from sklearn.naive_bayes import CategoricalNB

import quizgen

COUNTS = {"classes": ["A", "B", "C"], "class_counts": [9, 5, 7], "matching_counts": {"f": [2, 3, 0], "g": [3, 1, 7]}}
PIXEL = {
    "classes": ["A", "B"],
    "means": [[0, 1.5, 2], [1, 1, 1]],
    "variances": [[1, 0.3, 2], [2, 2, 5]],
    "x": [1, 2, 3],
}
PAIR = {"classes": ["A", "B"], "means": [4, -1.5], "variance": 2, "priors": [0.35, 0.65]}


def test_bayes_rule_agrees_with_scipy(draws):
    for variant in draws("bayes/rule"):
        given = variant.givens
        joint = given["priors"] * np.array([bernoulli.pmf(given["alarms"], rate).prod() for rate in given["rates"]])
        assert variant.answers["evidence"] == approx(joint.sum())
        assert variant.answers["posterior"] == approx(joint[0] / joint.sum())


def test_naive_bayes_agrees_with_scikit_learn(draws, catalogue):
    own = quizgen.solve("bayes/naive", COUNTS | {"smoothing": 2, "values": 4}, templates=catalogue)
    for variant in [*draws("bayes/naive"), own]:
        given = variant.givens
        counts, totals = np.array(list(given["matching_counts"].values())), given["class_counts"]
        patches = [patch < counts[:, index] for index, total in enumerate(totals) for patch in range(total)]
        model = CategoricalNB(alpha=given["smoothing"] or 1e-12, min_categories=given["values"])
        model.fit(patches, np.repeat(range(len(totals)), totals))
        query = [[1] * len(counts)]
        assert variant.answers["joint"] == approx(np.exp(model.predict_joint_log_proba(query)[0]))
        assert variant.answers["posterior"] == approx(model.predict_proba(query)[0])
        assert variant.answers["label"] == given["classes"][model.predict(query)[0]]


def test_gaussian_likelihoods_agree_with_scipy(draws, catalogue):
    for variant in [*draws("bayes/gaussian"), quizgen.solve("bayes/gaussian", PIXEL, templates=catalogue)]:
        given = variant.givens
        models = zip(given["means"], given["variances"])
        densities = np.array([multivariate_normal.pdf(given["x"], mean, np.diag(spread)) for mean, spread in models])
        assert variant.answers["likelihoods"] == approx(densities)
        assert variant.answers["label"] == given["classes"][np.argmax(densities * (given["priors"] or 1))]


def test_a_far_pixel_is_classified_although_its_likelihoods_underflow(catalogue):
    assert quizgen.solve("bayes/gaussian", PIXEL | {"x": [500, 500, 500]}, templates=catalogue).answers["label"] == "B"


def test_a_fitted_gaussian_agrees_with_numpy(draws):
    for variant in draws("bayes/fit"):
        samples = np.array(variant.givens["samples"])
        assert np.ravel(variant.answers["mean"]) == approx(samples.mean(axis=0))
        assert np.ravel(variant.answers["variance"]) == approx(samples.var(axis=0))
        if variant.givens["covariance"]:
            assert variant.answers["covariance"] == approx(np.cov(samples.T, bias=True)[0, 1])


def crossing(given, weights):
    spread = given["variance"] ** 0.5
    return brentq(lambda x: np.diff(norm.logpdf(x, given["means"], spread) + np.log(weights))[0], -500, 500)


def test_the_threshold_is_where_the_weighted_densities_cross(draws, catalogue):
    for variant in [*draws("bayes/boundary"), quizgen.solve("bayes/boundary", PAIR, templates=catalogue)]:
        given = variant.givens
        assert variant.answers["midpoint"] == approx(crossing(given, 1))
        assert variant.answers["threshold"] == approx(
            crossing(given, np.multiply(given["priors"], given["costs"] or 1))
        )


@pytest.mark.parametrize(
    ("name", "given", "cause"),
    [
        ("rule", {"classes": ["A", "B"], "priors": [0.5, 0.6], "rates": [0.9, 0.1]}, "sum to 1.1"),
        ("rule", {"classes": ["A", "B"], "priors": [0.5, 0.5], "rates": [0, 0]}, "probability 0"),
        ("naive", COUNTS | {"matching_counts": {"f": [10, 1, 1]}}, "larger than"),
        ("naive", COUNTS | {"matching_counts": {"f": [1, 1]}}, "3 matching counts"),
        ("naive", COUNTS | {"matching_counts": {"f": [0, 0, 0]}}, "smoothing"),
        ("naive", COUNTS | {"matching_counts": {"f": [2, 2, 1]}}, "tie"),
        ("gaussian", PIXEL | {"x": [1]}, "one for each feature"),
        ("gaussian", PIXEL | {"variances": [[1, 0, 1], [1, 1, 1]]}, "greater than 0"),
        ("fit", {"samples": [[1], [2]], "covariance": True}, "from 2 to 8 bands"),
        ("boundary", PAIR | {"means": [1, 1]}, "same mean"),
    ],
)
def test_impossible_givens_are_refused_with_the_cause(name, given, cause, catalogue):
    with pytest.raises(quizgen.QuizgenError, match=cause):
        quizgen.solve(f"bayes/{name}", given, templates=catalogue)


def test_the_nearest_mean_is_a_poor_guide_to_the_gaussian_label(draws):
    hits = []
    for variant in draws("bayes/gaussian"):
        given = variant.givens
        gaps = [sum((a - b) ** 2 for a, b in zip(given["x"], means)) for means in given["means"]]
        hits.append(given["classes"][gaps.index(min(gaps))] == variant.answers["label"])
    assert 0.25 < sum(hits) / len(hits) < 0.75
