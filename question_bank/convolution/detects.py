"""Which pattern a kernel responds to."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import permutations

from quizgen.authoring import (
    Choice,
    Draw,
    Exact,
    ExactMatrix,
    Field,
    Follows,
    Givens,
    Question,
    Vector,
    matrix,
    num,
    products,
    side_by_side,
    template,
)
from quizgen.solvers.algebra import transpose
from quizgen.solvers.image_filters import Pattern, pattern_patch, responses, strongest
from quizgen.solvers.maps import Rows, compact, flatten, flipped, in_rows, unsigned

STRAIGHT: list[Pattern] = ["vertical edge", "horizontal edge", "vertical line", "horizontal line"]
LOOKS: dict[Pattern, str] = {
    "vertical edge": "the brightness changes from left to right",
    "horizontal edge": "the brightness changes from top to bottom",
    "diagonal edge": "the brightness changes from one corner to the opposite one",
    "vertical line": "one column differs from both its neighbours",
    "horizontal line": "one row differs from both its neighbours",
}


class Probe(Givens):
    kernel: ExactMatrix
    dark: Exact = Fraction(0)
    bright: Exact = Fraction(1)
    patterns: list[Pattern] = Field(STRAIGHT, min_length=2, max_length=5)


def uneven(draw: Draw, kernel: Rows, patches: Sequence[Rows], target: int) -> Rows:
    """Moves 1 from one weight to another, as a symmetric kernel gives 0 on most patches."""
    patches = [compact(patch) for patch in patches]
    for up, down in draw.shuffled(permutations(range(9), 2)):
        moved = in_rows([weight + (at == up) - (at == down) for at, weight in enumerate(flatten(kernel))], 3)
        sizes = flatten(unsigned([responses(moved, patches)]))
        if 3 * sizes.count(0) <= len(sizes) and sorted(sizes)[-2] < sizes[target]:
            return moved
    return kernel


def draw_probe(draw: Draw) -> Probe:
    patterns = draw.by_difficulty(STRAIGHT[:2], STRAIGHT, [*STRAIGHT, "diagonal edge"])
    target, a, b, sign = draw.pick(*patterns), draw.integer(1, 3), draw.integer(1, 4), draw.pick(-1, 1)
    kernel: Rows = [[-w, 2 * w, -w] if "line" in target else [-w, 0, w] for w in (a, b, a)]
    if target == "diagonal edge":
        kernel = [[0, a, b], [-a, 0, a], [-b, -a, 0]]
    elif "horizontal" in target:
        kernel = transpose(kernel)
    dark = 0 if draw.difficulty == "easy" else draw.integer(1, 3)
    bright = draw.integer(dark + 2, 9)
    kernel = uneven(draw, kernel, [pattern_patch(each, dark, bright) for each in patterns], patterns.index(target))
    return Probe(
        kernel=[[Fraction(sign * weight) for weight in row] for row in kernel],
        dark=Fraction(dark),
        bright=Fraction(bright),
        patterns=draw.shuffled(patterns),
    )


@template("convolution/detects", title="What a kernel detects", draw=draw_probe)
def detects(given: Probe) -> Question:
    if len(set(given.patterns)) < len(given.patterns):
        raise ValueError("A pattern is listed twice.")
    kernel = compact(given.kernel)
    patches = [compact(pattern_patch(pattern, given.dark, given.bright)) for pattern in given.patterns]
    values, names = responses(kernel, patches), [f"Patch {number}" for number in range(1, len(patches) + 1)]
    best, options = strongest(values), [pattern.capitalize() for pattern in given.patterns]
    found = given.patterns[best]
    crosswise = (
        found.replace("vertical", "horizontal") if "vertical" in found else found.replace("horizontal", "vertical")
    )
    used = [index for index, weight in enumerate(flatten(kernel)) if weight]

    def working(patch: Rows) -> str:
        return products([flatten(kernel)[index] for index in used], [flatten(patch)[index] for index in used])

    return Question(
        "The kernel is laid on each patch in turn. It is not flipped, and there is no bias.",
        side_by_side(
            matrix(kernel, caption="Kernel", pixels=True),
            *(matrix(patch, caption=name, pixels=True) for name, patch in zip(names, patches)),
        ),
        parts=[
            Vector(
                "responses",
                "Compute the response to each patch.",
                values,
                labels=names,
                mistakes={
                    "Flipped the kernel.": responses(flipped(kernel), patches),
                    "Paired the kernel's rows with the patch's columns.": responses(transpose(kernel), patches),
                    "Dropped the signs of the responses.": unsigned([values])[0],
                    "Dropped the minus signs of the weights.": responses(unsigned(kernel), patches),
                },
                weight=2,
            ),
            Choice(
                "pattern",
                "Which pattern is in the patch whose response has the largest absolute value?",
                options[best],
                options=options,
                mistakes={
                    "Mixed up the directions: an edge or a line runs across the direction in which the brightness changes.": crosswise.capitalize(),
                    "Took the largest signed response, not the largest absolute value.": options[
                        values.index(max(values))
                    ],
                },
                follows=Follows("responses", by=lambda own: options[strongest(own)]),
            ),
        ],
        solution=[
            "Multiply each non-zero weight by the pixel under it, and add up.",
            "\n".join(
                f"- {name}: ${working(patch)} = {num(value)}$" for name, patch, value in zip(names, patches, values)
            ),
            f"{names[best]} gives the largest absolute value. In it {LOOKS[found]}: it shows a {found}.",
        ],
    )
