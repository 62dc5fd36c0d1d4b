"""A convolutional network layer by layer: shapes, parameters, operations and receptive fields."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import isqrt, prod
from typing import Literal

from quizgen.solvers.windows import Pair, Slide, span

Shape = tuple[int, ...]
"""Height, width and channels; after a dense layer, one length."""


@dataclass(frozen=True, slots=True)
class Layer:
    """`outputs` counts a convolution's filters or a dense layer's units."""

    type: Literal["conv", "pool", "dense", "batchnorm"]
    outputs: int = 0
    kernel: Pair = (1, 1)
    stride: Pair = (1, 1)
    padding: Pair = (0, 0)
    dilation: Pair = (1, 1)
    groups: int = 1
    bias: bool = True


@dataclass(frozen=True, slots=True)
class Stage:
    """A layer at its place in a network. `fan_in` is the number of weights in one filter or unit."""

    layer: Layer
    input: Shape
    output: Shape
    slides: tuple[Slide, ...] = ()
    fan_in: int = 0

    @property
    def weights(self) -> int:
        return self.fan_in * self.layer.outputs

    @property
    def parameters(self) -> int:
        if self.layer.type == "batchnorm":
            return 2 * self.input[-1]
        return self.weights + self.layer.outputs * self.layer.bias

    @property
    def values(self) -> int:
        return prod(self.output)

    @property
    def macs(self) -> int:
        return self.fan_in * self.values


def apply(layer: Layer, shape: Shape) -> Stage:
    if layer.type == "batchnorm":
        return Stage(layer, shape, shape)
    if layer.type == "dense":
        return Stage(layer, shape, (layer.outputs,), fan_in=prod(shape))
    if len(shape) != 3:
        raise ValueError(f"A {layer.type} layer needs a height and a width, and a dense layer has flattened them away.")
    slides = tuple(map(Slide, shape[:2], layer.kernel, layer.padding, layer.stride, layer.dilation))
    height, width, channels = slides[0].output, slides[1].output, shape[2]
    if layer.type == "pool":
        return Stage(layer, shape, (height, width, channels), slides)
    if channels % layer.groups or layer.outputs % layer.groups:
        raise ValueError(
            f"{layer.groups} groups must divide both the {channels} channels and the {layer.outputs} filters."
        )
    return Stage(layer, shape, (height, width, layer.outputs), slides, prod(layer.kernel) * channels // layer.groups)


def trace(shape: Shape, layers: Iterable[Layer]) -> list[Stage]:
    stages: list[Stage] = []
    for number, layer in enumerate(layers, 1):
        try:
            stages.append(apply(layer, stages[-1].output if stages else shape))
        except ValueError as error:
            raise ValueError(f"Layer {number}: {error}") from None
    return stages


def parameters(channels: int, layers: Iterable[Layer]) -> list[Stage]:
    """Convolutions whose input size is not given, since it has no bearing on their parameters."""
    return trace((10**15, 10**15, channels), layers)


@dataclass(frozen=True, slots=True)
class Field:
    """After a layer: the input pixels across that one unit sees, and the distance between neighbouring units."""

    size: int
    jump: int


def receptive_fields(layers: Iterable[Layer], axis: int = 0) -> list[Field]:
    """The field of an input pixel, and then after each layer."""
    fields = [Field(1, 1)]
    for layer in layers:
        if layer.type == "dense":
            raise ValueError("A dense layer sees its whole input, so give only the layers before it.")
        last, reach = fields[-1], span(layer.kernel[axis], layer.dilation[axis])
        fields.append(Field(last.size + (reach - 1) * last.jump, last.jump * layer.stride[axis]))
    return fields


def missing_factor(total: int, kernel: int | None, channels: int | None, filters: int | None, bias: bool) -> int:
    """Solve total = (kernel² · channels + bias) · filters for the one that is None."""
    if kernel and channels:
        found, rest = divmod(total, kernel**2 * channels + bias)
    else:
        per_filter, rest = divmod(total, filters or 1)
        found, more = divmod(per_filter - bias, kernel**2 if kernel else channels or 1)
        rest += more
        if not kernel:
            found, square = isqrt(max(found, 0)), found
            rest += abs(square - found**2)
    if rest or found < 1:
        raise ValueError(f"No layer with these settings has exactly {total} parameters.")
    return found
