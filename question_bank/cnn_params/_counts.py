"""A layer's parameter count on the board, and the ways in which it goes wrong."""

from math import prod

from quizgen.authoring import dims, plural
from quizgen.solvers.layers import Layer, Stage

FORMULA = r"(F_h \cdot F_w \cdot C_{\text{in}} + 1) \cdot K"
FORMULAS = {"Parameters of $K$ filters with biases": FORMULA}

NO_BIAS = "Left out the biases."
NO_CHANNELS = "Left out the input channels."
NO_GROUPS = "Ignored the groups."
EXTRA_BIAS = "Counted biases that the layer does not have."
BY_AREA = "Multiplied by the output's area, although every position shares the weights."


def filters_text(layer: Layer) -> str:
    return f"{plural(layer.outputs, 'filter')} of size ${dims(*layer.kernel)}$"


def groups_text(layer: Layer) -> str:
    return (
        f" Channels and filters are split into {layer.groups} equal groups, and a filter reads only its own group's channels."
        * (layer.groups > 1)
    )


def fan_in(stage: Stage) -> str:
    """The weights of one filter or unit as a product, in LaTeX."""
    layer = stage.layer
    if layer.type == "dense":
        return r" \cdot ".join(map(str, stage.input))
    channels = f"({stage.input[2]} / {layer.groups})" if layer.groups > 1 else stage.input[2]
    return rf"{layer.kernel[0]} \cdot {layer.kernel[1]} \cdot {channels}"


def working(stage: Stage) -> str:
    """The count with the numbers put in, in LaTeX."""
    layer = stage.layer
    if layer.type == "pool":
        return "0"
    if layer.type == "batchnorm":
        return rf"2 \cdot {stage.input[-1]} = {stage.parameters}"
    each = f"({fan_in(stage)} + 1)" if layer.bias else fan_in(stage)
    return rf"{each} \cdot {layer.outputs} = {stage.parameters}"


def count_mistakes(stage: Stage, *, sized: bool = True) -> dict[str, int]:
    """What each wrong method makes of one layer. `sized` says whether the question gives the input's size."""
    layer, channels = stage.layer, stage.input[-1]
    if layer.type == "pool":
        return {"Counted parameters for pooling, which has none.": prod(layer.kernel) * channels}
    if layer.type == "batchnorm":
        return {
            "Counted batch normalisation's running mean and variance, which are not learned.": 4 * channels,
            "Counted one parameter per channel for batch normalisation, not a scale and a shift.": channels,
        }
    biases = stage.parameters - stage.weights
    mistakes = {
        NO_BIAS: stage.weights,
        EXTRA_BIAS: stage.weights + layer.outputs,
        NO_CHANNELS: stage.weights * layer.groups // channels + biases if len(stage.input) == 3 else stage.parameters,
    }
    if layer.type == "dense":
        return mistakes | {"Counted a bias per input, not per unit.": stage.weights + stage.fan_in * layer.bias}
    mistakes[NO_GROUPS] = stage.weights * layer.groups + biases
    mistakes["Counted a bias per input channel of each filter."] = stage.weights + biases * channels // layer.groups
    if sized:
        mistakes[BY_AREA] = stage.parameters * prod(stage.output[:2])
    return mistakes


def total_mistakes(stages: list[Stage], *, sized: bool = True) -> dict[str, int]:
    """Each wrong method applied to every layer that it concerns."""
    wrong = [count_mistakes(stage, sized=sized) for stage in stages]
    diagnoses = dict.fromkeys(diagnosis for mistakes in wrong for diagnosis in mistakes)
    return {
        diagnosis: sum(mistakes.get(diagnosis, stage.parameters) for stage, mistakes in zip(stages, wrong))
        for diagnosis in diagnoses
    }
