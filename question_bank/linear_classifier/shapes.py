"""An image as a vector, and the size of the classifier that reads it."""

from math import prod
from typing import Self

from question_bank._scores import SCORES
from quizgen.authoring import (
    AnyPart,
    Draw,
    Follows,
    Givens,
    Number,
    Positive,
    Question,
    Shape,
    dims,
    model_validator,
    plural,
    template,
)
from quizgen.solvers.linear import classes_for, parameter_count


class Task(Givens):
    image: tuple[Positive, Positive, Positive]
    classes: Positive | None = None
    parameters: Positive | None = None

    @model_validator(mode="after")
    def _one_unknown(self) -> Self:
        if (self.classes is None) == (self.parameters is None):
            raise ValueError("Give either 'classes' or 'parameters'; the question asks for the other")
        return self


def draw_task(draw: Draw) -> Task:
    height, width = draw.sample((*range(8, 33, 2), 15, 25, 36, 40, 48, 50, 60, 64), 2)
    image = (height, height, 1) if draw.difficulty == "easy" else (height, width, draw.pick(3, 3, 4))
    classes = draw.pick(*range(3, 21), 24, 25, 26, 30, 36, 40, 50, 100)
    if draw.difficulty == "hard":
        return Task(image=image, parameters=parameter_count(prod(image), classes))
    return Task(image=image, classes=classes)


@template("linear-classifier/shapes", title="An image as a vector, and the shape of W", draw=draw_task, formulas=SCORES)
def shapes(given: Task) -> Question:
    height, width, channels = given.image
    length = prod(given.image)
    classes = given.classes or classes_for(length, given.parameters or 0)
    count = parameter_count(length, classes)
    lengths = {
        "Left out the channels.": height * width,
        "Added the sizes, which must be multiplied.": height + width + (channels if channels > 1 else 0),
        "Counted three channels, whatever the image has.": height * width * 3,
        "Counted the bias as an entry of the image vector.": length + 1,
    }
    parts: list[AnyPart] = [
        Number("length", "How many entries does $x$ have?", length, mistakes=lengths),
        Shape(
            "shape",
            "Give the shape of $W$, as rows × columns.",
            [classes, length],
            mistakes={"Transposed the matrix: it has one row per class.": [length, classes]}
            | {diagnosis: [classes, wrong] for diagnosis, wrong in lengths.items()},
            follows=Follows("length", by=lambda entries: [classes, entries]),
        ),
    ]
    solution = [f"$x$ holds every value of the image: ${dims(*given.image)} = {length}$ entries."]
    if given.parameters:
        solution.append(
            f"Each class has one weight per entry and one bias, which makes ${length + 1}$ parameters. "
            f"So there are ${count} / {length + 1} = {classes}$ classes."
        )
    solution.append(f"$W$ has one row per class and one column per entry of $x$, so it is ${dims(classes, length)}$.")
    if given.classes:
        mistakes = {
            "Left out the biases.": classes * length,
            "Counted one bias in all, not one per class.": classes * length + 1,
            "Counted one bias per input, not one per class.": classes * length + length,
            "Left out the channels.": parameter_count(height * width, classes),
        }
        follows = Follows("shape", by=lambda shape: parameter_count(shape[1], shape[0]))
        prompt = "How many parameters does the classifier have, biases included?"
        parts.append(Number("parameters", prompt, count, mistakes=mistakes, follows=follows))
        solution.append(
            rf"With one bias per class, there are ${classes} \cdot {length} + {classes} = {count}$ parameters."
        )
    known = f"There are {classes} classes." if given.classes else f"Together, $W$ and $b$ hold ${count}$ parameters."
    return Question(
        f"An image of ${dims(height, width)}$ pixels with {plural(channels, 'channel')} is flattened into a column "
        f"vector $x$. A linear classifier computes one score per class as $f = Wx + b$. {known}",
        parts=parts,
        solution=solution,
        answers={"classes": classes, "parameters": count},
        room=3,
    )
