"""Translation equivariance: how a feature map moves when the image does."""

from math import prod
from typing import Literal

from quizgen.authoring import (
    AnyPart,
    Cosmetic,
    Draw,
    Field,
    Follows,
    Givens,
    Name,
    Number,
    Positive,
    PositivePair,
    Question,
    Vector,
    factor,
    plural,
    template,
)
from quizgen.solvers.convolution import map_shift


class Move(Givens):
    """`shift` is in pixels, down and to the right."""

    strides: list[Positive] = Field(min_length=1, max_length=12)
    peak: PositivePair
    shift: tuple[int, int]
    asked: Literal["peak", "shift"] = "peak"
    thing: Cosmetic[Name] = "A bright spot"


def draw_move(draw: Draw) -> Move:
    strides = draw.by_difficulty(
        easy=[1], medium=[draw.integer(2, 4)], hard=[draw.integer(2, 4), *draw.shuffled((1, draw.integer(2, 3), 2))]
    )
    down, right = (size * draw.pick(-1, 1) * prod(strides) for size in draw.sample(range(1, 6), 2))
    return Move(
        strides=strides,
        peak=(draw.integer(12, 30), draw.integer(12, 30)),
        shift=(down, right),
        asked="shift" if draw.difficulty == "hard" else "peak",
        thing=draw.pick("A bright cell", "A star", "A white digit", "A firefly", "A lit window", "A tennis ball"),
    )


def moved_text(down: int, right: int) -> str:
    return f"{plural(abs(down), 'pixel')} {'up' if down < 0 else 'down'} and {plural(abs(right), 'pixel')} to the {'left' if right < 0 else 'right'}"


@template("convolution/shifted", title="The feature map of a shifted image", draw=draw_move)
def shifted(given: Move) -> Question:
    stride, (row, column), (down, right), several = prod(given.strides), given.peak, given.shift, len(given.strides) > 1
    rows, columns = map_shift(down, stride), map_shift(right, stride)
    peak = (row + rows, column + columns)
    if min(peak) < 1:
        raise ValueError("The move takes the strongest response off the feature map.")
    parts: list[AnyPart] = []
    if several:
        wrong = {"Added the strides.": sum(given.strides), "Used the last stride only.": given.strides[-1]}
        wrong["Multiplied the strides of both axes together."] = stride**2
        parts.append(
            Number(
                "total_stride",
                "How many pixels must the object move, along one axis, to shift the last feature map by one cell?",
                stride,
                mistakes=wrong,
            )
        )
    if given.asked == "peak":
        event = f"The object then moves {moved_text(down, right)}."
        mistakes = {
            "Left the response in place: a convolution is equivariant, not invariant.": given.peak,
            "Moved the response the opposite way.": (row - rows, column - columns),
            "Ignored the stride.": (row + down, column + right),
            "Swapped the rows and the columns.": (row + columns, column + rows),
        }
        follows = Follows("total_stride", by=lambda own: (row + down / own, column + right / own)) if several else None
        prompt = "Where is the strongest response after the move?"
        parts.append(
            Vector("peak", prompt, peak, labels=["Row", "Column"], mistakes=mistakes, follows=follows, weight=2)
        )
        working = (
            f"The new row is ${row} + {factor(down)} / {stride} = {peak[0]}$, "
            f"and the new column is ${column} + {factor(right)} / {stride} = {peak[1]}$."
        )
    else:
        event = (
            "The object then moves. The new feature map is a shifted copy of the old one, "
            f"with the strongest response in row {peak[0]}, column {peak[1]}."
        )
        mistakes = {
            "Gave the move in cells of the map, not in pixels.": (rows, columns),
            "Subtracted the new position from the old one.": (-down, -right),
            "Added the strides.": (rows * sum(given.strides), columns * sum(given.strides)),
            "Swapped the rows and the columns.": (right, down),
        }
        follows = Follows("total_stride", by=lambda own: (rows * own, columns * own)) if several else None
        prompt = "By how many pixels did the object move in the image? A move up or to the left is negative."
        parts.append(
            Vector("shift", prompt, given.shift, labels=["Down", "Right"], mistakes=mistakes, follows=follows, weight=2)
        )
        working = rf"Down: $({peak[0]} - {row}) \cdot {stride} = {down}$. Right: $({peak[1]} - {column}) \cdot {stride} = {right}$."
    listed = ", ".join(map(str, given.strides[:-1]))
    layers = (
        f"{len(given.strides)} convolutional layers with strides {listed} and {given.strides[-1]}"
        if several
        else f"a convolutional layer with stride {stride}"
    )
    total = r" \cdot ".join(map(str, given.strides))
    return Question(
        f"An image goes through {layers}. The image shows one object, {given.thing[0].lower()}{given.thing[1:]}, on a plain black background. "
        "The strongest response is in "
        f"row {row}, column {column} "
        f"of the {'last ' * several}feature map, counted from the top left. {event} The object stays far from the image's borders.",
        parts=parts,
        solution=[
            "The same weights are used at every position, so the map moves with the image and keeps its values. "
            + (
                f"Strides multiply: one cell of the last map stands for ${total} = {stride}$ pixels."
                if several
                else f"One cell of the map stands for {plural(stride, 'pixel')}."
            ),
            working,
        ],
        answers={"total_stride": stride, "peak": peak, "shift": given.shift},
        room=2,
    )
