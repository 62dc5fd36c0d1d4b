"""The size of one convolution's output."""

from question_bank._cnn_layers import SIZES, dilation_text, each_axis, each_way, floor_text, padding_text
from question_bank.cnn_size._sizes import FORMULAS, NO_DILATION, STACKED_FORMULA, picture, size_mistakes
from quizgen.authoring import (
    AnyPart,
    Cosmetic,
    CountPair,
    Draw,
    Givens,
    Name,
    Number,
    PositivePair,
    Question,
    Shape,
    dims,
    template,
)
from quizgen.solvers.windows import Slide


class Convolution(Givens):
    input: PositivePair
    kernel: PositivePair
    padding: CountPair = (0, 0)
    stride: PositivePair = (1, 1)
    dilation: PositivePair = (1, 1)
    picture: Cosmetic[Name] = "An image"


def draw_convolution(draw: Draw) -> Convolution:
    square = draw.difficulty == "easy"
    strided = draw.fixed.coin(0.7)
    kernels = (3, 5, 7, 9, 11) if square else (3, 5, 7)
    height, width = [draw.pick(*SIZES)] * 2 if square else draw.sample(SIZES, 2)
    tall, wide = draw.sample((3, 5, 7), 2) if draw.difficulty == "medium" else [draw.pick(*kernels)] * 2
    padding = draw.integer(0, 3 if draw.difficulty == "hard" else min(tall, wide) // 2)
    stride = draw.integer(2, 4) if strided or draw.difficulty == "medium" else 1
    dilation = draw.integer(2, 4) if draw.difficulty == "hard" else 1
    return Convolution(
        input=(height, width),
        kernel=(tall, wide),
        padding=(padding, padding),
        stride=(stride, stride),
        dilation=(dilation, dilation),
        picture=picture(draw),
    )


@template("cnn-size/layer", title="Output size of one convolution", draw=draw_convolution, formulas=FORMULAS)
def layer(given: Convolution) -> Question:
    slides = list(map(Slide, given.input, given.kernel, given.padding, given.stride, given.dilation))
    output = [slide.output for slide in slides]
    square, dilated = slides[0] == slides[1], given.dilation != (1, 1)
    part: AnyPart
    if square:
        part = Number(
            "output", "How wide is the feature map?", output[0], mistakes=size_mistakes(slides, min), weight=2
        )
    else:
        prompt = "Give the height and width of the feature map."
        part = Shape("output", prompt, output, mistakes=size_mistakes(slides, list), weight=2)
    spans = dict.fromkeys(rf"${slide.dilation} \cdot ({slide.kernel} - 1) + 1 = {slide.span}$" for slide in slides)
    return Question(
        f"{given.picture} of ${dims(*given.input)}$ pixels{'' if square else ' (all sizes are height × width)'} is convolved with a "
        f"kernel of size ${dims(*given.kernel)}$, using stride {each_way(given.stride)} and "
        f"{padding_text(given.padding)}.{dilation_text(given.dilation)}{floor_text(given.stride)}",
        parts=[part],
        solution=[
            f"Along each axis, ${STACKED_FORMULA}$."
            + (f" With dilation, $F$ is the kernel's span: {' and '.join(spans)}." if dilated else ""),
            each_axis(slides),
        ],
        answers={"output": output},
        must_catch=[NO_DILATION] if dilated else [],
    )
