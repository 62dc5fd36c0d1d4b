"""A window sliding along one axis: sizes, padding and coverage."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass, replace
from typing import Literal

Pair = tuple[int, int]
"""Down and across."""
Setting = Literal["size", "kernel", "padding", "stride"]


def span(kernel: int, dilation: int) -> int:
    """How many pixels a dilated kernel reaches across."""
    return dilation * (kernel - 1) + 1


@dataclass(frozen=True, slots=True)
class Slide:
    size: int
    kernel: int
    padding: int = 0
    stride: int = 1
    dilation: int = 1

    @property
    def span(self) -> int:
        return span(self.kernel, self.dilation)

    @property
    def travel(self) -> int:
        """How far the window can move from its first position."""
        padded = self.size + 2 * self.padding
        if self.span > padded:
            raise ValueError(
                f"The kernel spans {self.span} pixels, but its padded input has only {padded}. "
                "Use a smaller kernel, a larger input or more padding."
            )
        return padded - self.span

    @property
    def steps(self) -> int:
        return self.travel // self.stride

    @property
    def output(self) -> int:
        return self.steps + 1

    @property
    def left_over(self) -> int:
        """Padded positions beyond the last window."""
        return self.travel % self.stride

    @property
    def unused(self) -> int:
        """Pixels of the input itself that no window of an ordinary kernel covers."""
        reach = self.steps * self.stride + self.kernel

        def covered_before(position: int) -> int:
            strides, rest = divmod(min(position, reach), self.stride)
            return strides * min(self.kernel, self.stride) + min(rest, self.kernel)

        return self.size - (covered_before(self.padding + self.size) - covered_before(self.padding))

    def window(self, index: int) -> tuple[int, int]:
        """The first and last input position that an output reads. All count from 0; padding lies outside the input."""
        if index >= self.output:
            raise ValueError(f"The output has positions 0 to {self.steps}, so there is no position {index}.")
        first = index * self.stride - self.padding
        return first, first + self.span - 1


def settings_for(slide: Slide, setting: Setting, output: int) -> range:
    """Every value of one setting that gives this output size. The slide's own value of it is ignored."""
    if setting == "stride" and output == 1:
        raise ValueError("Every large enough stride gives an output of size 1, so the stride cannot be found.")
    sign = 1 if setting in ("size", "padding") else -1

    def signed_output(value: int) -> int:
        trial = replace(slide, **{setting: value})
        return sign * (trial.output if trial.span <= trial.size + 2 * trial.padding else 0)

    most = slide.size + 2 * slide.padding + slide.span + output * slide.stride
    if most > 10**15:
        raise ValueError("These sizes are too large.")
    values = range(setting != "padding", most + 1)
    first = bisect_left(values, sign * output, key=signed_output)
    found = values[first : bisect_right(values, sign * output, key=signed_output)]
    if not found:
        raise ValueError(f"No whole value of the {setting} gives an output of size {output}.")
    return found


def same_padding(kernel: int, dilation: int = 1) -> int:
    """The padding on each side that keeps the size at stride 1."""
    reach = span(kernel, dilation)
    if reach % 2 == 0:
        raise ValueError(f"The kernel spans {reach} pixels, an even number, so no equal padding keeps the size.")
    return (reach - 1) // 2


def transposed_size(size: int, kernel: int, stride: int, padding: int, output_padding: int, dilation: int = 1) -> int:
    if output_padding >= max(stride, dilation):
        raise ValueError("The output padding must be smaller than the stride or the dilation.")
    result = (size - 1) * stride - 2 * padding + span(kernel, dilation) + output_padding
    if result < 1:
        raise ValueError(f"A padding of {padding} on each side crops the whole output away.")
    return result


def shrinking(slide: Slide) -> list[int]:
    """The sizes after each repeat of a layer, for as long as its kernel fits."""
    sizes = [slide.output]
    while slide.span <= sizes[-1] + 2 * slide.padding:
        sizes.append(replace(slide, size=sizes[-1]).output)
        if sizes[-1] >= sizes[-2]:
            raise ValueError("With this padding the map stops shrinking, so the layer can be repeated without end.")
        if len(sizes) > 1000:
            raise ValueError("The layer can be repeated more than 1,000 times, which is the limit.")
    return sizes
