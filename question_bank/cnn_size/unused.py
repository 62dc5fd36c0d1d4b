"""The pixels that a stride leaves unused."""

from dataclasses import replace

from question_bank._cnn_layers import SIZES, padding_text
from question_bank.cnn_size._sizes import picture
from quizgen.authoring import (
    Cosmetic,
    Count,
    Draw,
    Follows,
    Givens,
    Name,
    Number,
    Positive,
    PositivePair,
    Question,
    dims,
    plural,
    template,
)
from quizgen.solvers.windows import Slide


class Strided(Givens):
    input: PositivePair
    kernel: Positive
    stride: Positive
    padding: Count = 0
    picture: Cosmetic[Name] = "An image"


def draw_strided(draw: Draw) -> Strided:
    stride = draw.integer(3, 8)
    height, width = [draw.pick(*SIZES)] * 2 if draw.difficulty == "easy" else draw.sample(SIZES, 2)
    return Strided(
        input=(height, width),
        kernel=draw.pick(*(size for size in (3, 4, 5, 7, 8, 9, 11) if size >= stride)),
        stride=stride,
        padding=draw.integer(1, 2) if draw.difficulty == "hard" else 0,
        picture=picture(draw),
    )


def _lines_part(name: str, slide: Slide, weight: int) -> Number:
    return Number(
        name,
        f"How many {name} of the image are never under the kernel?",
        slide.unused,
        mistakes={
            "Took the remainder of the size itself, without subtracting the kernel.": slide.size % slide.stride,
            "Gave what is missing for one more step.": slide.stride - slide.left_over,
            "Counted unused padding as part of the image.": slide.left_over,
            "Ignored the padding.": lambda: replace(slide, padding=0).unused,
            "Assumed that the kernel always reaches the far edge.": 0,
        },
        weight=weight,
    )


def _working(name: str, slide: Slide) -> str:
    padded = f"{slide.size}" + (rf" + 2 \cdot {slide.padding}" if slide.padding else "")
    text = (
        rf"{name.capitalize()}s: the kernel can travel ${padded} - {slide.kernel} = {slide.travel} = "
        rf"{slide.steps} \cdot {slide.stride} + {slide.left_over}$ pixels, so it stops {slide.left_over} short of the end."
    )
    if slide.padding:
        text += f" The last {slide.padding} of the padded input {'is' if slide.padding == 1 else 'are'} padding."
    if slide.stride > slide.kernel:
        text += f" Each step also skips {slide.stride - slide.kernel}."
    return f"{text} That leaves {plural(slide.unused, name)} of the image unused."


@template(
    "cnn-size/unused-pixels",
    title="Pixels that a stride leaves unused",
    draw=draw_strided,
    unbalanced="The count is below the stride, so it has too few smaller values beside it.",
)
def unused(given: Strided) -> Question:
    down, across = (Slide(size, given.kernel, given.padding, given.stride) for size in given.input)
    height, width = given.input

    def pixels(rows: int, columns: int) -> int:
        return height * width - (height - rows) * (width - columns)

    total = pixels(down.unused, across.unused)
    parts, solution = [_lines_part("columns", across, 2 if down == across else 1)], [_working("column", across)]
    if down != across:
        in_all = Number(
            "pixels",
            "How many pixels of the image are never used?",
            total,
            mistakes={
                "Counted the corner twice.": down.unused * width + across.unused * height,
                "Counted only the corner.": down.unused * across.unused,
            },
            follows=Follows("rows", "columns", by=pixels),
        )
        parts += [_lines_part("rows", down, 1), in_all]
        solution += [
            _working("row", down),
            rf"Unused pixels: ${height} \cdot {width} - {height - down.unused} \cdot {width - across.unused} = {total}$.",
        ]
    return Question(
        f"{given.picture} of ${dims(*given.input)}$ pixels{'' if down == across else ' (height × width)'} is given "
        f"{padding_text((given.padding, given.padding))}. A kernel of size ${dims(given.kernel, given.kernel)}$ starts "
        f"in the top left corner{' of the padded image' * (given.padding > 0)} and moves with stride {given.stride}, "
        "for as long as it fits entirely.",
        parts=parts,
        solution=solution,
        answers={"rows": down.unused, "pixels": total},
        flaws={"The kernel reaches the far edge.": not down.unused or not across.unused},
        room=3,
    )
