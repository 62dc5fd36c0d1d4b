"""The flow that several pixels share."""

from fractions import Fraction
from math import gcd

from question_bank._rows import Features
from question_bank._wording import linear_text
from question_bank.geometry._flow import CONSTRAINT, FORMULAS, WRONG_SIGN
from quizgen.authoring import (
    AnyPart,
    Block,
    Draw,
    Follows,
    Givens,
    Grid,
    Question,
    Real,
    Vector,
    factor,
    matrix,
    num,
    products,
    side_by_side,
    table,
    template,
)
from quizgen.solvers.algebra import solve_system
from quizgen.solvers.geometry import shared_flow


class Pixels(Givens):
    Ix: Features
    Iy: Features
    It: Features


def draw_pixels(draw: Draw) -> Pixels:
    count, most = (3, 2) if draw.difficulty == "hard" else (2, 4)
    u, v = draw.sample((-3, -2, -1, 1, 2, 3), 2)
    xs, ys = ([draw.nonzero(-most, most) for _ in range(count)] for _ in range(2))
    noise = [0, 0]
    if draw.difficulty == "easy":
        ys[0] = 0
    elif count == 3:
        # The cross product is orthogonal to both columns, so adding it leaves the least-squares flow whole.
        cross = [xs[i - 2] * ys[i - 1] - xs[i - 1] * ys[i - 2] for i in range(3)]
        draw.require(any(cross), "The gradients are all parallel.")
        noise = [value // gcd(*cross) for value in cross]
    changes = [extra - x * u - y * v for x, y, extra in zip(xs, ys, noise)]
    return Pixels(Ix=list(map(Fraction, xs)), Iy=list(map(Fraction, ys)), It=list(map(Fraction, changes)))


@template("geometry/optical-flow", title="Optical flow from several pixels", draw=draw_pixels, formulas=FORMULAS)
def optical_flow(given: Pixels) -> Question:
    xs, ys, changes = given.Ix, given.Iy, given.It
    result, fitted = shared_flow(xs, ys, changes), len(xs) > 2
    ((a, b), (c, d)), (p, q), (u, v) = result.system, result.right, result.flow
    parts: list[AnyPart] = []
    solution: list[Block] = ["Each pixel gives one linear equation, $I_x u + I_y v = -I_t$:"]
    if fitted:
        slips: dict[str, list[list[Real]]] = {
            "Left out the mixed products.": [[a, 0], [0, d]],
            "Summed the derivatives before multiplying.": [[sum(i) * sum(j) for j in (xs, ys)] for i in (xs, ys)],
            "Swapped the two columns of derivatives.": [[d, b], [b, a]],
        }
        prompt = r"The matrix $A$ has one row $(I_x, I_y)$ for each pixel. Compute $A^\top A$."
        parts.append(Grid("normal_matrix", prompt, result.system, mistakes=slips))
        solution = [
            r"With one row $(I_x, I_y)$ of $A$ for each pixel, the least-squares flow solves $A^\top A \, (u, v)^\top = -A^\top I_t$. "
            "Each entry is a sum over the pixels, "
            rf"for instance $\sum I_x I_y = {products(xs, ys)} = {num(b)}$ "
            rf"and $-\sum I_x I_t = -({products(xs, changes)}) = {num(p)}$.",
            side_by_side(matrix(result.system, r"A^\top A"), matrix([[p], [q]], r"-A^\top I_t")),
        ]
    parts.append(
        Vector(
            "flow",
            "Find the flow that minimises the sum of $(I_x u + I_y v + I_t)^2$ over the pixels."
            if fitted
            else "Find the flow $(u, v)$.",
            result.flow,
            labels=["$u$", "$v$"],
            mistakes={
                WRONG_SIGN: [-u, -v],
                "Swapped the horizontal and the vertical derivatives.": [v, u],
                "Solved for each component by itself, leaving out the other.": lambda: [p / a, q / d],
                "Used only the first two pixels.": lambda: shared_flow(xs[:2], ys[:2], changes[:2]).flow,
            },
            follows=Follows("normal_matrix", by=lambda own: solve_system(own, result.right)) if fitted else None,
            weight=2,
        )
    )
    determinant = factor(result.determinant)
    solution += [
        "\n".join(f"- ${linear_text(row, 'uv')} = {num(value)}$" for row, value in zip(result.system, result.right)),
        f"The first gives $u = {num(u)}$. The second then gives $v = {num(v)}$."
        if not b
        else rf"The determinant is ${_cross(a, d, b, c)} = {num(result.determinant)}$. By Cramer's rule, "
        f"$u = ({_cross(p, d, b, q)}) / {determinant} = {num(u)}$ and $v = ({_cross(a, q, p, c)}) / {determinant} = {num(v)}$.",
    ]
    return Question(
        f"These neighbouring pixels are assumed to share one optical flow $(u, v)$, in pixels per frame. "
        f"Brightness constancy gives the constraint ${CONSTRAINT}$ at each{', though noise may keep it from holding exactly' * fitted}.",
        table(["Pixel", "$I_x$", "$I_y$", "$I_t$"], zip(range(1, len(xs) + 1), xs, ys, changes)),
        parts=parts,
        solution=solution,
        must_catch=[WRONG_SIGN],
        room=5,
    )


def _cross(a: Fraction, b: Fraction, c: Fraction, d: Fraction) -> str:
    return f"{products([a], [b])} - {products([c], [d])}"
