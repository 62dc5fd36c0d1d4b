"""How much of the input one unit sees."""

from dataclasses import replace

from question_bank._cnn_layers import AnyLayer, Layers, conv, layer_table, pool
from quizgen.authoring import Draw, Givens, Number, Question, table, template
from quizgen.solvers.layers import receptive_fields
from quizgen.solvers.windows import span

FORMULA = r"r \leftarrow r + (F - 1) \cdot j, \quad j \leftarrow j \cdot S"


class Stack(Givens):
    layers: Layers


def draw_stack(draw: Draw) -> Stack:
    def convolution(stride: int = 1, dilation: int = 1) -> AnyLayer:
        return conv(1, draw.pick(3, 4, 5, 7, 9), stride, dilation=dilation)

    first = conv(1, draw.pick(3, 5, 7, 9, 11), draw.by_difficulty(1, draw.integer(1, 3), draw.integer(2, 4)))
    if draw.difficulty == "easy":
        return Stack(layers=[first, convolution(), convolution(), convolution()])
    pooling = pool(*draw.pick((2, 2), (3, 2), (3, 3)))
    if draw.difficulty == "medium":
        return Stack(layers=[first, pooling, convolution(draw.integer(1, 3))])
    return Stack(layers=[first, pooling, convolution(), convolution(draw.integer(1, 3), draw.integer(2, 3))])


@template(
    "cnn-size/receptive-field",
    title="Receptive field of a stack of layers",
    draw=draw_stack,
    formulas={"Receptive field $r$ and jump $j$, from $r = j = 1$": FORMULA},
    unbalanced="A jump of 2 has too few smaller values beside it.",
)
def receptive_field(given: Stack) -> Question:
    layers = [replace(each.layer(), outputs=0, groups=1, bias=True) for each in given.layers]
    fields = receptive_fields(layers, axis=1)
    spans = [span(layer.kernel[1], layer.dilation[1]) for layer in layers]
    strides = [layer.stride[1] for layer in layers]
    last, dilated = fields[-1], any(layer.dilation != (1, 1) for layer in layers)
    undilated = [replace(layer, dilation=(1, 1)) for layer in layers]
    late_jumps = [(reach - 1) * after.jump for reach, after in zip(spans, fields[1:])]
    size = Number(
        "receptive_field",
        "How many input pixels wide is the receptive field of one unit of the last layer?",
        last.size,
        mistakes={
            "Ignored the strides.": 1 + sum(reach - 1 for reach in spans),
            "Added the kernel sizes, although the windows overlap.": sum(spans),
            "Used a layer's own stride in its jump.": 1 + sum(late_jumps),
            "Started from 0 instead of one pixel.": last.size - 1,
            "Ignored the dilation.": receptive_fields(undilated, axis=1)[-1].size,
        },
        weight=2,
    )
    jump = Number(
        "jump",
        "From one unit of the last layer to the next, by how many input pixels does the field move?",
        last.jump,
        mistakes={
            "Added the strides instead of multiplying them.": sum(strides),
            "Used the last stride alone.": strides[-1],
            "Left out the last layer's stride.": fields[-2].jump,
        },
    )
    steps = [
        [
            str(number),
            rf"${before.size} + ({reach} - 1) \cdot {before.jump} = {after.size}$",
            rf"${before.jump} \cdot {stride} = {after.jump}$",
        ]
        for number, (before, after, reach, stride) in enumerate(zip(fields, fields[1:], spans, strides), 1)
    ]
    return Question(
        "An image passes through these layers. Consider units far from the border."
        + " Dilation $d$ puts the kernel's weights $d$ apart; count a field from end to end." * dilated,
        layer_table(layers, padding=False),
        parts=[size, jump] if last.jump > 1 else [size],
        solution=[
            f"Start from a field $r = 1$ and a jump $j = 1$. Each layer makes ${FORMULA}$."
            + " A kernel of size $k$ with dilation $d$ spans $F = d (k - 1) + 1$." * dilated,
            table(["Layer", "Field $r$", "Jump $j$"], steps),
        ],
        final="receptive_field",
        answers={"jump": last.jump},
        room=2,
    )
