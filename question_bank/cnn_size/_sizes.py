"""The output-size formula on the board, and the ways in which it goes wrong."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVar

from quizgen.authoring import Draw
from quizgen.solvers.windows import Slide

V = TypeVar("V")

FORMULA = r"O = \lfloor (N + 2P - F) / S \rfloor + 1"
STACKED_FORMULA = r"O = \left\lfloor \frac{N + 2P - F}{S} \right\rfloor + 1"
FORMULAS = {"Output size": STACKED_FORMULA}

ROUNDED_UP = "Rounded the division up."
NO_PLUS_ONE = "Left out the +1 for the first position."
NO_DILATION = "Ignored the dilation."
KEPT_DEPTH = "Kept the input's depth; each filter gives one channel."

_WRONG_SIZES: dict[str, Callable[[Slide], int]] = {
    "Added the padding once, not on both sides.": lambda s: replace(s, size=s.size + s.padding, padding=0).output,
    NO_PLUS_ONE: lambda s: s.steps,
    ROUNDED_UP: lambda s: s.output + (s.left_over > 0),
    "Ignored the stride.": lambda s: replace(s, stride=1).output,
    NO_DILATION: lambda s: replace(s, dilation=1).output,
    "Did not subtract the kernel's size.": lambda s: (s.size + 2 * s.padding) // s.stride,
}


def size_mistakes(slides: Sequence[Slide], answer: Callable[[list[int]], V]) -> dict[str, Callable[[], V]]:
    """Each wrong method applied to every axis. `answer` turns the sizes into the part's value."""

    def method(wrong: Callable[[Slide], int]) -> Callable[[], V]:
        return lambda: answer([wrong(slide) for slide in slides])

    return {diagnosis: method(wrong) for diagnosis, wrong in _WRONG_SIZES.items()}


def picture(draw: Draw) -> str:
    return draw.pick(
        "An image", "A photograph", "A satellite image", "A cropped photograph", "A patch of a video frame", "A microscope image",
        "A scanned label", "A thermal image", "A depth map", "A drone image",
    )  # fmt: skip
