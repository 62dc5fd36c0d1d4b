"""The memory that a layer's output takes."""

from fractions import Fraction
from math import prod

from question_bank._cnn_layers import (
    WIDTHS,
    Conv,
    Volume,
    conv,
    dilation_text,
    each_axis,
    each_way,
    floor_text,
    padding_text,
)
from question_bank.cnn_size._sizes import FORMULAS, KEPT_DEPTH, size_mistakes
from quizgen.authoring import Draw, Follows, Givens, Number, Positive, Question, Real, dims, num, plural, template
from quizgen.solvers.layers import apply


class Batch(Givens):
    input: Volume
    layer: Conv
    batch: Positive = 1
    bits: Positive = 32


def draw_batch(draw: Draw) -> Batch:
    size, kernel = draw.pick(16, 24, 32, 40, 48, 64, 80, 96, 128), draw.pick(3, 5, 7)
    return Batch(
        input=(size, size, draw.pick(1, 3)),
        layer=conv(draw.pick(*WIDTHS[:10]), kernel, stride=draw.by_difficulty(1, 1, 2), padding=kernel // 2),
        batch=1 if draw.difficulty == "medium" else draw.pick(8, 16, 32, 64),
        bits=draw.pick(16, 32),
    )


@template(
    "cnn-size/memory",
    title="Memory for a layer's output",
    draw=draw_batch,
    difficulties=("medium", "hard"),
    formulas=FORMULAS,
)
def memory(given: Batch) -> Question:
    layer = given.layer.layer()
    stage = apply(layer, given.input)

    def kibibytes(values: Real) -> Real:
        return values * Fraction(given.batch * given.bits, 8 * 1024)

    size = kibibytes(stage.values)
    values = Number(
        "values",
        "How many values does the layer output for one image?",
        stage.values,
        mistakes={
            KEPT_DEPTH: prod(stage.output[:2]) * given.input[2],
            "Multiplied by the input's channels as well.": stage.values * given.input[2],
            **size_mistakes(stage.slides, lambda sizes: prod(sizes) * layer.outputs),
        },
    )
    whole = "the output for one image" if given.batch == 1 else f"the outputs for a batch of {given.batch} images"
    stored = Number(
        "kibibytes",
        f"How many KiB (of 1024 bytes) are needed to store {whole}?",
        size,
        mistakes={
            "Counted bits, not bytes.": size * 8,
            "Took one byte per value.": size * Fraction(8, given.bits),
            "Left out the batch.": size / given.batch,
        },
        follows=Follows("values", by=kibibytes),
    )
    images = rf"{given.batch} \cdot " * (given.batch > 1)
    return Question(
        f"A convolution with {plural(layer.outputs, 'filter')} of size ${dims(*layer.kernel)}$, stride "
        f"{each_way(layer.stride)} and {padding_text(layer.padding)} reads images of shape ${dims(*given.input)}$ "
        "(height × width × channels). "
        f"Each output value takes {given.bits} bits.{dilation_text(layer.dilation)}{floor_text(layer.stride)}",
        parts=[values, stored],
        solution=[
            f"{each_axis(stage.slides)} With one channel per filter, that is ${dims(*stage.output)} = {stage.values}$ values.",
            rf"Memory: ${images}{stage.values} \cdot ({given.bits} / 8) / 1024 = {num(size)}$ KiB.",
        ],
        flaws={"The size is not a whole number of KiB.": size % 1},
        room=3,
    )
