"""The weights saved by replacing one convolution with several cheaper ones."""

from typing import Literal

from question_bank._cnn_layers import WIDTHS
from question_bank.cnn_params._counts import total_mistakes, working
from quizgen.authoring import Draw, Follows, Givens, Number, Positive, Question, dims, template, terms
from quizgen.solvers.layers import Layer, parameters

CHANNELS = (*WIDTHS, 30, 36, 50, 56, 72, 80, 100, 160, 192, 256)


class Redesign(Givens):
    """`middle` is the number of channels inside a bottleneck."""

    channels: Positive
    filters: Positive
    kernel: Positive
    design: Literal["stacked", "separable", "bottleneck"]
    middle: Positive = 1


def draw_redesign(draw: Draw) -> Redesign:
    channels, filters = draw.pick(*CHANNELS), draw.pick(*CHANNELS)
    if draw.difficulty == "easy":
        return Redesign(channels=channels, filters=filters, kernel=draw.fixed.pick(5, 5, 7), design="stacked")
    if draw.difficulty == "medium":
        return Redesign(channels=channels, filters=filters, kernel=draw.pick(3, 5, 7), design="separable")
    middle = draw.pick(4, 8, 16, 32, 64)
    draw.require(2 * middle <= min(channels, filters), "The bottleneck is not narrow.")
    return Redesign(channels=channels, filters=filters, kernel=draw.pick(3, 5), design="bottleneck", middle=middle)


def _cheaper(given: Redesign) -> tuple[str, list[Layer]]:
    kernel, size = (given.kernel, given.kernel), f"${dims(given.kernel, given.kernel)}$"
    pointwise = Layer("conv", given.filters, bias=False)
    if given.design == "separable":
        return (
            f"a depthwise convolution (one filter of size {size} for each channel, reading that channel alone) followed "
            rf"by {given.filters} filters of size $1 \times 1$",
            [Layer("conv", given.channels, kernel, groups=given.channels, bias=False), pointwise],
        )
    if given.design == "bottleneck":
        return (
            rf"three layers in a row: {given.middle} filters of size $1 \times 1$, then {given.middle} of size {size}, "
            rf"then {given.filters} of size $1 \times 1$",
            [Layer("conv", given.middle, bias=False), Layer("conv", given.middle, kernel, bias=False), pointwise],
        )
    if given.kernel % 2 == 0 or not 5 <= given.kernel <= 51:
        raise ValueError("A stack of 3 × 3 kernels replaces only an odd kernel of size 5 to 51.")
    return (
        rf"{given.kernel // 2} layers in a row, each with {given.filters} filters of size $3 \times 3$",
        [Layer("conv", given.filters, (3, 3), bias=False)] * (given.kernel // 2),
    )


@template("cnn-params/replacement", title="Weights saved by a cheaper design", draw=draw_redesign)
def replacement(given: Redesign) -> Question:
    description, layers = _cheaper(given)
    (old,) = parameters(given.channels, [Layer("conv", given.filters, (given.kernel, given.kernel), bias=False)])
    new = parameters(given.channels, layers)
    total = sum(stage.parameters for stage in new)
    old_mistakes, new_mistakes = total_mistakes([old], sized=False), total_mistakes(new, sized=False)
    new_mistakes["Gave every new layer the original's input channels."] = sum(
        parameters(given.channels, [layer])[0].parameters for layer in layers
    )
    new_mistakes["Counted only the first of the new layers."] = new[0].parameters
    return Question(
        f"A layer with {given.filters} filters of size ${dims(given.kernel, given.kernel)}$ reads {given.channels} channels. "
        f"It is replaced by {description}. No layer has biases.",
        parts=[
            Number("original", "How many weights does the original layer have?", old.parameters, mistakes=old_mistakes),
            Number(
                "replacement", "How many weights does the replacement have?", total, mistakes=new_mistakes, weight=2
            ),
            Number(
                "saved",
                "How many weights are saved?",
                old.parameters - total,
                mistakes={
                    diagnosis: old_mistakes.get(diagnosis, old.parameters) - wrong
                    for diagnosis, wrong in new_mistakes.items()
                },
                follows=Follows("original", "replacement", by=lambda before, after: before - after),
            ),
        ],
        solution=[
            f"Original: ${working(old)}$.",
            f"Each new layer reads the channels that the one before it gives: {', '.join(f'${working(stage)}$' for stage in new)}.",
            f"Together: ${terms(stage.parameters for stage in new)} = {total}$. Saved: ${old.parameters} - {total} = {old.parameters - total}$.",
        ],
        flaws={"The replacement saves nothing.": total >= old.parameters},
        room=4,
    )
