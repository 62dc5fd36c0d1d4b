import re

import numpy as np
import pytest
from scipy import special, stats

import quizgen
from quizgen.solvers.activations import KINDS

REFERENCE = {
    "binary-step": lambda x, a: np.heaviside(x, 1),
    "bipolar-step": lambda x, a: 2 * np.heaviside(x, 1) - 1,
    "linear": lambda x, a: x,
    "sigmoid": lambda x, a: special.expit(x),
    "tanh": lambda x, a: np.tanh(x),
    "relu": lambda x, a: x.clip(0),
    "leaky-relu": lambda x, a: x.clip(0) + (a or 0.01) * x.clip(None, 0),
    "prelu": lambda x, a: x.clip(0) + (a or 0.25) * x.clip(None, 0),
    "elu": lambda x, a: x.clip(0) + (a or 1) * np.expm1(x.clip(None, 0)),
    "selu": lambda x, a: x.clip(0) + (a or 1.6733) * np.expm1(x.clip(None, 0)),
    "softplus": lambda x, a: np.logaddexp(0, x),
    "softsign": lambda x, a: np.sign(x) * (1 - 1 / (1 + abs(x))),
    "swish": lambda x, a: x * special.expit(x),
    "gelu": lambda x, a: x * stats.norm.cdf(x),
    "mish": lambda x, a: x * np.tanh(np.logaddexp(0, x)),
    "hard-sigmoid": lambda x, a: np.interp(x, [-2.5, 2.5], [0, 1]),
    "hard-tanh": lambda x, a: x.clip(-1, 1),
    "gaussian": lambda x, a: np.exp(-np.square(x)),
}


def value(given, x):
    scale = given.get("scale") or (1.0507 if given["activation"] == "selu" else 1)
    return scale * REFERENCE[given["activation"]](np.array(x, float), given.get("alpha"))


def slope(given, x):
    return (value(given, np.add(x, 1e-6)) - value(given, np.subtract(x, 1e-6))) / 2e-6


@pytest.mark.parametrize("kind", KINDS)
def test_every_activation_has_the_right_values_and_slopes(kind, catalogue):
    given = {"activation": kind, "x": [-1000, -30, -2.7, -0.4, 0, 0.3, 1.7, 30, 1000]}
    answers = quizgen.solve("activations/value", given, templates=catalogue).answers
    assert answers["values"] == pytest.approx(value(given, given["x"]))
    given["x"].remove(0)
    answers = quizgen.solve("activations/derivative", given, templates=catalogue).answers
    assert answers["slopes"] == pytest.approx(slope(given, given["x"]), abs=1e-5)


@pytest.mark.parametrize("kind", KINDS)
def test_every_range_holds_the_values_and_no_more(kind, catalogue):
    answers = quizgen.solve("activations/range", {"functions": [{"activation": kind}]}, templates=catalogue).answers
    assert_range({"activation": kind, "gain": 1, "shift": 0}, answers["ends"][0], answers["ranges"][0])


def assert_range(function, ends, text):
    near = function["gain"] * value(function, np.linspace(-4, 4, 4001)) + function["shift"]
    far = function["gain"] * value(function, [-1e9, 1e9]) + function["shift"]
    extremes = min(near.min(), far.min()), max(near.max(), far.max())
    assert ends == [None if abs(end) > 1e6 else pytest.approx(end, abs=1e-5) for end in extremes]
    assert text.startswith("only") == (len(set(near)) == 2)
    if text.startswith("$"):
        assert ("[" in text, "]" in text) == tuple(end in near for end in extremes)


def test_drawn_values(draws):
    for variant in draws("activations/value"):
        assert variant.answers["values"] == pytest.approx(value(variant.givens, variant.givens["x"]))


def test_drawn_ranges(draws):
    for variant in draws("activations/range"):
        for each in zip(variant.givens["functions"], variant.answers["ends"], variant.answers["ranges"], strict=True):
            assert_range(*each)


def test_drawn_derivatives_agree_with_finite_differences(draws):
    for variant in draws("activations/derivative"):
        given = variant.givens
        x = given["x"] or (special.logit if given["activation"] == "sigmoid" else np.arctanh)(given["outputs"])
        assert variant.answers["slopes"] == pytest.approx(slope(given, x), abs=1e-6)
        assert variant.answers["gradients"] == pytest.approx(slope(given, x) * given["upstream"], abs=1e-6)


def test_each_graph_shows_the_function_of_its_key(draws):
    for variant in draws("activations/graph"):
        given = variant.givens
        for kind, figure, key in zip(given["plotted"], variant.question.body[1].blocks, variant.answers["functions"]):
            x, y = np.array(re.findall(r"\((\S+), (\S+)\)", figure.alt), float).T
            alpha = 0.2 if kind in ("leaky-relu", "prelu") else None
            assert y == pytest.approx(value({"activation": kind, "alpha": alpha}, x), abs=0.0051)
            if given["options"] == "names":
                assert key.lower().replace(" ", "-") == kind.replace("linear", "identity")


def test_a_dying_unit(draws):
    for variant in draws("activations/dying-relu"):
        given, answers = variant.givens, variant.answers
        sums = np.dot(given["samples"], given["w"])
        assert answers["nets"] == pytest.approx(sums + given["b"])
        assert max(sums + answers["dead_bias"]) == 0
        for name, kind in (("gradient", "relu"), ("leaky_gradient", "leaky-relu"))[
            : bool(given["upstream"]) + bool(given["alpha"])
        ]:
            slopes = slope({"activation": kind, "alpha": given["alpha"]}, answers["nets"])
            assert answers[name] == pytest.approx(slopes @ given["upstream"], abs=1e-6)


@pytest.mark.parametrize(
    ("name", "given", "cause"),
    [
        ("value", {"activation": "relu", "alpha": 0.1, "x": [1]}, "has no alpha"),
        ("derivative", {"activation": "sigmoid", "outputs": [1.2]}, "not inside the range"),
        ("derivative", {"activation": "relu", "outputs": [1]}, "only for sigmoid and tanh"),
        ("derivative", {"activation": "tanh"}, "either 'x' or 'outputs'"),
        ("derivative", {"activation": "tanh", "x": [1], "upstream": [1, 2]}, "one entry per unit"),
        ("graph", {"plotted": ["swish", "gelu"]}, "too alike"),
        ("dying-relu", {"w": [1], "b": 0, "samples": [[1, 2]]}, "one weight per input"),
    ],
)
def test_impossible_givens_name_their_cause(name, given, cause, catalogue):
    with pytest.raises(quizgen.QuizgenError, match=cause):
        quizgen.solve(f"activations/{name}", given, templates=catalogue)
