import numpy as np
import pytest
from scipy.special import expit

import quizgen

UNITS = "PQRSTUV"


def run(layers, x):
    outputs = []
    for layer in layers:
        n = np.dot(layer["weights"], x) + (layer["bias"] or 0)
        leak = 1 if layer["activation"] == "linear" else layer["alpha"] or 0
        x = expit(n) if layer["activation"] == "sigmoid" else np.maximum(n, leak * n)
        outputs.append(x)
    return outputs


def test_forward_passes(draws):
    for variant in draws("networks/forward"):
        expected = run(variant.givens["layers"], variant.givens["x"])
        assert variant.answers["outputs"] == [pytest.approx(each) for each in expected]


def test_the_merged_layer_computes_what_the_stack_does(draws):
    for variant in draws("networks/linear-stack"):
        for x in ([0, 0], [1, 0], [0, 1]):
            single = np.dot(variant.answers["weights"], x) + variant.answers["bias"]
            assert single == pytest.approx(run(variant.givens["layers"], x)[-1])


def test_parameters_are_the_sizes_of_the_arrays(draws):
    for variant in draws("networks/parameters"):
        sizes = variant.givens["sizes"]
        biased = variant.givens["biased"] or [True] * (len(sizes) - 1)
        expected = [np.empty((sizes[n + 1], sizes[n] + bias)).size for n, bias in enumerate(biased)]
        assert (variant.answers["layers"], variant.answers["total"]) == (expected, sum(expected))


def test_topology_agrees_with_powers_of_the_adjacency_matrix(draws):
    seen = set()
    for variant in draws("networks/topology"):
        links = np.zeros((7, 7), int)
        for start, end in variant.givens["connections"]:
            links[UNITS.index(start), UNITS.index(end)] = 1
        endless, long = (np.linalg.matrix_power(links, steps).any() for steps in (7, 2))
        seen.add(expected := "recurrent" if endless else "multi-layer" if long else "single-layer")
        assert variant.answers["topology"].startswith(expected)
        fed = {UNITS[unit] for unit in np.flatnonzero(links.any(axis=0))} - set(variant.givens["inputs"])
        assert variant.answers["parameters"] == links.sum() + len(fed)
    assert len(seen) == 3


@pytest.mark.parametrize(
    ("name", "given", "answer", "expected"),
    [
        ("parameters", {"sizes": [784, 128, 10]}, "total", 101_770),
        ("parameters", {"sizes": [3072, 10]}, "total", 30_730),
        (
            "forward",
            {
                "x": [1, 1],
                "layers": [
                    {"weights": [[1, 1], [1, 1]], "bias": [0, -1], "activation": "relu"},
                    {"weights": [[1, -2]]},
                ],
            },
            "output",
            [0],
        ),
        (
            "linear-stack",
            {"layers": [{"weights": [["1/3", 1, 2]], "bias": [1]}, {"weights": [[3], [6]]}]},
            "weights",
            [[1, 3, 6], [2, 6, 12]],
        ),
        (
            "topology",
            {"inputs": ["x"], "outputs": ["y"], "connections": [["x", "h"], ["h", "h"], ["h", "y"]]},
            "topology",
            "recurrent",
        ),
    ],
)
def test_textbook_networks(name, given, answer, expected, catalogue):
    assert quizgen.solve(f"networks/{name}", given, templates=catalogue).answers[answer] == expected


@pytest.mark.parametrize(
    ("name", "given", "cause"),
    [
        ("forward", {"x": [1], "layers": [{"weights": [[1, 2]]}]}, "one weight per input"),
        ("forward", {"x": [1], "layers": [{"weights": [[1]], "bias": [1, 2]}]}, "one bias per row"),
        ("forward", {"x": [1] * 40, "layers": [{"weights": [[1] * 40] * 40}]}, "the limit"),
        ("linear-stack", {"layers": [{"weights": [[1]], "activation": "relu"}, {"weights": [[1]]}]}, "non-linear"),
        ("parameters", {"sizes": [2, 3], "biased": [True, False]}, "one entry per layer"),
        ("topology", {"inputs": ["A"], "outputs": ["C"], "connections": [["A", "B"]]}, "no connection"),
    ],
)
def test_impossible_givens_name_their_cause(name, given, cause, catalogue):
    with pytest.raises(quizgen.QuizgenError, match=cause):
        quizgen.solve(f"networks/{name}", given, templates=catalogue)
