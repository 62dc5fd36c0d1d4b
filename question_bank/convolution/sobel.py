"""The image gradient at one pixel, by the Sobel kernels."""

from collections.abc import Sequence
from math import hypot, sqrt
from typing import Literal

from question_bank.convolution._neighbourhood import Pixel, window_picture
from quizgen.authoring import Draw, Follows, Number, Question, Real, Vector, factor, matrix, num, side_by_side, template
from quizgen.solvers.algebra import Rational, magnitude
from quizgen.solvers.image_filters import SOBEL_X, SOBEL_Y, sobel_gradient


class Edge(Pixel):
    magnitude: Literal["euclidean", "absolute"] = "euclidean"


def draw_edge(draw: Draw) -> Edge:
    side = 3 if draw.difficulty == "easy" else 4
    row, column = (
        draw.shuffled((draw.pick(1, 4), draw.integer(2, 3)))
        if draw.difficulty == "hard"
        else (draw.integer(2, side - 1), draw.integer(2, side - 1))
    )
    rooted = draw.difficulty != "easy" and draw.calculator
    return Edge(
        image=draw.matrix(side, side, 0, 9), row=row, column=column, magnitude="euclidean" if rooted else "absolute"
    )


@template(
    "convolution/sobel",
    title="The Sobel gradient at a pixel",
    draw=draw_edge,
    calculator=True,
    formulas={"Gradient magnitude": r"\sqrt{G_x^2 + G_y^2}"},
)
def sobel(given: Edge) -> Question:
    window = given.window(3)
    (a, b, c, d, _, f, g, h, i), (gx, gy) = window, sobel_gradient(window)
    rooted, square = given.magnitude == "euclidean", gx**2 + gy**2
    diagnosis, misread = given.border_mistake(3)
    wrong = {
        "Flipped the kernels, which reverses both signs.": (-gx, -gy),
        "Swapped the two kernels.": (gy, gx),
        "Gave the middle weights 1 and not 2.": (gx - f + d, gy - h + b),
        diagnosis: sobel_gradient(misread),
    }

    def size(gradient: Sequence[Rational]) -> Real:
        return hypot(*gradient) if rooted else sum(map(magnitude, gradient))

    mistakes = {text: size(gradient) for text, gradient in wrong.items()}
    mistakes |= {
        "Added the components with their signs.": magnitude(gx + gy),
        "Took only the larger component.": max(magnitude(gx), magnitude(gy)),
    }
    if rooted:
        mistakes |= {"Left out the square root.": square, "Added the absolute values.": magnitude(gx) + magnitude(gy)}
        prompt = "the gradient's magnitude (its Euclidean length)"
        working = rf"\sqrt{{{factor(gx)}^2 + {factor(gy)}^2}} = \sqrt{{{num(square)}}} \approx {num(size((gx, gy)), 2)}"
    else:
        prompt = "the edge strength $|G_x| + |G_y|$"
        working = f"{num(magnitude(gx))} + {num(magnitude(gy))} = {num(size((gx, gy)))}"

    squares = {x**2 + y**2 for x, y in wrong.values()} | {2 * square}
    return Question(
        f"The two Sobel kernels are centred on {given.place_text()}. They are not flipped or scaled.{given.border_text(3)}",
        side_by_side(
            matrix(given.image, caption="Image", shaded=given.shaded()),
            matrix(SOBEL_X, caption="Kernel for $G_x$", pixels=True),
            matrix(SOBEL_Y, caption="Kernel for $G_y$", pixels=True),
        ),
        parts=[
            Vector(
                "gradient", "Compute the two responses.", (gx, gy), labels=["$G_x$", "$G_y$"], mistakes=wrong, weight=2
            ),
            Number(
                "magnitude",
                f"What is {prompt} at the shaded pixel?",
                size((gx, gy)),
                places=2 if rooted else None,
                mistakes=mistakes,
                follows=Follows("gradient", by=size),
            ),
        ],
        solution=[
            window_picture(window, 3),
            f"Right column minus left column: $G_x = {sobel_sum(c, f, i)} - {sobel_sum(a, d, g)} = {num(gx)}$.",
            f"Bottom row minus top row: $G_y = {sobel_sum(g, h, i)} - {sobel_sum(a, b, c)} = {num(gy)}$.",
            f"So {prompt} is ${working}$.",
        ],
        lookups={rf"\sqrt{{{num(n)}}}": sqrt(n) for n in sorted(squares)} if rooted else {},
        flaws={"A component is 0.": not (gx and gy), "The edge is too faint.": magnitude(gx) + magnitude(gy) < 6},
    )


def sobel_sum(*values: Real) -> str:
    """Three pixels with the weights 1, 2 and 1, in LaTeX."""
    return r"({} + 2 \cdot {} + {})".format(*map(factor, values))
