"""What two frames say about the motion of one pixel."""

from fractions import Fraction

from question_bank.geometry._flow import CONSTRAINT, FORMULAS, WRONG_SIGN
from quizgen.authoring import (
    AnyPart,
    Draw,
    Exact,
    ExactMatrix,
    Follows,
    Givens,
    Number,
    Question,
    Vector,
    factor,
    matrix,
    num,
    template,
    vec,
)
from quizgen.solvers.geometry import derivatives, horizontal_flow, normal_flow

UNHALVED = "Did not halve the central differences."


class Frames(Givens):
    """`later` is the centre pixel in the next frame. Without the vertical flow `v`, the normal flow is asked."""

    patch: ExactMatrix
    later: Exact
    v: Exact | None = None


def draw_frames(draw: Draw) -> Frames:
    centre, v = draw.integer(40, 200), draw.by_difficulty(0, draw.nonzero(-2, 2), None)
    if v is None:
        # Squared lengths of 5, 10, 20, 25 and 50 keep the normal flow a short decimal.
        sizes = draw.shuffled(draw.pick((1, 2), (1, 3), (2, 4), (3, 4), (1, 7)))
        across, down = (size * draw.pick(-1, 1) for size in sizes)
        change = draw.nonzero(-2 * max(sizes), 2 * max(sizes))
    else:
        across, down = 2 * draw.nonzero(-4, 4), draw.nonzero(-6, 6)
        change = -(across * draw.nonzero(-5, 5) // 2 + down * v)
    patch = [[Fraction(centre + across * x + down * y) for x in (-1, 0, 1)] for y in (-1, 0, 1)]
    return Frames(patch=patch, later=Fraction(centre + change), v=None if v is None else Fraction(v))


@template("geometry/flow-from-frames", title="The flow constraint at one pixel", draw=draw_frames, formulas=FORMULAS)
def flow_from_frames(given: Frames) -> Question:
    patch, v = given.patch, given.v
    ix, iy, it = slopes = derivatives(patch, given.later)
    slips = {
        UNHALVED: [2 * ix, 2 * iy, it],
        "Let y run upwards.": [ix, -iy, it],
        "Swapped the horizontal and the vertical derivatives.": [iy, ix, it],
        "Subtracted the later frame from the earlier one.": [ix, iy, -it],
    }
    last: AnyPart
    if v is None:
        flow = normal_flow(slopes)
        last = Vector(
            "normal_flow",
            "Find the normal flow: the flow that meets the constraint and is parallel to the gradient $(I_x, I_y)$.",
            flow,
            labels=["$u$", "$v$"],
            mistakes={name: normal_flow(wrong) for name, wrong in slips.items()}
            | {
                "Solved for each component by itself, leaving out the other.": [-it / ix, -it / iy]
                if ix and iy
                else None
            },
            follows=Follows("derivatives", by=normal_flow),
            weight=2,
        )
        working = (
            "Put $(u, v) = k (I_x, I_y)$ into the constraint. Then $k = -I_t / (I_x^2 + I_y^2) = "
            f"{factor(-it)} / ({factor(ix)}^2 + {factor(iy)}^2)$, so $(u, v) = {vec(flow)}$. "
            "One pixel cannot show any motion at right angles to its gradient."
        )
    else:
        u = horizontal_flow(slopes, v)
        last = Number(
            "u",
            f"The vertical flow is known to be $v = {num(v)}$. Find the horizontal flow $u$.",
            u,
            mistakes={name: horizontal_flow(wrong, v) for name, wrong in slips.items() if wrong[0]}
            | {WRONG_SIGN: horizontal_flow([ix, iy, -it], v), "Left out the vertical motion.": -it / ix}
            | {"Did not divide by the horizontal derivative.": u * ix},
            follows=Follows("derivatives", by=lambda own: horizontal_flow(own, v)),
            weight=2,
        )
        working = (
            rf"The constraint gives $u = -(I_t + I_y v) / I_x = -({num(it)} + {factor(iy)} \cdot {factor(v)}) / {factor(ix)} "
            f"= {num(u)}$ pixels per frame."
        )
    return Question(
        f"The grid shows the brightness in one frame. In the next frame, the shaded pixel's brightness is ${num(given.later)}$. "
        "With $x$ to the right and $y$ down, use $I_x = (I(x + 1, y) - I(x - 1, y)) / 2$, and likewise for $I_y$. "
        "For $I_t$, take the later brightness minus the earlier. "
        f"The optical flow $(u, v)$ there, in pixels per frame, obeys ${CONSTRAINT}$.",
        matrix(patch, shaded=[(1, 1)]),
        parts=[
            Vector(
                "derivatives",
                "Compute the derivatives at the shaded pixel.",
                slopes,
                labels=["$I_x$", "$I_y$", "$I_t$"],
                mistakes=slips,
            ),
            last,
        ],
        solution=[
            f"- $I_x = ({num(patch[1][2])} - {factor(patch[1][0])}) / 2 = {num(ix)}$\n"
            f"- $I_y = ({num(patch[2][1])} - {factor(patch[0][1])}) / 2 = {num(iy)}$\n"
            f"- $I_t = {num(given.later)} - {factor(patch[1][1])} = {num(it)}$",
            working,
        ],
        must_catch=[UNHALVED],
        flaws={"The brightness does not change.": not it},
        room=4,
    )
