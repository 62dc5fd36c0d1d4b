import numpy as np
import pytest
from scipy import ndimage, signal

import quizgen
from quizgen import QuizgenError


@pytest.fixture
def solve(catalogue):
    return lambda name, **givens: quizgen.solve(f"convolution/{name}", givens, templates=catalogue).answers


def slid(image, kernel, stride=(1, 1), padding=(0, 0), method=signal.correlate2d):
    return method(np.pad(image, [(each, each) for each in padding]), kernel, mode="valid")[:: stride[0], :: stride[1]]


def test_a_feature_map_is_scipys(draws):
    for variant in draws("convolution/feature-map"):
        g = variant.givens
        assert (
            variant.answers["feature_map"]
            == (slid(g["image"], g["kernel"], g["stride"], g["padding"]) + g["bias"]).tolist()
        )


def test_one_cell_is_that_of_scipys_map(draws):
    for variant in draws("convolution/one-cell"):
        g = variant.givens
        gap = g["dilation"][0]
        kernel = np.zeros((2 * gap + 1, 2 * gap + 1))
        kernel[::gap, ::gap] = g["kernel"]
        whole = slid(g["image"], kernel, g["stride"], g["padding"])
        assert variant.answers["value"] == whole[g["row"] - 1, g["column"] - 1] + g["bias"]


def test_a_filter_is_a_correlation_in_three_dimensions(draws):
    for variant in draws("convolution/multi-channel"):
        g = variant.givens
        maps = [
            (signal.correlate(g["image"], kernels, "valid")[0] + bias).tolist()
            for kernels, bias in zip(g["kernels"], g["biases"] or [0])
        ]
        assert variant.answers["feature_maps"] == maps
        assert variant.answers[f"map_{len(maps)}"] == maps[-1]


def test_a_flipped_kernel_gives_scipys_convolution(draws):
    for variant in draws("convolution/flipped-kernel"):
        g = variant.givens
        assert variant.answers["flipped"] == np.rot90(g["kernel"], 2).tolist()
        assert (
            variant.answers["feature_map"]
            == slid(g["image"], g["kernel"], padding=g["padding"], method=signal.convolve2d).tolist()
        )


def test_a_kernel_detects_the_pattern_of_its_strongest_response(draws):
    y, x = np.indices((3, 3))
    masks = {
        "vertical edge": x == 2,
        "horizontal edge": y == 2,
        "diagonal edge": x > y,
        "vertical line": x == 1,
        "horizontal line": y == 1,
    }
    for variant in draws("convolution/detects"):
        g = variant.givens
        found = [np.vdot(np.where(masks[name], g["bright"], g["dark"]), g["kernel"]) for name in g["patterns"]]
        assert variant.answers == {"responses": found, "pattern": g["patterns"][np.abs(found).argmax()].capitalize()}


def test_the_peak_moves_as_it_does_in_a_real_stack_of_layers(draws):
    for variant in draws("convolution/shifted"):
        g, answers = variant.givens, variant.answers
        for before, move, after in zip(g["peak"], answers["shift"], answers["peak"]):
            pixels = np.arange(3000)
            for stride in g["strides"]:
                pixels = pixels[::stride]
            assert pixels[after - 1] - pixels[before - 1] == move
            assert pixels[1] == answers["total_stride"]


def test_the_sobel_gradient_is_scipys(draws):
    for variant in draws("convolution/sobel"):
        g = variant.givens
        gradient = [
            ndimage.sobel(np.array(g["image"]), axis, mode="nearest")[g["row"] - 1, g["column"] - 1] for axis in (1, 0)
        ]
        assert variant.answers["gradient"] == gradient
        assert variant.answers["magnitude"] == pytest.approx(
            np.linalg.norm(gradient, 2 if g["magnitude"] == "euclidean" else 1)
        )


def test_the_median_and_the_mean_are_scipys(draws):
    for variant in draws("convolution/median"):
        g = variant.givens
        image, at = np.array(g["image"], float), (g["row"] - 1, g["column"] - 1)
        assert variant.answers["median"] == ndimage.median_filter(image, 3, mode="nearest")[at]
        assert variant.answers["mean"] == pytest.approx(ndimage.uniform_filter(image, 3, mode="nearest")[at])


def test_the_missing_weight_gives_the_outputs_back(draws):
    for variant in draws("convolution/missing-weight"):
        g = variant.givens
        kernel = np.nan_to_num(np.array(g["kernel"], float), nan=variant.answers["weight"])
        assert (slid(g["image"], kernel)[0] + variant.answers["bias"]).tolist()[: len(g["outputs"])] == g["outputs"]
        assert g["bias"] in (None, variant.answers["bias"])


def test_fractions_rectangles_and_other_borders_are_solved(solve):
    image = np.arange(42).reshape(6, 7) ** 2 % 11
    found = solve(
        "feature-map", image=image.tolist(), kernel=[["1/3", 0.5, -1]], stride=[2, 3], padding=[0, 2], flip=True
    )
    assert np.allclose(found["feature_map"], slid(image, [[1 / 3, 0.5, -1]], (2, 3), (0, 2), signal.convolve2d))
    found = solve("median", image=image.tolist(), row=2, column=5, size=5, border="zeros")
    assert found["median"] == ndimage.median_filter(image, 5, mode="constant")[1, 4]


@pytest.mark.parametrize(
    ("name", "givens", "cause"),
    [
        ("feature-map", {"image": [[1]], "kernel": [[1, 2]]}, "kernel spans"),
        ("feature-map", {"image": [[1]], "kernel": [[1]], "padding": 10**9}, "limit"),
        ("feature-map", {"image": [[1] * 40] * 40, "kernel": [[1] * 20] * 20}, "limit"),
        ("one-cell", {"image": [[1, 2]], "kernel": [[1]], "row": 2, "column": 1}, "no row 2"),
        ("multi-channel", {"image": [[[1]], [[2]]], "kernels": [[[[1]]]]}, "one kernel for each channel"),
        ("multi-channel", {"image": [[[1]], [[2, 3]]], "kernels": [[[[1]], [[1]]]]}, "differ in size"),
        ("detects", {"kernel": [[1, 1, 1]] * 3}, "tie"),
        ("shifted", {"strides": [2], "peak": [5, 5], "shift": [1, 0]}, "no multiple"),
        ("sobel", {"image": [[1]], "row": 3}, "outside"),
        ("median", {"image": [[1, 2], [3, 4]], "size": 4}, "no centre"),
        ("missing-weight", {"image": [[0, 1]], "kernel": [[None, 1]], "outputs": [1]}, "do not determine"),
        ("missing-weight", {"image": [[1, 1]], "kernel": [[None]], "outputs": [1, 2]}, "contradict"),
    ],
)
def test_impossible_givens_are_refused_with_the_cause(solve, name, givens, cause):
    with pytest.raises(QuizgenError, match=cause):
        solve(name, **givens)
