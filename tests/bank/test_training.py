from decimal import ROUND_HALF_UP, Decimal
from itertools import count, product

import numpy as np
import pytest
from scipy.signal import lfilter
from scipy.special import expit

import quizgen

ACTIVATIONS = {"linear": lambda n: n, "relu": lambda n: n.clip(0), "sigmoid": expit, "tanh": np.tanh}


def gradient(loss, point, *more):
    """By central differences."""
    point = np.array(point, float)
    nudges = 1e-5 * np.eye(point.size).reshape(-1, *point.shape)
    return np.reshape([loss(point + nudge, *more) - loss(point - nudge, *more) for nudge in nudges], point.shape) / 2e-5


def close(expected):
    return pytest.approx(np.array(expected), abs=1e-6)


def test_squared_error(draws):
    def loss(outputs, given):
        return np.square(outputs - given["targets"]).sum(axis=1).mean() / (1 + given["half"])

    for variant in draws("training/squared-error"):
        given = variant.givens
        assert variant.answers["loss"] == pytest.approx(loss(np.array(given["outputs"]), given))
        assert variant.answers["gradient"] == close(gradient(loss, given["outputs"], given)[0])


def test_gradient_descent(draws):
    def loss(w, given):
        return w**2 @ given["squares"] + w @ given["linear"] + given["cross"] * w[0] * w[-1]

    for variant in draws("training/gradient-descent"):
        given, w = variant.givens, variant.givens["start"]
        assert variant.answers["gradient"] == close(gradient(loss, w, given))
        for _ in range(given["steps"]):
            w = w - given["learning_rate"] * gradient(loss, w, given)
        assert variant.answers["weights"] == close(w)


def test_convergence_agrees_with_running_the_descent(draws):
    def gaps(given, rate):
        path = [np.ones(len(given["minimum"]))]
        for _ in range(40):
            path.append(path[-1] - rate * gradient(lambda gap: gap**2 @ given["steepness"], path[-1]))
        return np.array(path)

    for variant in draws("training/learning-rate"):
        given, answers = variant.givens, variant.answers
        alone = given | {"steepness": given["steepness"][:1], "minimum": [0]}
        _, first, second = gaps(alone, given["learning_rate"])[:3, 0].round(7)
        assert answers["factor"] == pytest.approx(first)
        shrinking = "lands" if first == 0 else "steady" if first > 0 else "overshoots"
        assert answers["course"] == ("bounces" if second == 1 else "diverges" if second > 1 else shrinking)
        assert (
            abs(gaps(given, 0.99 * answers["limit"])[-1]).max()
            < 1
            < abs(gaps(given, 1.01 * answers["limit"])[-1]).max()
        )


def test_minibatch_gradient(draws):
    def loss(p, given):
        errors = np.dot(given["samples"], p[:-1]) + p[-1] - given["targets"]
        return np.mean(errors[np.array(given["batch"]) - 1] ** 2) / 2

    for variant in draws("training/minibatch"):
        given, start = variant.givens, [*variant.givens["w"], variant.givens["b"]]
        assert variant.answers["gradient"] == close(gradient(loss, start, given))
        assert variant.answers["updated"] == close(start - given["learning_rate"] * gradient(loss, start, given))


def test_updates_agree_with_cutting_the_batches(draws):
    for variant in draws("training/updates"):
        given, answers = variant.givens, variant.answers
        samples = range(round(given["samples"] * given["held_out"]), given["samples"])
        batches = [samples[start : start + given["batch"]] for start in range(0, len(samples), given["batch"])]
        used = sum(len(batch) == given["batch"] or not given["drop_last"] for batch in batches)
        assert answers["per_epoch"] == used
        if given["epochs"]:
            assert answers["total"] == used * given["epochs"]
        else:
            assert answers["epochs"] == next(epochs for epochs in count() if epochs * used >= given["updates"])


def test_momentum_is_a_linear_filter(draws):
    for variant in draws("training/momentum"):
        given = variant.givens
        inputs = [given["velocity"] or [0] * len(given["start"]), *given["gradients"]]
        velocities = lfilter([1], [1, -given["momentum"]], inputs, axis=0)[1:]
        assert variant.answers["velocity"] == close(velocities[-1])
        assert variant.answers["weights"] == close(given["start"] - given["learning_rate"] * velocities.sum(axis=0))


def test_weight_decay(draws):
    def penalty(p, given):
        return given["decay"] * np.square(p[: len(given["w"])]).sum() / (1 + given["half"])

    for variant in draws("training/weight-decay"):
        given = variant.givens
        p = given["w"] + [given["b"]] * (given["b"] is not None)
        assert variant.answers["penalty"] == pytest.approx(penalty(p, given))
        for row in given["gradients"]:
            p = p - given["learning_rate"] * (row + gradient(penalty, p, given))
        assert variant.answers["updated"] == close(p)


def assert_backprop(variant):
    given, answers = variant.givens, variant.answers

    def loss(changed, index, field):
        x = given["x"]
        for number, layer in enumerate(given["layers"]):
            layer = layer | {field: changed} if number == index else layer
            x = ACTIVATIONS[layer["activation"]](np.dot(layer["weights"], x) + layer["bias"])
        return np.square(x - given["target"]).sum() / 2

    assert answers["loss"] == pytest.approx(loss(None, None, None))
    for index, layer in enumerate(given["layers"]):
        for field, name in (("weights", "updated_weights"), ("bias", "updated_biases")):
            expected = layer[field] - given["learning_rate"] * gradient(loss, layer[field], index, field)
            assert np.array(answers[name][index]) == close(expected)


def test_backpropagation_agrees_with_finite_differences(draws):
    for variant in draws("training/backprop"):
        assert_backprop(variant)


