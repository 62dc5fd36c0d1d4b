"""The CNN topics against brute force: windows are slid one by one, and weights are real arrays."""

from fractions import Fraction
from itertools import count

import numpy as np
import pytest

import quizgen


def windows(size, kernel, padding=0, stride=1, dilation=1):
    """The input positions under each placement of the kernel."""
    found, start = [], -padding
    while (taps := [start + dilation * tap for tap in range(kernel)])[-1] < size + padding:
        found.append(taps)
        start += stride
    return found


def sides(shape, layer):
    stride = layer["stride"] or layer["kernel"]
    axes = zip(shape, layer["kernel"], layer["padding"], stride, layer.get("dilation", (1, 1)))
    return [len(windows(*axis)) for axis in axes]


def filter_bank(channels, filters, kernel, groups=1):
    """One entry per connection between a filter and a channel of its own group."""
    same_group = np.arange(filters)[:, None] * groups // filters == np.arange(channels) * groups // channels
    return np.ones((int(same_group.sum()), *kernel), dtype=bool)


def run(shape, layers):
    """Each layer's output shape and learnable arrays."""
    for layer in layers:
        arrays = []
        if layer["type"] == "conv":
            arrays = [filter_bank(shape[2], layer["filters"], layer["kernel"], layer["groups"])]
            shape = [*sides(shape, layer), layer["filters"]]
        elif layer["type"] == "pool":
            shape = [*sides(shape, layer), shape[2]]
        elif layer["type"] == "dense":
            arrays, shape = [np.empty((layer["units"], np.empty(shape, bool).size), bool)], [layer["units"]]
        else:
            arrays = [np.empty(shape[-1]), np.empty(shape[-1])]
        yield shape, sum(array.size for array in arrays + [np.empty(shape[-1])] * layer.get("bias", False))


def convolution(filters, kernel, **more):
    plain = {"stride": [1, 1], "padding": [0, 0], "groups": 1, "bias": True}
    return {"type": "conv", "filters": filters, "kernel": kernel} | plain | more


def total(shape, *layers):
    return sum(size for _, size in run(shape, layers))


def size_layer(given):
    return {"output": sides(given["input"], given)}


def size_network(given):
    shapes = [shape for shape, _ in run(given["input"], given["layers"])]
    asked = {f"shape{number}": shape for number, shape in enumerate(shapes, 1)}
    return asked | {"shapes": shapes, "flattened": np.empty(shapes[-1], bool).size}


def size_pooling(given):
    return {"output": list(run(given["input"], [given | {"type": "pool"}] * given["repeats"]))[-1][0]}


def size_same_padding(given):
    axes = list(zip(given["input"], given["kernel"], given["dilation"]))
    padding = [next(p for p in count() if len(windows(n, f, p, 1, d)) == n) for n, f, d in axes]
    parts = {"per_side": padding[0]} if axes[0][1:] == axes[1][1:] else {"rows": padding[0], "columns": padding[1]}
    return parts | {
        "padding": padding,
        "padded": list(np.pad(np.empty(given["input"]), [(p, p) for p in padding]).shape),
    }


def size_missing(given):
    known = [given[name] for name in ("input", "kernel", "padding", "stride")]
    tried = range(given["padding"] is not None, 280 if given["input"] is None else 20)
    fits = [v for v in tried if len(windows(*(v if each is None else each for each in known))) == given["output"]]
    return {"smallest": fits[0], "largest": fits[-1]}


def size_unused(given):
    seen = [
        np.isin(range(size), windows(size, given["kernel"], given["padding"], given["stride"]))
        for size in given["input"]
    ]
    return {"rows": (~seen[0]).sum(), "columns": (~seen[1]).sum(), "pixels": (~np.outer(*seen)).sum()}


def size_receptive_field(given):
    def pixels_behind(unit):
        reached = {unit}
        for layer in reversed(given["layers"]):
            taps = [tap * layer.get("dilation", (1, 1))[1] for tap in range(layer["kernel"][1])]
            reached = {position * layer["stride"][1] + tap for position in reached for tap in taps}
        return reached

    first, second = pixels_behind(0), pixels_behind(1)
    return {"receptive_field": max(first) - min(first) + 1, "jump": min(second) - min(first)}


def size_transposed(given):
    sizes = []
    for n, f, s, p, q in zip(*(given[name] for name in ("input", "kernel", "stride", "padding", "output_padding"))):
        spread = np.zeros(n * s)
        spread[::s] = 1
        stamped = np.append(np.convolve(np.trim_zeros(spread), np.ones(f)), np.zeros(q))
        sizes.append(len(stamped[p : len(stamped) - p]))
    return {"output": sizes}


def size_source_pixels(given):
    taps = windows(*(given[name] for name in ("input", "kernel", "padding", "stride", "dilation")))[given["column"]]
    return {"first": taps[0], "last": taps[-1]}


def size_repeats(given):
    layers, width = 0, given["input"]
    while placed := windows(width, given["kernel"], given["padding"], given["stride"]):
        layers, width = layers + 1, len(placed)
    return {"layers": layers, "width": width}


def size_memory(given):
    ((shape, _),) = run(given["input"], [given["layer"]])
    batch = np.empty((given["batch"], *shape), dtype=f"float{given['bits']}")
    return {"values": batch[0].size, "kibibytes": Fraction(batch.nbytes, 1024)}


