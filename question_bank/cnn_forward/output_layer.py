"""From the last feature maps to the predicted class."""

from collections.abc import Sequence

from question_bank.cnn_forward._dense import BY_COLUMN, BY_POSITION, FORMULAS, Dense, draw_dense, order_text
from quizgen.authoring import (
    Choice,
    Cosmetic,
    Draw,
    ExactMatrix,
    Field,
    Follows,
    Givens,
    Name,
    Question,
    Vector,
    matrix,
    side_by_side,
    template,
    vec,
)
from quizgen.solvers.algebra import Rational, magnitude, shape, transpose
from quizgen.solvers.maps import compact, flatten, interleaved, relu
from quizgen.solvers.tallies import highest

STORIES = (("healthy", "blight", "rust"), ("forest", "water", "field"), ("car", "bus", "van"), ("cat", "dog", "fox"))


class Head(Givens):
    channels: list[ExactMatrix] = Field(min_length=1, max_length=16)
    dense: Dense
    relu: bool = False
    classes: Cosmetic[list[Name]] = []


def draw_head(draw: Draw) -> Head:
    depth, units, hard = draw.by_difficulty(1, 2, 2), draw.by_difficulty(2, 3, 3), draw.difficulty == "hard"
    return Head(
        channels=[draw.matrix(2, 2, -5 * hard, 8) for _ in range(depth)],
        dense=draw_dense(draw, units, 4 * depth),
        relu=hard,
        classes=list(draw.pick(*STORIES)[:units]),
    )


@template("cnn-forward/output-layer", title="Flattening and the dense output layer", draw=draw_head, formulas=FORMULAS)
def output_layer(given: Head) -> Question:
    units = len(given.dense.weights)
    classes = given.classes or [f"class {number}" for number in range(1, units + 1)]
    if not 2 <= units == len(set(classes)) == len(classes):
        raise ValueError(
            "There must be at least two rows of weights, and one class for each, all with different names."
        )
    if len({shape(channel) for channel in given.channels}) > 1:
        raise ValueError("The channels differ in size.")
    raw = [compact(channel) for channel in given.channels]
    maps = [relu(channel) for channel in raw] if given.relu else raw
    vector = flatten(*maps)
    scores = given.dense.scores(vector)
    best = classes[highest(scores)]
    wrong: dict[str, Sequence[Rational]] = {
        BY_COLUMN: flatten(*map(transpose, maps)),
        BY_POSITION: interleaved(maps),
        "Read the rows from the bottom up.": flatten(*(each[::-1] for each in maps)),
        "Skipped the ReLU.": flatten(*raw),
    }
    return Question(
        f"The last feature map of a CNN {'goes through a ReLU and ' * given.relu}is flattened into a vector, {order_text(len(maps))}. "
        f"{given.dense.text()} The units stand for these classes, in order: {', '.join(classes)}.",
        side_by_side(
            *(
                matrix(each, caption=f"Channel {number}" if len(raw) > 1 else "Feature map", pixels=True)
                for number, each in enumerate(raw, 1)
            ),
            matrix(given.dense.weights, "W"),
        ),
        parts=[
            Vector("flattened", f"Give the flattened vector{', after the ReLU' * given.relu}.", vector, mistakes=wrong),
            given.dense.part(vector, wrong, classes),
            Choice(
                "label",
                "Which class does the network predict?",
                best,
                options=classes,
                ordered=True,
                mistakes={
                    "Took the lowest score.": classes[scores.index(min(scores))],
                    "Took the score of largest magnitude, ignoring its sign.": classes[
                        scores.index(max(scores, key=magnitude))
                    ],
                },
                follows=Follows("scores", by=lambda own: classes[highest(own)]),
            ),
        ],
        solution=[
            "The ReLU turns negative values into 0. " * given.relu
            + f"Flattening {order_text(len(maps))} gives ${vec(vector)}$.",
            given.dense.working(vector),
            f"The highest score wins, so the prediction is: {best}. A softmax would keep the order of the scores.",
        ],
        flaws={"Half of the values are 0.": 2 * vector.count(0) >= len(vector)},
        must_catch=["Skipped the ReLU."] * given.relu,
        room=4,
    )
