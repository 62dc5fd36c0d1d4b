"""Working backwards from an output size to the setting that gives it."""

from dataclasses import replace
from typing import Self

from question_bank._cnn_layers import SIZES, padding_text, size_working
from question_bank._wording import listed
from question_bank.cnn_size._sizes import FORMULA, FORMULAS
from quizgen.authoring import Count, Draw, Givens, Number, Positive, Question, dims, model_validator, template
from quizgen.solvers.windows import Setting, Slide, settings_for

NOUNS = {"size": "input width", "kernel": "kernel width", "padding": "padding on each side", "stride": "stride"}


class Puzzle(Givens):
    """A square layer with one of its four settings left out."""

    output: Positive
    input: Positive | None = None
    kernel: Positive | None = None
    padding: Count | None = None
    stride: Positive | None = None

    @model_validator(mode="after")
    def _one_unknown(self) -> Self:
        if [self.input, self.kernel, self.padding, self.stride].count(None) != 1:
            raise ValueError("Leave out exactly one of input, kernel, padding and stride")
        return self

    @property
    def unknown(self) -> Setting:
        if self.input is None:
            return "size"
        return "kernel" if self.kernel is None else "padding" if self.padding is None else "stride"


def draw_puzzle(draw: Draw) -> Puzzle:
    unknown = draw.by_difficulty("kernel", draw.fixed.pick("padding", "stride"), "input")
    kernel = draw.pick(3, 5, 7, 9, 11)
    stride = {"kernel": 1, "padding": 2, "stride": draw.integer(2, 5), "input": draw.integer(2, 4)}[unknown]
    slide = Slide(draw.pick(*SIZES), kernel, draw.integer(unknown == "padding", kernel // 2), stride)
    if unknown == "stride":
        draw.require(len(settings_for(slide, "stride", slide.output)) == 1, "Several strides give this size.")
    known = {"output": slide.output, "input": slide.size, "kernel": kernel, "padding": slide.padding, "stride": stride}
    return Puzzle.model_validate(known | {unknown: None})


def _part(name: str, prompt: str, slide: Slide, unknown: Setting, output: int, end: int, weight: int) -> Number:
    """`end` is 0 for the smallest value that fits and -1 for the largest."""
    value = settings_for(slide, unknown, output)[end]
    mistakes = {
        "Left out the +1 for the first position.": lambda: settings_for(slide, unknown, output + 1)[end],
        "Moved the +1 across with the wrong sign.": lambda: settings_for(slide, unknown, output + 2)[end],
        "Left out the padding.": lambda: settings_for(replace(slide, padding=0), unknown, output)[end],
        "Left out the stride.": lambda: settings_for(replace(slide, stride=1), unknown, output)[end],
        "Gave the padding of both sides together.": lambda: 2 * value if unknown == "padding" else None,
        "Left out the kernel's size.": lambda: settings_for(replace(slide, kernel=1), unknown, output)[end],
        "Forgot that rounding down hides a remainder.": lambda: settings_for(slide, unknown, output)[0],
    }
    return Number(name, prompt, value, mistakes=mistakes, weight=weight, within=(unknown != "padding", None))


@template(
    "cnn-size/missing",
    title="Find the missing hyperparameter",
    draw=draw_puzzle,
    formulas=FORMULAS,
    unbalanced="A stride of 2 or a padding of 1 has too few smaller values beside it.",
)
def missing(given: Puzzle) -> Question:
    unknown, noun = given.unknown, NOUNS[given.unknown]
    slide = Slide(given.input or 1, given.kernel or 1, given.padding or 0, given.stride or 1)
    values = settings_for(slide, unknown, given.output)
    facts = [
        f"a kernel of size ${dims(slide.kernel, slide.kernel)}$" if given.kernel else "a square kernel",
        *[f"stride {given.stride}"] * (given.stride is not None),
        *[padding_text((slide.padding, slide.padding))] * (given.padding is not None),
    ]
    source = f"an input of ${dims(slide.size, slide.size)}$ pixels" if given.input else "a square input"
    if len(values) == 1:
        parts = [_part("smallest", f"What is the {noun}?", slide, unknown, given.output, 0, 2)]
    else:
        parts = [
            _part(name, f"What is the {name} possible {noun}?", slide, unknown, given.output, end, 1)
            for name, end in (("smallest", 0), ("largest", -1))
        ]
    letter = {"size": "N", "kernel": "F", "padding": "P", "stride": "S"}[unknown]
    n, f, p, s = (letter if unknown == name else getattr(slide, name) for name in NOUNS)
    twice = "2P" if unknown == "padding" else rf"2 \cdot {p}"
    found = f"{letter} = {values[0]}" if len(values) == 1 else rf"{values[0]} \le {letter} \le {values[-1]}"
    checks = dict.fromkeys(f"${size_working(replace(slide, **{unknown: value}))}$" for value in (values[0], values[-1]))
    return Question(
        f"A convolution with {listed(facts)} turns {source} into a feature map of size "
        f"${dims(given.output, given.output)}$." + " Sizes are rounded down." * (given.stride != 1),
        parts=parts,
        solution=[
            f"From ${FORMULA}$ with $O = {given.output}$: "
            + (
                f"${n} + {twice} - {f} + 1 = {given.output}$, so ${found}$."
                if given.stride == 1
                else rf"${given.output - 1} \le ({n} + {twice} - {f}) / {s} < {given.output}$, so ${found}$."
            ),
            f"Check: {' and '.join(checks)}.",
        ],
        answers={"smallest": values[0], "largest": values[-1]},
        room=3,
    )
