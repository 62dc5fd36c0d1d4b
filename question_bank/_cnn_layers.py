"""Layers as givens, and how questions describe them."""

from collections.abc import Sequence
from typing import Annotated, Literal

from quizgen.authoring import Block, CountPair, Field, Givens, Positive, PositivePair, dims, plural, table
from quizgen.solvers.layers import Layer
from quizgen.solvers.windows import Pair, Slide

SIZES = (
    28, 30, 32, 36, 40, 48, 50, 56, 60, 64, 72, 75, 80, 84, 96, 100, 112, 120, 128, 150, 160, 192, 200, 224, 227, 256,
)  # fmt: skip
WIDTHS = (8, 10, 12, 16, 20, 24, 32, 40, 48, 64, 96, 128)

Volume = tuple[Positive, Positive, Positive]


class Conv(Givens):
    type: Literal["conv"] = "conv"
    filters: Positive
    kernel: PositivePair
    stride: PositivePair = (1, 1)
    padding: CountPair = (0, 0)
    dilation: PositivePair = (1, 1)
    groups: Positive = 1
    bias: bool = True

    def layer(self) -> Layer:
        return Layer(
            "conv", self.filters, self.kernel, self.stride, self.padding, self.dilation, self.groups, self.bias
        )


class Pool(Givens):
    """The stride is the window's size unless it is given."""

    type: Literal["pool"] = "pool"
    kernel: PositivePair
    stride: PositivePair | None = None
    padding: CountPair = (0, 0)

    def layer(self) -> Layer:
        return Layer("pool", 0, self.kernel, self.stride or self.kernel, self.padding)


class Dense(Givens):
    type: Literal["dense"] = "dense"
    units: Positive
    bias: bool = True

    def layer(self) -> Layer:
        return Layer("dense", self.units, bias=self.bias)


class BatchNorm(Givens):
    type: Literal["batchnorm"] = "batchnorm"

    def layer(self) -> Layer:
        return Layer("batchnorm")


AnyLayer = Conv | Pool | Dense | BatchNorm
Layers = Annotated[list[Annotated[AnyLayer, Field(discriminator="type")]], Field(min_length=1, max_length=200)]


def conv(filters: int, kernel: int, stride: int = 1, padding: int = 0, **more: object) -> Conv:
    return Conv.model_validate({"filters": filters, "kernel": kernel, "stride": stride, "padding": padding, **more})


def pool(kernel: int, stride: int) -> Pool:
    return Pool(kernel=(kernel, kernel), stride=(stride, stride))


def each_way(pair: Pair) -> str:
    return str(pair[0]) if pair[0] == pair[1] else f"{pair[0]} vertically and {pair[1]} horizontally"


def padding_text(padding: Pair) -> str:
    if padding[0] == padding[1]:
        return f"padding {padding[0]} on each side" if padding[0] else "no padding"
    return f"padding {padding[0]} at the top and at the bottom, {padding[1]} at the left and at the right"


def dilation_text(dilation: Pair) -> str:
    return (
        ""
        if dilation == (1, 1)
        else f" The kernel is dilated: the distance between its weights is {each_way(dilation)}, not the usual 1."
    )


def floor_text(*strides: Pair) -> str:
    return " Sizes are rounded down." if any(stride != (1, 1) for stride in strides) else ""


def name_of(layer: Layer) -> str:
    if layer.type == "conv":
        extras = [f"{layer.groups} groups"] * (layer.groups > 1) + ["no bias"] * (not layer.bias)
        extras += [f"dilation {each_way(layer.dilation)}"] * (layer.dilation != (1, 1))
        return ", ".join(["Convolution", *[plural(layer.outputs, "filter")] * (layer.outputs > 0), *extras])
    if layer.type == "dense":
        return f"Dense, {plural(layer.outputs, 'unit')}" + ", no bias" * (not layer.bias)
    return "Max pooling" if layer.type == "pool" else "Batch normalisation"


def layer_table(layers: Sequence[Layer], *, padding: bool = True) -> Block:
    def cell(pair: Pair) -> str:
        return str(pair[0]) if pair[0] == pair[1] else f"{pair[0]}, {pair[1]}"

    rows = []
    for number, layer in enumerate(layers, 1):
        window = [f"${dims(*layer.kernel)}$", cell(layer.stride), cell(layer.padding)]
        cells = window if layer.type in ("conv", "pool") else [""] * 3
        rows.append([f"{number}. {name_of(layer)}", *cells[: 2 + padding]])
    return table(["Layer", "Kernel", "Stride", "Padding per side"][: 3 + padding], rows)


def size_working(slide: Slide) -> str:
    """The formula with the numbers put in, in LaTeX."""
    top = f"{slide.size}" + (rf" + 2 \cdot {slide.padding}" if slide.padding else "") + f" - {slide.span}"
    if slide.stride == 1:
        return f"{top} + 1 = {slide.output}"
    return rf"\lfloor ({top}) / {slide.stride} \rfloor + 1 = {slide.steps} + 1 = {slide.output}"


def each_axis(slides: Sequence[Slide]) -> str:
    if slides[0] == slides[1]:
        return f"Height and width: ${size_working(slides[0])}$."
    return f"Height: ${size_working(slides[0])}$. Width: ${size_working(slides[1])}$."
