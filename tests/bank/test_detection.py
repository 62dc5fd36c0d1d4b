from itertools import product

import numpy as np
import pytest
from sklearn.metrics import average_precision_score, precision_recall_curve

import quizgen
from quizgen import QuizgenError


def squares(x1, y1, x2, y2):
    return set(product(range(x1, x2), range(y1, y2)))


def test_iou_agrees_with_counting_unit_squares(draws):
    for variant in draws("detection/iou"):
        boxes = variant.givens["boxes"]
        if variant.givens["form"] == "centre":
            boxes = [(x - w // 2, y - h // 2, x + w // 2, y + h // 2) for x, y, w, h in boxes]
        a, b = (squares(*box) for box in boxes)
        assert variant.answers == pytest.approx(
            {"intersection": len(a & b), "union": len(a | b), "iou": len(a & b) / len(a | b)}
        )


def test_a_box_is_kept_exactly_when_no_better_kept_box_overlaps_it_too_much(draws):
    for variant in draws("detection/nms"):
        g, kept = variant.givens, variant.answers["kept"]
        cells = {name: squares(*box) for name, box in zip(g["names"], g["boxes"])}
        score, kind = dict(zip(g["names"], g["scores"])), dict(zip(g["names"], g["classes"]))
        iou = {(a, b): len(cells[a] & cells[b]) / len(cells[a] | cells[b]) for a in cells for b in cells if a != b}
        assert kept == sorted(kept, key=score.get, reverse=True)
        for name in cells:
            better = [other for other in kept if score[other] > score[name] and kind.get(other) == kind.get(name)]
            assert (name in kept) == all(iou[name, other] <= g["threshold"] for other in better)
        assert variant.answers["iou"] == pytest.approx(max(iou[kept[0], other] for other in cells if other != kept[0]))


def test_the_true_positives_are_as_many_as_the_objects_found(draws):
    for variant in draws("detection/true-positives"):
        g = variant.givens
        counted = [each for each in g["detections"] if each["score"] >= g["least_score"]]
        found = len({each["object"] for each in counted if each["iou"] >= g["threshold"]})
        assert variant.answers == pytest.approx(
            {"true_positives": found, "precision": found / len(counted), "recall": found / g["objects"]}
        )


def test_average_precision_is_scikit_learns(draws):
    for variant in draws("detection/average-precision"):
        g = variant.givens
        if g["interpolated"]:
            precision, recall, _ = precision_recall_curve(g["correct"], g["scores"])
            expected = np.mean([precision[recall >= level].max() for level in set(recall) - {0}])
        else:
            expected = average_precision_score(g["correct"], g["scores"])
            assert np.mean(variant.answers["precisions"]) == pytest.approx(expected)
        assert variant.answers["average_precision"] == pytest.approx(expected * sum(g["correct"]) / g["objects"])


@pytest.mark.parametrize(
    ("boxes", "iou"),
    [
        ([[0, 0, 1, 1], [3, 3, 5, 5]], 0),
        ([[0, 0, 1, 1], [1, 0, 2, 1]], 0),
        ([[-1, -1, 1, 1], [0, 0, 0.5, "1/3"]], 1 / 24),
        ([[50, 50, 450, 350], [50, 50, 450, 350]], 1),
    ],
)
def test_separate_touching_nested_and_equal_boxes_are_solved(catalogue, boxes, iou):
    assert quizgen.solve("detection/iou", {"boxes": boxes}, templates=catalogue).answers["iou"] == pytest.approx(iou)


TWO = {"names": ["A", "B"], "boxes": [[0, 0, 2, 2], [0, 0, 2, 1]], "threshold": 0.5}


def test_an_iou_equal_to_the_threshold_removes_nothing(catalogue):
    assert quizgen.solve("detection/nms", TWO | {"scores": [1, 2]}, templates=catalogue).answers["kept"] == ["B", "A"]


@pytest.mark.parametrize(
    ("name", "givens", "cause"),
    [
        ("iou", {"boxes": [[4, 0, 0, 4], [0, 0, 1, 1]]}, "no area"),
        ("nms", TWO | {"scores": [1, 1]}, "same score"),
        ("nms", TWO | {"scores": [1]}, "Each box needs"),
        ("true-positives", {"objects": 1, "detections": [{"score": 1, "object": 2, "iou": 1}]}, "names object 2"),
        ("average-precision", {"scores": [0.9, 0.8], "correct": [True, True], "objects": 1}, "number of objects"),
    ],
)
def test_impossible_givens_are_refused_with_the_cause(catalogue, name, givens, cause):
    with pytest.raises(QuizgenError, match=cause):
        quizgen.solve(f"detection/{name}", givens, templates=catalogue)
