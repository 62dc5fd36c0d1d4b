"""The tree templates against scipy, scikit-learn and brute force."""

from statistics import multimode

import numpy as np
import pytest
from scipy.stats import entropy
from sklearn.metrics import mutual_info_score
from sklearn.tree import DecisionTreeClassifier

import quizgen

STUMP = {"feature": 1, "threshold": 2, "yes": "a", "no": "b"}


def test_information_gain(draws, catalogue):
    others = [[[2, 3], [4, 0], [3, 2]], [[5, 0, 1, 9], [0, 0, 700, 2]], [[3, 0], [4, 0]], [[1, 2], [2, 4]]]
    solved = [quizgen.solve("trees/information-gain", {"branches": each}, templates=catalogue) for each in others]
    for variant in (*draws("trees/information-gain"), *solved):
        counts, answers = np.array(variant.givens["branches"]), variant.answers
        assert answers["entropy"] == pytest.approx(entropy(counts.sum(axis=0), base=2))
        assert answers["branch_entropies"] == pytest.approx(entropy(counts, base=2, axis=1))
        assert answers["gain"] == pytest.approx(mutual_info_score(None, None, contingency=counts) / np.log(2))


def test_gini_split(draws):
    for variant in draws("trees/gini-split"):
        g, answers, after = variant.givens, variant.answers, []
        for threshold in g["thresholds"]:
            tree = DecisionTreeClassifier(max_depth=1).fit([[x > threshold] for x in g["values"]], g["labels"]).tree_
            after.append(np.average(tree.impurity[1:], weights=tree.n_node_samples[1:]))
            assert answers["gini"] == pytest.approx(tree.impurity[0])
        assert answers["impurities"] == pytest.approx(after)
        assert answers["threshold"] == g["thresholds"][np.argmin(after)]


def regions(node, low, high):
    """Each leaf with the box of samples that reach it."""
    if isinstance(node, str):
        return [(node, low, high)]
    cut = np.arange(len(low)) == node["feature"] - 1
    return regions(node["yes"], low, np.where(cut, node["threshold"], high)) + regions(
        node["no"], np.where(cut, node["threshold"], low), high
    )


def test_forest_vote(draws):
    for variant in draws("trees/forest-vote"):
        x, far = np.array(variant.givens["sample"]), np.full(3, np.inf)
        boxes = [box for tree in variant.givens["trees"] for box in regions(tree, -far, far)]
        ballots = [leaf for leaf, low, high in boxes if all(low < x) and all(x <= high)]
        assert variant.answers["predictions"] == ballots
        assert [variant.answers["label"]] == multimode(ballots)


def test_trees_may_be_lopsided_and_a_value_at_the_threshold_passes(catalogue):
    deep = {"feature": 2, "threshold": "1/3", "yes": "c", "no": STUMP}
    answers = quizgen.solve(
        "trees/forest-vote", {"trees": [STUMP, deep], "sample": [2, 0.4]}, templates=catalogue
    ).answers
    assert answers["votes"] == {"a": 2, "b": 0, "c": 0}


def test_soft_vote(draws):
    for variant in draws("trees/soft-vote"):
        counts, classes, answers = np.array(variant.givens["leaves"]), variant.givens["classes"], variant.answers
        mean = (counts / counts.sum(axis=1, keepdims=True)).mean(axis=0)
        assert answers["probabilities"] == pytest.approx(mean)
        assert answers["soft_label"] == classes[mean.argmax()]
        assert [classes.index(answers["hard_label"])] == multimode(counts.argmax(axis=1))


@pytest.mark.parametrize(
    ("name", "givens", "cause"),
    [
        ("information-gain", {"branches": [[1, 2], [0, 0]]}, "no samples"),
        ("information-gain", {"branches": [[1, 2], [1, 2, 3]]}, "one count for each class"),
        ("gini-split", {"values": [1, 2], "labels": ["a", "b"], "thresholds": [1.5, 9]}, "one side"),
        ("forest-vote", {"trees": [STUMP, STUMP | {"threshold": 0}], "sample": [1]}, "tied between a and b"),
        ("forest-vote", {"trees": [STUMP, STUMP | {"feature": 3}], "sample": [1]}, "feature 3"),
        ("soft-vote", {"leaves": [[2, 2], [1, 3]], "classes": ["a", "b"]}, "tree 1 is tied"),
    ],
)
def test_impossible_givens_name_their_cause(name, givens, cause, catalogue):
    with pytest.raises(quizgen.QuizgenError, match=cause):
        quizgen.solve(f"trees/{name}", givens, templates=catalogue)