def params_layer(given):
    layer = convolution(given["filters"], given["kernel"], groups=given["groups"], bias=given["bias"])
    weights = total(given["input"], layer | {"bias": False})
    return {"weights_per_filter": weights // given["filters"], "parameters": total(given["input"], layer)}


def params_network(given):
    sizes = [size for _, size in run(given["input"], given["layers"])]
    return {f"layer{n}": size for n, size in enumerate(sizes, 1) if size} | {"parameters": sizes, "total": sum(sizes)}


def params_dense_or_conv(given):
    ((shape, small),) = run(given["input"], [convolution(given["filters"], [given["kernel"]] * 2)])
    large = total(given["input"], {"type": "dense", "units": given["units"] or np.prod(shape), "bias": True})
    return {"conv": small, "dense": large} | ({"times": len(range(small, large + 1, small))} if given["times"] else {})


def params_macs(given):
    ((shape, weights),) = run(given["input"], [given["layer"] | {"bias": False}])
    return {"per_value": weights // shape[2], "macs": np.full(shape[:2], weights).sum()}


def params_missing(given):
    (name,) = [name for name in ("kernel", "channels", "filters") if given[name] is None]
    for value in count(1):
        layer = given | {name: value}
        weights = np.empty((layer["filters"], layer["channels"], layer["kernel"], layer["kernel"]), bool)
        if weights.size + len(weights) >= given["parameters"]:
            return {name: value}


def params_replacement(given):
    channels, filters, middle, kernel = given["channels"], given["filters"], given["middle"], [given["kernel"]] * 2
    designs = {
        "stacked": [(filters, [3, 3], 1)] * {3: 1, 5: 2, 7: 3}[given["kernel"]],
        "separable": [(channels, kernel, channels), (filters, [1, 1], 1)],
        "bottleneck": [(middle, [1, 1], 1), (middle, kernel, 1), (filters, [1, 1], 1)],
    }
    old = total([9, 9, channels], convolution(filters, kernel, bias=False))
    new = total([9, 9, channels], *(convolution(k, f, groups=g, bias=False) for k, f, g in designs[given["design"]]))
    return {"original": old, "replacement": new, "saved": old - new}


ORACLES = {
    "cnn-size/layer": size_layer,
    "cnn-size/network": size_network,
    "cnn-size/pooling": size_pooling,
    "cnn-size/same-padding": size_same_padding,
    "cnn-size/missing": size_missing,
    "cnn-size/unused-pixels": size_unused,
    "cnn-size/receptive-field": size_receptive_field,
    "cnn-size/transposed": size_transposed,
    "cnn-size/source-pixels": size_source_pixels,
    "cnn-size/repeats": size_repeats,
    "cnn-size/memory": size_memory,
    "cnn-params/layer": params_layer,
    "cnn-params/network": params_network,
    "cnn-params/dense-or-conv": params_dense_or_conv,
    "cnn-params/macs": params_macs,
    "cnn-params/missing": params_missing,
    "cnn-params/replacement": params_replacement,
}


def test_every_computed_template_has_an_oracle(catalogue):
    templates = catalogue.topic("cnn-size").templates + catalogue.topic("cnn-params").templates
    assert {each.id for each in templates if each.kind == "computed"} == set(ORACLES)


@pytest.mark.parametrize("id", ORACLES)
def test_answers_and_printed_keys_agree_with_brute_force(id, draws):
    for variant in draws(id):
        expected = ORACLES[id](variant.givens)
        assert variant.answers == expected, variant.givens
        for part in variant.question.parts:
            sides = np.ravel(expected[part.name]).tolist()
            assert sides in (list(part.key), list(part.key) * 2), variant.givens  # a square is asked as one side


def test_a_whole_vgg_16_has_its_published_parameter_count():
    layers = []
    for filters, repeats in [(64, 2), (128, 2), (256, 3), (512, 3), (512, 3)]:
        layers += [{"type": "conv", "filters": filters, "kernel": 3, "padding": 1}] * repeats
        layers.append({"type": "pool", "kernel": 2})
    layers += [{"type": "dense", "units": units} for units in (4096, 4096, 1000)]
    given = {"input": [224, 224, 3], "layers": layers}
    assert quizgen.solve("cnn-params/network", given).answers["total"] == 138_357_544
    assert quizgen.solve("cnn-size/network", given).answers["shapes"][17] == [7, 7, 512]


def test_a_stride_wider_than_the_kernel_leaves_gaps():
    given = {"input": [20, 23], "kernel": 2, "stride": 5, "padding": 1}
    assert quizgen.solve("cnn-size/unused-pixels", given).answers == size_unused(given)


@pytest.mark.parametrize(
    ("id", "given", "cause"),
    [
        ("cnn-size/layer", {"input": 4, "kernel": 7, "padding": 1}, "spans 7 pixels, but its padded input has only 6"),
        ("cnn-size/same-padding", {"input": 9, "kernel": 4}, "even number"),
        ("cnn-size/missing", {"input": 9, "kernel": 3, "padding": 0, "output": 6}, "No whole value of the stride"),
        ("cnn-size/repeats", {"input": 9, "kernel": 3, "padding": 1}, "without end"),
        ("cnn-params/layer", {"input": [8, 8, 6], "filters": 8, "kernel": 3, "groups": 4}, "4 groups must divide"),
        ("cnn-params/missing", {"parameters": 449, "kernel": 3, "channels": 3}, "exactly 449"),
    ],
)
def test_impossible_givens_name_their_cause(id, given, cause):
    with pytest.raises(quizgen.QuizgenError, match=cause):
        quizgen.solve(id, given)
