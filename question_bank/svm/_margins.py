"""What the templates on linear SVMs share: wording, the margin's width, and its picture."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Literal

from question_bank._rows import symbols
from question_bank._samples import Line, mark_points, scatter
from question_bank._wording import equals, linear_text, squares_text
from quizgen.authoring import Block, Canvas, Choice, Follows, Number, Real, Step, factor, num
from quizgen.solvers.algebra import root
from quizgen.solvers.knn import Point
from quizgen.solvers.svm import Plane, side

Sign = Literal[-1, 1]
SIGNS = {1: "+1", -1: "−1"}
SCORE = r"f(x) = w \cdot x + b"
CANONICAL = (
    "in canonical scale: $f = +1$ at the support vectors of class\u00a0$+1$, and $f = -1$ at those of class\u00a0$-1$"
)
FORMULAS = {"SVM score": SCORE, "Full width of the margin": r"2 / \|w\|"}


def signs(labels: Sequence[int]) -> list[str]:
    return [SIGNS[label] for label in labels]


def linear(w: Sequence[Real], b: Real, letter: str = "x") -> str:
    """`2 x_1 - x_2 + 3`, in LaTeX."""
    return linear_text([*w, b], [*symbols(letter, len(w)), ""])


def label_part(score: Real, diagnosis: str) -> Choice:
    """Asks for the class, after a part called `score`. `diagnosis` explains the other class."""
    return Choice(
        "label",
        "Which class does $x$ get?",
        SIGNS[side(score)],
        options=list(SIGNS.values()),
        ordered=True,
        mistakes={diagnosis: SIGNS[-side(score)]},
        follows=Follows("score", by=lambda own: SIGNS[side(own)]),
    )


def label_working(label: int) -> str:
    return f"It is {'positive' if label > 0 else 'negative'}, so the class is ${label:+}$."


def width_part(
    prompt: str,
    plane: Plane,
    step: Step,
    *,
    places: int = 2,
    follows: str = "",
    weight: int = 1,
    more: dict[str, Real | Callable[[], Real]] | None = None,
) -> Number:
    width = plane.width(step)
    return Number(
        "margin_width",
        prompt,
        width,
        places=places if len(plane.w) > 1 else None,
        mistakes={
            "Gave the distance from the boundary to one edge, which is half the width.": width / 2,
            "Divided by the squared norm of the weights.": 2 / plane.squared_norm,
            "Multiplied by the norm of the weights.": 2 * plane.norm(),
            "Doubled the full width again.": 2 * width,
            "Added the absolute weights instead of taking their norm.": 2 / sum(map(abs, plane.w), Fraction(0)),
            **(more or {}),
        },
        follows=Follows(follows, by=lambda w: Plane(w, plane.b).width()) if follows else None,
        weight=weight,
    )


def width_working(plane: Plane, places: int = 2) -> str:
    if len(plane.w) == 1:
        return f"The full width is $2 / |w| = 2 / {factor(plane.norm())} = {num(plane.width())}$."
    return (
        rf"$\|w\|^2 = {squares_text(plane.w)} = {num(plane.squared_norm)}$, so $\|w\| {equals(plane.norm(), 4)}$, "
        rf"and the full width is $2 / \|w\| {equals(plane.width(), places)}$."
    )


def root_lookups(plane: Plane) -> dict[str, Real]:
    """Roots of small whole numbers, from which the norm follows. There are several, so that none points to the answer."""
    needed = plane.squared_norm.numerator * plane.squared_norm.denominator
    for divisor in range(2, 50):
        while needed % divisor**2 == 0:
            needed //= divisor**2
    if needed > 10_000:  # no table of roots goes so far
        return {}
    wanted = {2, 5, 10} if needed in (1, 2, 5, 10) else {needed - 1, needed, needed + 1}
    return {rf"\sqrt{{{n}}}": value for n in sorted(wanted) if isinstance(value := root(n), float) and len(plane.w) > 1}


def picture(
    points: Sequence[Point], labels: Sequence[int], plane: Plane | None = None, gone: int | None = None
) -> list[Block]:
    """The points on a line or in the plane. With `plane`, also its boundary and the edges of its margin."""
    caption = "Solid: the boundary. Dashed: the margin's edges." * bool(plane)
    alt = f"The training points. {caption}".strip()
    if len(points[0]) == 1:
        return (
            [_number_line(points, labels, plane, gone).figure(alt, caption)] if len(set(map(tuple, points))) > 1 else []
        )
    plot = scatter(points, signs(labels))
    if plot is None:
        return []
    lines: list[Line] = []
    if plane:
        w1, w2 = map(float, plane.w)
        for level in (-1, 0, 1):
            plot.boundary(plane.w, plane.b - level, width=0.6 if level else 1.1, dashed=bool(level))
            along = (level - plane.b) / (w1 * w1 + w2 * w2)
            lines.append(((along * w1, along * w2), (along * w1 - w2, along * w2 + w1)))
    mark_points(plot, points, signs(labels), gone=gone, lines=lines)
    return [plot.figure(alt, caption)]


def _number_line(points: Sequence[Point], labels: Sequence[int], plane: Plane | None, gone: int | None) -> Canvas:
    canvas, low, high = Canvas(410, 42), min(x for (x,) in points), max(x for (x,) in points)

    def across(x: int | Fraction) -> Fraction:
        return 15 + Fraction(320) * (x - low) / (high - low)

    lines: list[Line] = [((5, 22), (348, 22))]
    canvas.arrow(*lines[0], width=0.5)
    canvas.text((354, 21), "x", italic=True)
    lines.append(((5, 31), (348, 31)))  # not drawn: it keeps the names clear of the numbers
    for (x,) in points:
        canvas.line((across(x), 22), (across(x), 29), width=0.5)
        canvas.text((across(x), 34.5), num(x).replace("-", "−"), size=8)
    if plane:
        for level in (-1, 0, 1):
            at = across((level - plane.b) / plane.w[0])
            lines.append(((at, 3), (at, 29)))
            canvas.line(*lines[-1], width=0.6 if level else 1.1, dashed=bool(level))
    mark_points(canvas, [(across(x), 22) for (x,) in points], signs(labels), gone=gone, lines=lines)
    canvas.mark((380, 14), "dot")
    canvas.mark((380, 28), "square")
    canvas.text((389, 14), SIGNS[1], anchor="start")
    canvas.text((389, 28), SIGNS[-1], anchor="start")
    return canvas