def test_backpropagation_through_a_deeper_network(catalogue):
    random = np.random.default_rng(0)
    layers = [
        {"weights": random.normal(size=shape).round(2).tolist(), "bias": [0.1] * shape[0], "activation": kind}
        for shape, kind in (((4, 3), "tanh"), ((5, 4), "relu"), ((2, 5), "sigmoid"))
    ]
    given = {"x": [0.05, 1, -2], "layers": layers, "target": [0.01, 0.99], "learning_rate": 0.5}
    assert_backprop(quizgen.solve("training/backprop", given, templates=catalogue))


def test_many_steps_reach_the_minimum(catalogue):
    given = {"squares": [1, 2, 1], "linear": [-6, 4, 0], "start": [0, 0, 5], "learning_rate": "1/3", "steps": 50}
    assert quizgen.solve("training/gradient-descent", given, templates=catalogue).answers["weights"] == close(
        [3, -1, 0]
    )


@pytest.mark.parametrize(
    ("name", "given", "cause"),
    [
        ("squared-error", {"outputs": [[1, 2]], "targets": [[1]]}, "one target"),
        (
            "gradient-descent",
            {"squares": [1], "linear": [0], "start": [1], "learning_rate": 9, "steps": 50},
            "grows beyond",
        ),
        (
            "gradient-descent",
            {"squares": [1], "linear": [0], "start": [1], "learning_rate": 1, "steps": 5000},
            "equal to 50",
        ),
        (
            "gradient-descent",
            {"squares": [1], "linear": [0], "start": [1, 2], "learning_rate": 1},
            "one entry per weight",
        ),
        ("minibatch", {"w": [1], "b": 0, "samples": [[1]], "targets": [1], "batch": [2], "learning_rate": 1}, "only 1"),
        ("updates", {"samples": 10, "batch": 32, "epochs": 1, "drop_last": True}, "no update"),
        (
            "momentum",
            {"start": [1], "gradients": [[1, 2]], "learning_rate": 1, "momentum": 0.9},
            "one entry per weight",
        ),
        ("backprop", {"x": [1], "layers": [{"weights": [[1]]}], "target": [1, 2], "learning_rate": 1}, "one target"),
    ],
)
def test_impossible_givens_name_their_cause(name, given, cause, catalogue):
    with pytest.raises(quizgen.QuizgenError, match=cause):
        quizgen.solve(f"training/{name}", given, templates=catalogue)


def three_places(value):
    return Decimal(f"{value:.12f}").quantize(Decimal("0.001"), ROUND_HALF_UP)


def either(values):
    """Each value as it is, and rounded."""
    return {each for value in values for each in (value, float(three_places(value)))}


def every_mix_of_rounding(given):
    """Each part's name, a cell's number, and a value that it can reach, for two sigmoid units and a linear output."""
    x, (target,), rate, (hidden, last) = (given[name] for name in ("x", "target", "learning_rate", "layers"))
    (onward,), (bias,) = last["weights"], last["bias"]
    nets = np.dot(hidden["weights"], x) + hidden["bias"]
    units = [either(1 / (1 + power) for power in either([np.exp(-net)])) for net in nets]
    for outputs in product(*units):
        for y in either([np.dot(onward, outputs) + bias]):
            yield "output", 0, y
            yield "loss", 0, (y - target) ** 2 / 2
            for error, unit in product(either([y - target]), range(2)):
                for change in either([error * outputs[unit]]):
                    yield "weights_2", unit, onward[unit] - rate * change
                factors = product(either([error * onward[unit]]), either(a * (1 - a) for a in units[unit]))
                for delta, source in product(either(a * b for a, b in factors), range(2)):
                    for change in either([delta * x[source]]):
                        yield "weights_1", 2 * unit + source, hidden["weights"][unit][source] - rate * change


def assert_every_mix_is_right(variant):
    parts = {part.name: part for part in variant.question.parts}
    for name, cell, value in every_mix_of_rounding(variant.givens):
        assert abs(three_places(value) - parts[name].key[cell]) <= parts[name].tolerance[cell], (variant.givens, name)


@pytest.mark.parametrize(
    ("x", "weights", "biases", "onward", "bias", "target", "rate"),
    [
        ([-1, 2], [[0.5, 1], [0.5, -1]], [-1, -0.5], [2, -2], -2, -3.5, 0.2),
        ([2, 2], [[1, 0.5], [1, -1]], [1, -1], [-2, -1], -1, -5.5, 0.2),
        ([-2, -2], [[1, 1], [-0.5, -1]], [-0.5, 1], [-2, -2], -2, -2.5, 0.5),
        ([2, -1], [[-0.5, -1], [0.5, 0.5]], [-0.5, 1], [-2, 2], -2, -3.5, 0.2),
        ([-2, -2], [[1, -0.5], [-0.5, -1]], [0.5, 1], [2, 1], -1, -1, 0.5),
        ([-2, 2], [[0.5, -1], [-0.5, 1]], [1, 1], [2, -1], 2, 3, 0.5),
    ],
)
def test_roundings_that_cancel_in_backpropagation_are_right_in_every_mix(
    x, weights, biases, onward, bias, target, rate, catalogue
):
    layers = [
        {"activation": "sigmoid", "weights": weights, "bias": biases},
        {"activation": "linear", "weights": [onward], "bias": [bias]},
    ]
    given = {"x": x, "layers": layers, "target": [target], "learning_rate": rate}
    assert_every_mix_is_right(quizgen.solve("training/backprop", given, templates=catalogue))


def test_drawn_sigmoid_networks_are_right_in_every_mix_of_rounding(draws):
    for variant in draws("training/backprop"):
        if variant.givens["layers"][0]["activation"] == "sigmoid":
            assert_every_mix_is_right(variant)
