"""Global pooling: one number for each channel."""

from collections.abc import Sequence
from fractions import Fraction

from question_bank._pooling import OTHER, OTHER_MODE, summary_text
from quizgen.authoring import (
    AnyPart,
    Draw,
    ExactMatrix,
    Field,
    Givens,
    Number,
    Positive,
    Question,
    Vector,
    matrix,
    num,
    plural,
    side_by_side,
    template,
)
from quizgen.solvers.algebra import Rational, shape
from quizgen.solvers.maps import Rows, compact, flatten, relu
from quizgen.solvers.pooling import Mode, summary


class Volume(Givens):
    channels: list[ExactMatrix] = Field(min_length=1, max_length=32)
    mode: Mode = "average"
    relu: bool = False
    classes: Positive | None = None


def draw_volume(draw: Draw) -> Volume:
    height, width = draw.by_difficulty((2, 2), (2, 4), (2, 5))
    hard = draw.difficulty == "hard"
    return Volume(
        channels=[draw.matrix(height, width, -6 * hard, 9) for _ in range(3)],
        mode="max" if draw.difficulty == "easy" and draw.fixed.coin() else "average",
        relu=hard,
        classes=None if draw.difficulty == "easy" else draw.integer(4, 20),
    )


@template("pooling/global", title="Global pooling", draw=draw_volume)
def global_pooling(given: Volume) -> Question:
    if len({shape(channel) for channel in given.channels}) > 1:
        raise ValueError("The channels differ in size.")
    raw = [compact(channel) for channel in given.channels]
    maps, depth, (height, width) = [relu(each) if given.relu else each for each in raw], len(raw), shape(raw[0])

    def pooled(channels: Sequence[Rows], mode: Mode = given.mode) -> list[Rational]:
        return [summary(flatten(channel), mode) for channel in channels]

    values, names = pooled(maps), [f"Channel {number}" for number in range(1, depth + 1)]
    mistakes = {
        OTHER_MODE[given.mode]: pooled(maps, OTHER[given.mode]),
        "Gave the sum of each channel.": [sum(flatten(each)) for each in maps],
        "Pooled only the first row of each channel.": pooled([each[:1] for each in maps]),
        "Skipped the ReLU.": pooled(raw),
    }
    if given.relu:
        mistakes["Applied the ReLU after the pooling."] = relu([pooled(raw)])[0]
        mistakes["Left the zeros out of the count."] = [
            summary([x for x in flatten(each) if x] or [Fraction(0)], given.mode) for each in maps
        ]
    parts: list[AnyPart] = [
        Vector("pooled", "Compute the output of the pooling.", values, labels=names, mistakes=mistakes, weight=3)
    ]
    solution = [
        "The ReLU first turns each negative value into 0. " * given.relu
        + "Global pooling has one window, which covers the whole channel.",
        "\n".join(
            f"- {name}: ${summary_text(flatten(each), given.mode)} = {num(value)}$"
            for name, each, value in zip(names, maps, values)
        ),
    ]
    if units := given.classes:
        count, flat = (depth + 1) * units, (depth * height * width + 1) * units
        wrong = {
            "Left out the biases.": depth * units,
            "Counted one bias for the whole layer.": depth * units + 1,
            "Connected every value of the maps, as after flattening.": flat,
            "Pooled across the channels, leaving one value for each position.": (height * width + 1) * units,
        }
        prompt = f"A dense layer with {plural(units, 'unit')} follows the pooling. How many parameters does it have, biases included?"
        parts.append(Number("parameters", prompt, count, mistakes=wrong))
        solution.append(
            rf"Each unit has one weight per channel and a bias: $({depth} + 1) \cdot {units} = {count}$. After "
            rf"flattening it would be {flat}."
        )
    return Question(
        f"A feature map with {plural(depth, 'channel')} goes through {'a ReLU and then ' * given.relu}global {given.mode} pooling.",
        side_by_side(*(matrix(each, caption=name, pixels=True) for name, each in zip(names, raw))),
        parts=parts,
        solution=solution,
        final="pooled",
        must_catch=["Skipped the ReLU."] * given.relu,
    )
