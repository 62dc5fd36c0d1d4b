"""A dense layer against a convolution on the same image."""

from math import prod

from question_bank._cnn_layers import WIDTHS, Volume, each_axis
from question_bank.cnn_params._counts import FORMULAS, count_mistakes, filters_text, working
from quizgen.authoring import Draw, Follows, Givens, Number, Positive, Question, dims, template
from quizgen.solvers.layers import Layer, apply


class Rivals(Givens):
    """Without `units`, the dense layer has as many outputs as the convolution."""

    input: Volume
    filters: Positive
    kernel: Positive
    units: Positive | None = None
    times: bool = False


def draw_rivals(draw: Draw) -> Rivals:
    easy = draw.difficulty == "easy"
    size = draw.pick(28, 32, 40, 48, 50, 64, 96, 100, 128, 224) if easy else draw.integer(8, 24)
    return Rivals(
        input=(size, size, draw.pick(3, 4)),
        filters=draw.pick(*WIDTHS) if easy else draw.pick(4, 5, 6, 8, 10, 12, 16),
        kernel=draw.pick(3, 5, 7),
        units=draw.pick(10, 50, 100, 200, 500, 1000) if easy else None,
        times=draw.difficulty == "hard",
    )


@template("cnn-params/dense-or-conv", title="A dense layer against a convolution", draw=draw_rivals, formulas=FORMULAS)
def dense_or_conv(given: Rivals) -> Question:
    convolution = apply(Layer("conv", given.filters, (given.kernel, given.kernel)), given.input)
    dense = apply(Layer("dense", given.units or convolution.values), given.input)
    parts = [
        Number(
            "conv",
            "How many parameters does the convolution have?",
            convolution.parameters,
            mistakes=count_mistakes(convolution),
        ),
        Number(
            "dense", "How many parameters does the dense layer have?", dense.parameters, mistakes=count_mistakes(dense)
        ),
    ]
    size = f"{given.units} units" if given.units else "as many units as the convolution has output values"
    units = f"{each_axis(convolution.slides)} So there are ${dims(*convolution.output)} = {convolution.values}$ units. "
    solution = [
        f"Convolution: ${working(convolution)}$, whatever the image's size.",
        f"{'' if given.units else units}Each dense unit has a weight for every input value: ${working(dense)}$.",
    ]
    if given.times:
        fits = dense.parameters // convolution.parameters
        parts.append(
            Number(
                "times",
                "How many times as many parameters has the dense layer as the convolution? Round down.",
                fits,
                mistakes={
                    "Rounded up.": -(-dense.parameters // convolution.parameters),
                    "Left out the biases.": dense.weights // convolution.weights,
                    "Counted only the output's positions.": prod(convolution.output[:2]),
                },
                follows=Follows("conv", "dense", by=lambda small, large: large // small),
            )
        )
        solution.append(rf"$\lfloor {dense.parameters} / {convolution.parameters} \rfloor = {fits}$ times as many.")
    return Question(
        f"Images have shape ${dims(*given.input)}$ (height × width × channels). Two designs are proposed for the first "
        f"layer. One is a convolution with "
        f"{filters_text(convolution.layer)}, stride 1 and no padding. The other is a dense layer on the flattened image, "
        f"with {size}. Every filter and every unit has one bias.",
        parts=parts,
        solution=solution,
    )
