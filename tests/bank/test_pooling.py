import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view

import quizgen
from quizgen import QuizgenError

SUMMARY = {"max": np.max, "average": np.mean}


def pooled(values, g):
    down, across = g["stride"]
    return SUMMARY[g["mode"]](sliding_window_view(values, g["size"])[::down, ::across], axis=(2, 3))


def test_pooling_is_numpys(draws):
    for variant in draws("pooling/window"):
        assert variant.answers["pooled"] == pooled(variant.givens["matrix"], variant.givens).tolist()


def test_global_pooling_is_numpys(draws):
    for variant in draws("pooling/global"):
        g = variant.givens
        expected = SUMMARY[g["mode"]](np.maximum(g["channels"], 0 if g["relu"] else -np.inf), axis=(1, 2))
        assert variant.answers["pooled"] == pytest.approx(expected)
        if g["classes"]:
            assert variant.answers["parameters"] == np.outer(expected, range(g["classes"])).size + g["classes"]


def test_a_region_is_cut_with_the_smaller_bin_first(draws):
    for variant in draws("pooling/region"):
        g = variant.givens
        region = np.array(g["matrix"])[g["rows"][0] - 1 : g["rows"][1], g["columns"][0] - 1 : g["columns"][1]]
        halves = np.vsplit(region, [len(region) // 2])
        assert variant.answers["pooled"] == [
            [part.max() for part in np.hsplit(half, [half.shape[1] // 2])] for half in halves
        ]


def test_the_gradient_agrees_with_finite_differences(draws):
    for variant in draws("pooling/gradient"):
        g = variant.givens
        x = np.array(g["matrix"], float)
        nudges = np.eye(x.size).reshape(-1, *x.shape) / 100
        slopes = [100 * np.vdot(pooled(x + nudge, g) - pooled(x, g), g["upstream"]) for nudge in nudges]
        assert np.allclose(np.ravel(variant.answers["gradient"]), slopes)


def test_a_rectangular_window_over_decimals_is_solved(catalogue):
    givens = {
        "matrix": (np.arange(35).reshape(5, 7) ** 2 % 13 / 4).tolist(),
        "mode": "average",
        "size": [2, 3],
        "stride": [3, 2],
    }
    assert np.allclose(
        quizgen.solve("pooling/window", givens, templates=catalogue).answers["pooled"], pooled(givens["matrix"], givens)
    )


@pytest.mark.parametrize(
    ("name", "givens", "cause"),
    [
        ("window", {"matrix": [[1, 2]], "size": 2}, "only 1 by 2"),
        ("global", {"channels": [[[1]], [[1, 2]]]}, "differ in size"),
        ("region", {"matrix": [[1, 2], [3, 4]], "rows": [1, 3], "columns": [1, 2]}, "inside the map"),
        ("region", {"matrix": [[1, 2], [3, 4]], "rows": [1, 1], "columns": [1, 2]}, "cannot be cut"),
        ("gradient", {"matrix": [[4, 2], [3, 4]], "upstream": [[1]]}, "maximum twice"),
        ("gradient", {"matrix": [[1, 2], [3, 4]], "upstream": [[1, 2]]}, "size of the pooled map"),
    ],
)
def test_impossible_givens_are_refused_with_the_cause(catalogue, name, givens, cause):
    with pytest.raises(QuizgenError, match=cause):
        quizgen.solve(f"pooling/{name}", givens, templates=catalogue)
