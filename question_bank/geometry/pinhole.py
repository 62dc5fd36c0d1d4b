"""Where a point lands in a pinhole camera's image."""

from fractions import Fraction

from question_bank.geometry._camera import FORMULAS, triangles
from quizgen.authoring import (
    AnyPart,
    Block,
    Draw,
    Exact,
    Follows,
    Givens,
    PositiveExact,
    Question,
    Vector,
    factor,
    num,
    template,
    vec,
)
from quizgen.solvers.geometry import project, seen_from

ZERO = Fraction(0)


class View(Givens):
    """The point is in camera coordinates, unless `camera` gives the camera's position in the world."""

    point: tuple[Exact, Exact, Exact]
    focal_length: PositiveExact
    principal_point: tuple[Exact, Exact] = (ZERO, ZERO)
    camera: tuple[Exact, Exact, Exact] | None = None


def draw_view(draw: Draw) -> View:
    depth, focal = draw.pick(4, 5, 8, 10, 16, 20, 25), 100 * draw.integer(3, 10)
    centre = draw.pick((320, 240), (400, 300), (512, 384), (640, 360), (640, 480), (960, 540))
    # The point stays inside an image that is twice as large as the principal point.
    reach = [min(9, half * depth // focal) for half in centre]
    draw.require(min(reach) > 0, "The point lies outside the image.")
    point = [draw.nonzero(-reach[0], reach[0]), draw.nonzero(-reach[1], reach[1]), depth]
    camera = [draw.nonzero(-4, 4) for _ in range(3)] if draw.difficulty == "hard" else None
    return View.model_validate(
        {
            "point": [a + b for a, b in zip(point, camera)] if camera else point,
            "focal_length": focal,
            "principal_point": (0, 0) if draw.difficulty == "easy" else centre,
            "camera": camera,
        }
    )


@template("geometry/pinhole", title="Pinhole projection", draw=draw_view, formulas=FORMULAS)
def pinhole(given: View) -> Question:
    f, centre, camera = given.focal_length, given.principal_point, given.camera
    point = seen_from(camera, given.point) if camera else list(given.point)
    (x, y, z), pixel = point, project(point, f, centre)
    parts: list[AnyPart] = []
    solution: list[Block] = []
    if camera:
        mistakes = {
            "Added the camera's position.": [a + b for a, b in zip(given.point, camera)],
            "Subtracted the point from the camera's position.": seen_from(given.point, camera),
        }
        prompt = "Give the point in camera coordinates."
        parts.append(Vector("camera_point", prompt, point, labels=["$X$", "$Y$", "$Z$"], mistakes=mistakes))
        solution.append(f"Seen from the camera, $(X, Y, Z) = {vec(given.point)} - {vec(camera)} = {vec(point)}$.")
    parts.append(
        Vector(
            "pixel",
            "At which pixel position $(u, v)$ does the point appear?",
            pixel,
            labels=["$u$", "$v$"],
            mistakes={
                "Left out the principal point.": project(point, f, (ZERO, ZERO)),
                "Subtracted the principal point.": project(point, f, [-value for value in centre]),
                "Did not divide by the depth.": project([x, y, Fraction(1)], f, centre),
                "Turned the image upside down.": project([-x, -y, z], f, centre),
                "Let v run against Y.": project([x, -y, z], f, centre),
                "Ignored the camera's position.": lambda: project(given.point, f, centre),
            },
            follows=Follows("camera_point", by=lambda own: project(own, f, centre)) if camera else None,
            weight=2,
        )
    )
    lines = (
        rf"- ${name} = f {axis} / Z + c_{axis.lower()} = {factor(f)} \cdot {factor(offset)} / {factor(z)} + {factor(middle)} = {num(value)}$"
        for name, axis, offset, middle, value in zip("uv", "XY", point, centre, pixel)
    )
    place = (
        f"The camera stands at ${vec(camera)}$ in the world, with its axes parallel to the world's. "
        f"A point has the world coordinates ${vec(given.point)}$."
        if camera
        else f"A point has the camera coordinates $(X, Y, Z) = {vec(point)}$."
    )
    return Question(
        f"A pinhole camera has a focal length of $f = {num(f)}$ pixels and the principal point $(c_x, c_y) = {vec(centre)}$. "
        f"It looks along its $Z$ axis. The image is not inverted: $u$ grows with $X$, and $v$ with $Y$. {place}",
        parts=parts,
        solution=[
            *solution,
            "By similar triangles, the offset from the principal point is the point's own offset times $f / Z$:",
            "\n".join(lines),
            triangles("X", "f X / Z"),
        ],
        room=3,
    )
