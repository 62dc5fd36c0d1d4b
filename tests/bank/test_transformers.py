"""The transformer templates against numpy, scipy and counts of real arrays."""

import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view
from scipy.linalg import block_diag
from scipy.special import softmax

import quizgen


def assert_attends(g, answers):
    q, k, v = (np.array(g[name], float) for name in "QKV")
    scores = q @ k.T / (np.sqrt(k.shape[1]) if g["scaled"] else 1)
    weights = softmax(scores, axis=1)
    for name, expected in {"scores": scores, "weights": weights, "output": weights @ v}.items():
        np.testing.assert_allclose(answers[name], expected, atol=1e-9)


def linear(inputs, outputs, bias=True):
    return np.empty((inputs, outputs), bool).size + (outputs if bias else 0)


def test_attention(draws):
    for variant in draws("transformers/attention"):
        assert_attends(variant.givens, variant.answers)


@pytest.mark.parametrize(("length", "size", "scaled"), [(1, 1, True), (3, 1, True), (7, 1, False), (5, 900, True)])
def test_attention_of_any_shape_and_size(length, size, scaled, catalogue):
    random = np.random.default_rng(length)
    shapes = {"Q": (4, length), "K": (5, length), "V": (5, 3)}
    g = {name: (random.integers(-20, 21, shape) * size / 10).tolist() for name, shape in shapes.items()}
    g["scaled"] = scaled
    assert_attends(g, quizgen.solve("transformers/attention", g, templates=catalogue).answers)


def test_patches(draws):
    for variant in draws("transformers/patches"):
        g = variant.givens
        side = g["patch"]
        windows = sliding_window_view(np.empty(g["image"], bool), (side, side), axis=(0, 1))[::side, ::side]
        patches = [patch for row in windows for patch in row]
        tokens = ["class", *patches]
        expected = {"patches": len(patches), "patch_length": patches[0].size, "tokens": len(tokens)}
        if width := g.get("width"):
            expected["parameters"] = linear(patches[0].size, width) + sum(width for _ in tokens) + width
        assert variant.answers == expected


def test_parameters(draws):
    for variant in draws("transformers/parameters"):
        g = variant.givens
        width, bias = g["width"], g["bias"]
        heads = np.split(np.arange(width), g["heads"])
        projections = [linear(width, len(head), bias) for head in heads for _ in "QKV"]
        expected = {"attention": sum(projections) + linear(width, width, bias)}
        if hidden := g.get("hidden"):
            expected["mlp"] = linear(width, hidden, bias) + linear(hidden, width, bias)
        if blocks := g.get("blocks"):
            expected["total"] = sum([*expected.values(), width, width, width, width] * blocks)
        assert variant.answers == expected


def test_vit_base_has_its_published_size(catalogue):
    def solve(name, **givens):
        return quizgen.solve(f"transformers/{name}", givens, templates=catalogue).answers

    embedding = solve("patches", image=[224, 224, 3], patch=16, width=768)["parameters"]
    encoder = solve("parameters", width=768, heads=12, hidden=3072, blocks=12)["total"]
    last_norm, classifier = 2 * 768, linear(768, 1000)
    assert embedding + encoder + last_norm + classifier == 86_567_656


def test_cost(draws):
    for variant in draws("transformers/cost"):
        g = variant.givens
        window = g.get("window") or g["tokens"]
        pairs = np.count_nonzero(block_diag(*[np.ones((window, window), bool)] * (g["tokens"] // window)))
        heads = np.split(np.arange(g["width"]), g["heads"])
        expected = {"head_width": len(heads[0]), "weights": sum(pairs for _ in heads)}
        if g["ask_macs"]:
            expected["macs"] = sum(pairs * len(head) for head in heads for _ in ("scores", "sums"))
        assert variant.answers == expected


@pytest.mark.parametrize(
    ("name", "givens", "cause"),
    [
        ("attention", {"Q": [[1]], "K": [[1, 2]], "V": [[1]]}, "equally long"),
        ("attention", {"Q": [[1]], "K": [[1], [2]], "V": [[1]]}, "each key needs one value"),
        ("attention", {"Q": [[1]], "K": [[1], [2]], "V": [[1], [1, 2]]}, "same length"),
        ("attention", {"Q": [[1]] * 13, "K": [[1]], "V": [[1]]}, "at most 12"),
        ("patches", {"image": [30, 32, 3], "patch": 8}, "do not tile"),
        ("parameters", {"width": 10, "heads": 3}, "shared equally"),
        ("parameters", {"width": 12, "heads": 3, "blocks": 2}, "give 'hidden'"),
        ("cost", {"tokens": 10, "width": 8, "heads": 2, "window": 4}, "whole windows"),
    ],
)
def test_impossible_givens_name_their_cause(name, givens, cause, catalogue):
    with pytest.raises(quizgen.QuizgenError, match=cause):
        quizgen.solve(f"transformers/{name}", givens, templates=catalogue)
