"""Several input channels and several filters."""

from typing import Annotated

from question_bank._sliding import FLIPPED, NO_BIAS, draw_kernel, settings_text, written_out
from quizgen.authoring import (
    AnyPart,
    Block,
    CountPair,
    Draw,
    Exact,
    ExactMatrix,
    Field,
    Givens,
    Grid,
    PositivePair,
    Question,
    matrix,
    num,
    plural,
    side_by_side,
    template,
)
from quizgen.solvers.convolution import Filtered, apply_filters, correlate
from quizgen.solvers.maps import added, flatten, flipped

Stack = Annotated[list[ExactMatrix], Field(min_length=1, max_length=16)]


class Layer(Givens):
    image: Stack
    kernels: list[Stack] = Field(min_length=1, max_length=16)
    biases: list[Exact] = []
    stride: PositivePair = (1, 1)
    padding: CountPair = (0, 0)


def draw_layer(draw: Draw) -> Layer:
    channels, filters = draw.by_difficulty(easy=(2, 1), medium=(3, 1), hard=(2, 2))
    height, width = draw.by_difficulty(easy=(2, 3), medium=(2, 3), hard=(3, 3))
    return Layer(
        image=[draw.matrix(height, width, 0, 4) for _ in range(channels)],
        kernels=[[draw_kernel(draw, 2, 2) for _ in range(channels)] for _ in range(filters)],
        biases=[] if draw.difficulty == "easy" else draw.sample(draw.vector(1, -3, -1) + draw.vector(1, 1, 3), filters),
    )


def map_part(number: int, result: Filtered, alone: bool) -> Grid:
    channels, bias = result.channels, result.bias
    maps = [each.values for each in channels]
    return Grid(
        f"map_{number}",
        f"Compute the feature map{'' if alone else f' of filter {number}'}, before any activation.",
        result.values,
        mistakes={
            "Used the first channel only.": added(maps[:1], bias),
            NO_BIAS: added(maps),
            "Added the bias once for each channel.": added(maps, bias * len(maps)),
            FLIPPED: added(
                [correlate(c.windows.image, flipped(c.kernel), c.windows.stride).values for c in channels], bias
            ),
            "Used the first channel's kernel on every channel.": added(
                [correlate(c.windows.image, channels[0].kernel, c.windows.stride).values for c in channels], bias
            ),
        },
        weight=3,
    )


@template(
    "convolution/multi-channel",
    title="Several channels and filters",
    draw=draw_layer,
    formulas={"A filter over several channels": r"y_{i,j} = \sum_{c,u,v} K_{c,u,v} \, x_{c,\,Si+u,\,Sj+v} + b"},
)
def multi_channel(given: Layer) -> Question:
    results = apply_filters(given.image, given.kernels, given.biases, given.stride, given.padding)
    alone = len(results) == 1
    body: list[Block] = [
        side_by_side(*(matrix(rows, caption=f"Channel {c}", pixels=True) for c, rows in enumerate(given.image, 1)))
    ]
    solution: list[Block] = [
        "Slide each kernel over its own channel, and add the results cell by cell. A filter has one bias, and gives one map."
    ]
    kernels = []
    parts: list[AnyPart] = []
    for number, result in enumerate(results, 1):
        name = "Kernel for" if alone else f"Filter {number},"
        kernels += [
            matrix(each.kernel, caption=f"{name} channel {c}", pixels=True) for c, each in enumerate(result.channels, 1)
        ]
        parts.append(map_part(number, result, alone))
        solution += [
            f"**Filter {number}.** " * (not alone)
            + f"The first window of channel 1 gives ${written_out(result.channels[0], 0, 0)}$.",
            side_by_side(
                *(
                    matrix(each.values, caption=f"From channel {c}", pixels=True)
                    for c, each in enumerate(result.channels, 1)
                ),
                matrix(
                    result.values, caption="Sum" + f", with bias ${num(result.bias)}$" * bool(result.bias), pixels=True
                ),
            ),
        ]
    biases = [f"${num(each.bias)}$" + f" for filter {number}" * (not alone) for number, each in enumerate(results, 1)]
    return Question(
        f"A convolutional layer applies {plural(len(results), 'filter')} to an image with {plural(len(given.image), 'channel')}, "
        f"using {settings_text(given.stride, given.padding)}. Kernels are not flipped. "
        + (f"The bias is {' and '.join(biases)}." if any(given.biases) else "There is no bias."),
        *body,
        side_by_side(*kernels),
        parts=parts,
        solution=solution,
        answers={"feature_maps": [each.values for each in results]},
        flaws={"A channel adds nothing.": any(not any(flatten(c.values)) for each in results for c in each.channels)},
        room=4 + 2 * min(len(results), 3),
    )
