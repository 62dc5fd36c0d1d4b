"""Translation equivariance: how a feature map moves when the image does."""

from math import prod
from typing import Literal

from question_bank._wording import listed
from quizgen.authoring import (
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
from quizgen.solvers.windows import Pair

ADDED = "Added the strides."
SWAPPED = "Swapped the rows and the columns."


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
    (row, column), (down, right), stride = given.peak, given.shift, prod(given.strides)
    cells = (map_shift(down, stride), map_shift(right, stride))
    peak = (row + cells[0], column + cells[1])
    if min(peak) < 1:
        raise ValueError("The move takes the strongest response off the feature map.")
    if given.asked == "peak":
        event, last = f"The object then moves {moved_text(down, right)}.", peak_part(given, cells)
        working = (
            f"The new row is ${row} + {factor(down)} / {stride} = {peak[0]}$, "
            f"and the new column is ${column} + {factor(right)} / {stride} = {peak[1]}$."
        )
    else:
        event = (
            "The object then moves. The new feature map is a shifted copy of the old one, "
            f"with the strongest response in row {peak[0]}, column {peak[1]}."
        )
        last = shift_part(given, cells)
        working = rf"Down: $({peak[0]} - {row}) \cdot {stride} = {down}$. Right: $({peak[1]} - {column}) \cdot {stride} = {right}$."
    several, strides = len(given.strides) > 1, list(map(str, given.strides))
    if several:
        layers = f"{len(strides)} convolutional layers with strides {listed(strides)}"
        total = r" \cdot ".join(strides)
        scale = f"Strides multiply: one cell of the last map stands for ${total} = {stride}$ pixels."
    else:
        layers = f"a convolutional layer with stride {stride}"
        scale = f"One cell of the map stands for {plural(stride, 'pixel')}."
    return Question(
        f"An image goes through {layers}. The image shows one object, {given.thing[0].lower()}{given.thing[1:]}, on a "
        f"plain black background. The strongest response is in row {row}, column {column} of the {'last ' * several}"
        f"feature map, counted from the top left. {event} The object stays far from the image's borders.",
        parts=[stride_part(given.strides), last] if several else [last],
        solution=[
            f"The same weights are used at every position, so the map moves with the image and keeps its values. {scale}",
            working,
        ],
        answers={"total_stride": stride, "peak": peak, "shift": given.shift},
        room=2,
    )


def stride_part(strides: list[int]) -> Number:
    return Number(
        "total_stride",
        "How many pixels must the object move, along one axis, to shift the last feature map by one cell?",
        prod(strides),
        mistakes={
            ADDED: sum(strides),
            "Used the last stride only.": strides[-1],
            "Multiplied the strides of both axes together.": prod(strides) ** 2,
        },
    )


def peak_part(given: Move, cells: Pair) -> Vector:
    (row, column), (down, right), (rows, columns) = given.peak, given.shift, cells
    follows = Follows("total_stride", by=lambda own: (row + down / own, column + right / own))
    return Vector(
        "peak",
        "Where is the strongest response after the move?",
        (row + rows, column + columns),
        labels=["Row", "Column"],
        mistakes={
            "Left the response in place: a convolution is equivariant, not invariant.": given.peak,
            "Moved the response the opposite way.": (row - rows, column - columns),
            "Ignored the stride.": (row + down, column + right),
            SWAPPED: (row + columns, column + rows),
        },
        follows=follows if len(given.strides) > 1 else None,
        weight=2,
    )


def shift_part(given: Move, cells: Pair) -> Vector:
    def pixels(stride: int) -> Pair:
        return cells[0] * stride, cells[1] * stride

    return Vector(
        "shift",
        "By how many pixels did the object move in the image? A move up or to the left is negative.",
        given.shift,
        labels=["Down", "Right"],
        mistakes={
            "Gave the move in cells of the map, not in pixels.": cells,
            "Subtracted the new position from the old one.": pixels(-prod(given.strides)),
            ADDED: pixels(sum(given.strides)),
            SWAPPED: given.shift[::-1],
        },
        follows=Follows("total_stride", by=pixels) if len(given.strides) > 1 else None,
        weight=2,
    )
