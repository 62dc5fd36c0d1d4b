import numpy as np
import pytest
from pytest import approx
from sklearn import metrics
from sklearn.dummy import DummyClassifier
from sklearn.model_selection import KFold

import quizgen

MATRIX = {"classes": list("ABCD"), "matrix": [[5, 0, 1, 2], [3, 0, 0, 1], [0, 2, 9, 0], [1, 1, 1, 70]], "positive": "B"}
TIED = {"scores": [2, 0.5, 0.5, -1, 0.25], "positive": [True, True, False, False, True], "threshold": 0.4, "auc": True}
REPORT = {"total": 100, "positives": 20, "recall": 0.5}


def samples_of(matrix):
    """A true and a predicted label for every image that a confusion matrix counts."""
    return [np.repeat(labels.ravel(), np.ravel(matrix)) for labels in np.indices(np.shape(matrix))]


def test_accuracies_agree_with_scikit_learn(draws):
    for variant in draws("evaluation/accuracy"):
        given = variant.givens
        for split in ("train", "test"):
            expected = metrics.accuracy_score(given[f"{split}_labels"], given[f"{split}_predictions"])
            assert variant.answers[split] == approx(expected)
        if given["baseline"]:
            baseline = DummyClassifier().fit(given["train_labels"], given["train_labels"])
            assert variant.answers["baseline"] == approx(baseline.score(None, given["test_labels"]))


def test_the_measures_of_a_confusion_matrix_agree_with_scikit_learn(draws, catalogue):
    for variant in [*draws("evaluation/confusion"), quizgen.solve("evaluation/confusion", MATRIX, templates=catalogue)]:
        given, labels = variant.givens, samples_of(variant.givens["matrix"])
        precision, recall, f1, _ = metrics.precision_recall_fscore_support(*labels)
        index = given["classes"].index(given["positive"])
        expected = {
            "accuracy": metrics.accuracy_score(*labels),
            "precision": precision[index],
            "recall": recall[index],
            "f1": f1[index],
        }
        assert variant.answers == approx(expected | ({"macro_recall": recall.mean()} if given["macro"] else {}))


def test_cross_validation_agrees_with_scikit_learns_folds(draws):
    for variant in draws("evaluation/cross-validation"):
        given = variant.givens
        splits = list(KFold(len(given["correct"][0])).split(range(given["samples"] - given["test"])))
        means = np.mean(np.divide(given["correct"], [len(held_out) for _, held_out in splits]), axis=1)
        assert {len(train) for train, _ in splits} == {variant.answers["train_size"]}
        assert variant.answers["means"] == approx(means)
        assert variant.answers["best"] == f"Setting {means.argmax() + 1}"


def test_a_threshold_and_the_roc_area_agree_with_scikit_learn(draws, catalogue):
    own = quizgen.solve("evaluation/threshold", TIED, templates=catalogue)
    for variant in [*draws("evaluation/threshold"), own]:
        given, answers = variant.givens, variant.answers
        tn, fp, fn, tp = metrics.confusion_matrix(
            given["positive"], np.array(given["scores"]) >= given["threshold"]
        ).ravel()
        assert answers["counts"] == [tp, fp, fn, tn]
        assert [answers["recall"], answers["false_positive_rate"]] == approx([tp / (tp + fn), fp / (fp + tn)])
        if given["auc"]:
            assert answers["auc"] == approx(metrics.roc_auc_score(given["positive"], given["scores"]))


def test_the_recovered_counts_give_back_the_reported_rates(draws):
    for variant in draws("evaluation/rare-class"):
        given, answers = variant.givens, variant.answers
        tp, fp, negatives = answers["tp"], answers["fp"], given["total"] - given["positives"]
        labels = samples_of([[negatives - fp, fp], [given["positives"] - tp, tp]])
        precision, recall, _, _ = metrics.precision_recall_fscore_support(*labels)
        assert given["recall"] == approx(recall[1])
        assert (given["precision"], given["false_positive_rate"]) in [
            (approx(precision[1]), None),
            (None, approx(1 - recall[0])),
        ]
        assert [answers["precision"], answers["accuracy"]] == approx([precision[1], metrics.accuracy_score(*labels)])


@pytest.mark.parametrize(
    ("name", "given", "cause"),
    [
        (
            "accuracy",
            {"train_labels": [1, 2], "train_predictions": [1], "test_labels": [1], "test_predictions": [1]},
            "2 labels",
        ),
        ("confusion", MATRIX | {"matrix": [[1, 2]] * 4}, "square"),
        ("confusion", MATRIX | {"matrix": [[1, 0, 1, 1]] * 4}, "never predicted"),
        ("cross-validation", {"samples": 10, "correct": [[1, 2, 3], [1, 1, 1]]}, "equal folds"),
        ("cross-validation", {"samples": 10, "correct": [[1, 6], [1, 1]]}, "only 5 samples"),
        ("cross-validation", {"samples": 10, "correct": [[1, 2], [2, 1]]}, "tie"),
        ("threshold", TIED | {"positive": [True] * 5}, "no negatives"),
        ("rare-class", REPORT, "either"),
        ("rare-class", REPORT | {"precision": 0.3}, "whole numbers"),
        ("rare-class", REPORT | {"precision": 0.01}, "more false positives"),
    ],
)
def test_impossible_givens_are_refused_with_the_cause(name, given, cause, catalogue):
    with pytest.raises(quizgen.QuizgenError, match=cause):
        quizgen.solve(f"evaluation/{name}", given, templates=catalogue)
