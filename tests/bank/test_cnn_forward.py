import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view
from scipy import signal, stats

import quizgen
from quizgen import QuizgenError


def test_the_pipeline_is_scipys(draws):
    for variant in draws("cnn-forward/pipeline"):
        g, answers = variant.givens, variant.answers
        maps = np.maximum([signal.correlate2d(g["image"], kernel, "valid") for kernel in g["kernels"]], 0)
        summary = np.max if g["pool"]["mode"] == "max" else np.mean
        vector = summary(sliding_window_view(maps, (2, 2), axis=(1, 2)), axis=(3, 4)).ravel()
        assert [answers[f"map_{number + 1}"] for number in range(len(maps))] == maps.tolist()
        assert answers["flattened"] == vector.tolist()
        if g["dense"]:
            assert answers["scores"] == (g["dense"]["weights"] @ vector + g["dense"]["bias"]).tolist()


def test_the_output_layer_is_a_matrix_product(draws):
    for variant in draws("cnn-forward/output-layer"):
        g = variant.givens
        vector = np.maximum(g["channels"], 0 if g["relu"] else -np.inf).ravel()
        scores = g["dense"]["weights"] @ vector + g["dense"]["bias"]
        assert variant.answers == {
            "flattened": vector.tolist(),
            "scores": scores.tolist(),
            "label": g["classes"][scores.argmax()],
        }


def test_stacked_convolutions_are_numpys_and_merge_without_the_relu(draws):
    probe = np.arange(20) ** 3 % 17
    for variant in draws("cnn-forward/stacked"):
        g, answers = variant.givens, variant.answers
        hidden = np.correlate(g["signal"], g["first"]).clip(0)
        assert (answers["hidden"], answers["output"]) == (hidden.tolist(), np.correlate(hidden, g["second"]).tolist())
        if g["merge"]:
            assert np.array_equal(
                np.correlate(probe, answers["merged"]), np.correlate(np.correlate(probe, g["first"]), g["second"])
            )


def test_batch_normalisation_is_a_scaled_z_score_with_a_whole_root(draws):
    for variant in draws("cnn-forward/batch-norm"):
        g, answers = variant.givens, variant.answers
        assert (answers["mean"], answers["variance"]) == (np.mean(g["batch"]), np.var(g["batch"]))
        assert answers["outputs"] == pytest.approx(g["gamma"] * stats.zscore(np.ravel(g["batch"]))[:4] + g["beta"])
        assert np.std(g["batch"]).is_integer()


def test_an_epsilon_and_an_irrational_root_are_solved(catalogue):
    givens = {"batch": [[1], [2], [4.5]], "gamma": "1/3", "beta": 1, "epsilon": 0.001}
    x = np.array([1, 2, 4.5])
    outputs = quizgen.solve("cnn-forward/batch-norm", givens, templates=catalogue).answers["outputs"]
    assert outputs == pytest.approx((x - x.mean()) / np.sqrt(x.var() + 0.001) / 3 + 1)


@pytest.mark.parametrize(
    ("name", "givens", "cause"),
    [
        (
            "pipeline",
            {"image": [[1, 2], [3, 4]], "kernels": [[[1]]], "dense": {"weights": [[1, 1]]}},
            "row of its weights",
        ),
        ("pipeline", {"image": [[1, 2], [3, 4]], "kernels": [[[1, 1]]]}, "pooling window"),
        ("pipeline", {"image": [[1, 2], [3, 4]], "kernels": [[[1]], [[1, 1]]]}, "same size"),
        ("output-layer", {"channels": [[[1]]], "dense": {"weights": [[1], [1]]}}, "tie"),
        ("output-layer", {"channels": [[[1]]], "dense": {"weights": [[1], [2]], "bias": [1]}}, "one bias for each"),
        ("stacked", {"signal": [1, 2], "first": [1, 1], "second": [1, 1]}, "kernel spans"),
        ("batch-norm", {"batch": [[3], [3]]}, "variance is 0"),
    ],
)
def test_impossible_givens_are_refused_with_the_cause(catalogue, name, givens, cause):
    with pytest.raises(QuizgenError, match=cause):
        quizgen.solve(f"cnn-forward/{name}", givens, templates=catalogue)
