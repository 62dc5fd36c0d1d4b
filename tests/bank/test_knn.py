"""The k-NN templates against scipy, scikit-learn and brute force."""

from collections import Counter
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import cdist
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import MinMaxScaler, StandardScaler

import quizgen
from quizgen.solvers.knn import vote

SCIPY = {"euclidean": "euclidean", "manhattan": "cityblock", "chebyshev": "chebyshev"}
LINE = {"points": [[0], [2], [7]], "labels": ["a", "b", "b"], "query": [1], "k": 3}


def predicted(points, labels, query, k, metric="euclidean"):
    return KNeighborsClassifier(k, metric=metric, algorithm="kd_tree").fit(points, labels).predict([query])[0]


def test_classify(draws):
    for variant in draws("knn/classify"):
        g, answers = variant.givens, variant.answers
        distances = cdist([g["query"]], g["points"])[0]
        assert answers["distances"] == pytest.approx(distances)
        assert answers["nearest"] == [f"P{index + 1}" for index in distances.argsort()[: g["k"]]]
        assert answers["label"] == predicted(g["points"], g["labels"], g["query"], g["k"])


def test_images(draws):
    for variant in draws("knn/images"):
        g, answers = variant.givens, variant.answers
        pixels = np.array([g["query"], *g["images"]], float).reshape(-1, 4)
        query, *vectors = pixels - g["centred"] * pixels.mean(axis=1, keepdims=True)
        assert answers["vector"] == pytest.approx(query)
        assert answers["distances"] == pytest.approx(cdist([query], vectors, SCIPY[g["metric"]])[0])
        assert answers["label"] == predicted(vectors, g["labels"], query, g["k"], g["metric"])


def test_effect_of_k(draws):
    for variant in draws("knn/effect-of-k"):
        g, answers = variant.givens, variant.answers
        for k, votes, label in zip(g["ks"], answers["votes"], answers["predictions"], strict=True):
            model = KNeighborsClassifier(k, algorithm="kd_tree").fit(g["points"], g["labels"])
            shares = model.predict_proba([g["query"]])[0]
            assert (votes, label) == (round(k * shares[0]), model.classes_[shares.argmax()])


def test_metric(draws):
    for variant in draws("knn/metric"):
        g, answers = variant.givens, variant.answers
        for metric, nearest in zip(g["metrics"], answers["nearest"], strict=True):
            distances = cdist([g["query"]], g["points"], (SCIPY | {"euclidean": "sqeuclidean"})[metric])[0]
            assert answers[metric] == pytest.approx(distances)
            assert nearest == f"P{distances.argmin() + 1}"


def test_scaling(draws, catalogue):
    awkward = {"points": [[1, 250, 3], [2.5, 900, 1], [7, 410, 8]], "query": [6, 800, 7], "method": "z-score"}
    for variant in (*draws("knn/scaling"), quizgen.solve("knn/scaling", awkward, templates=catalogue)):
        g, answers = variant.givens, variant.answers
        scaler = StandardScaler() if g["method"] == "z-score" else MinMaxScaler()
        scaler.fit(np.transpose(g["bounds"]) if g["bounds"] else g["points"])
        query, *points = scaler.transform([g["query"], *g["points"]])
        distances = cdist([query], points, "sqeuclidean")[0]
        assert answers["query"] == pytest.approx(query)
        assert answers["distances"] == pytest.approx(distances)
        assert answers["before"] == f"P{cdist([g['query']], g['points']).argmin() + 1}"
        assert answers["after"] == f"P{distances.argmin() + 1}"


def test_leave_one_out(draws):
    for variant in draws("knn/leave-one-out"):
        g = variant.givens
        model = KNeighborsClassifier(g["k"], metric=g["metric"], algorithm="kd_tree")
        right = cross_val_predict(model, g["points"], g["labels"], cv=LeaveOneOut()) == g["labels"]
        assert variant.answers["wrong"] == [f"P{index + 1}" for index in np.flatnonzero(~right)]
        assert variant.answers["accuracy"] == pytest.approx(right.mean())


@given(st.lists(st.tuples(st.integers(0, 2), st.sampled_from("abc")), min_size=5, max_size=7), st.integers(1, 5))
def test_a_vote_stands_only_if_every_way_of_breaking_ties_agrees(samples, k):
    distances, labels = zip(*samples)
    winners = set()
    for chosen in combinations(samples, k):
        if sum(distance for distance, _ in chosen) == sum(sorted(distances)[:k]):
            counts = Counter(label for _, label in chosen)
            winners |= {label for label in counts if counts[label] == max(counts.values())}
    if len(winners) == 1:
        assert {vote(distances, labels, k).label} == winners
    else:
        with pytest.raises(ValueError, match="tied"):
            vote(distances, labels, k)


def test_fractions_and_another_metric(catalogue):
    givens = {"points": [["1/3", 0], [2, 2.5]], "labels": ["a", "b"], "query": [0, 1], "k": 1, "metric": "manhattan"}
    answers = quizgen.solve("knn/classify", givens, templates=catalogue).answers
    assert (answers["distances"], answers["label"]) == (pytest.approx([4 / 3, 3.5]), "a")


def test_leave_one_out_may_find_no_error(catalogue):
    givens = {"points": [[0], [1], [8], [9]], "labels": ["a", "a", "b", "b"]}
    assert quizgen.solve("knn/leave-one-out", givens, templates=catalogue).answers == {"wrong": [], "accuracy": 1}


@pytest.mark.parametrize(
    ("name", "givens", "cause"),
    [
        ("classify", LINE | {"k": 2}, "tied between a and b"),
        ("classify", LINE | {"k": 1}, "tied for place 1"),
        ("classify", LINE | {"k": 4}, "only 3 points"),
        ("classify", LINE | {"query": [1, 2]}, "features"),
        ("classify", LINE | {"labels": ["a", "b"]}, "3 points but 2 labels"),
        ("images", {"images": [[[1, 2]], [[1], [2]]], "labels": ["a", "b"], "query": [[0, 0]]}, "same height"),
        ("scaling", {"points": [[1, 5], [2, 5]], "query": [0, 0]}, "Feature 2 has no spread"),
        ("metric", {"points": [[1, 0], [0, 1]], "query": [0, 0]}, "tied between P1 and P2"),
        ("leave-one-out", {"points": [[0], [1]], "labels": ["a", "b"], "k": 2}, "left out"),
    ],
)
def test_impossible_givens_name_their_cause(name, givens, cause, catalogue):
    with pytest.raises(quizgen.QuizgenError, match=cause):
        quizgen.solve(f"knn/{name}", givens, templates=catalogue)
