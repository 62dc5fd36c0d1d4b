"""The pinhole camera and the optical-flow constraint. x runs to the right and y down."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from quizgen.solvers.algebra import dot, matmul, matvec, shape, solve_system, transpose

Values = Sequence[Fraction]


def seen_from(camera: Values, point: Values) -> list[Fraction]:
    """A point's coordinates for a camera whose axes are parallel to the world's."""
    return [coordinate - origin for coordinate, origin in zip(point, camera, strict=True)]


def project(point: Values, focal_length: Fraction, principal_point: Values) -> list[Fraction]:
    *across, depth = point
    if depth <= 0:
        raise ValueError("The point is not in front of the camera: its depth Z must be greater than 0.")
    return [focal_length * offset / depth + centre for offset, centre in zip(across, principal_point, strict=True)]


def focal_pixels(millimetres: Fraction, pixel_micrometres: Fraction) -> Fraction:
    return 1000 * millimetres / pixel_micrometres


def depth_of(height: Fraction, image_height: Fraction, focal_length: Fraction) -> Fraction:
    return focal_length * height / image_height


def height_at(depth: Fraction, image_height: Fraction, focal_length: Fraction) -> Fraction:
    return image_height * depth / focal_length


def depth_from_approach(before: Fraction, after: Fraction, advance: Fraction) -> Fraction:
    """The first depth of an object whose image grows from `before` to `after` as the camera advances."""
    if after <= before:
        raise ValueError("The camera moves closer, so the second image of the object must be larger than the first.")
    return advance * after / (after - before)


@dataclass(frozen=True, slots=True)
class Flow:
    """The two equations `system` · `flow` = `right`: the constraints themselves, or their normal equations."""

    system: list[list[Fraction]]
    right: list[Fraction]
    determinant: Fraction
    flow: list[Fraction]


def shared_flow(along_x: Values, along_y: Values, in_time: Values) -> Flow:
    """The flow of two pixels that move alike, or the least-squares flow of more."""
    if not len(along_x) == len(along_y) == len(in_time):
        raise ValueError("Ix, Iy and It must have the same length: one entry for each pixel.")
    if len(along_x) < 2:
        raise ValueError("One pixel gives one equation for two unknowns (the aperture problem). Give at least two.")
    system, right = transpose([along_x, along_y]), [-change for change in in_time]
    if len(system) > 2:
        system, right = matmul([along_x, along_y], system), matvec([along_x, along_y], right)
    (a, b), (c, d) = system
    if a * d == b * c:
        raise ValueError("The gradients are all parallel, so they do not determine the flow (the aperture problem).")
    return Flow(system, right, a * d - b * c, solve_system(system, right))


def derivatives(patch: Sequence[Values], later: Fraction) -> list[Fraction]:
    """Ix and Iy at the centre of a 3 × 3 patch by central differences, and It by a forward one."""
    if shape(patch) != (3, 3):
        raise ValueError("The patch must have 3 rows and 3 columns.")
    return [(patch[1][2] - patch[1][0]) / 2, (patch[2][1] - patch[0][1]) / 2, later - patch[1][1]]


def horizontal_flow(slopes: Values, vertical: Fraction) -> Fraction:
    """`slopes` holds Ix, Iy and It."""
    along_x, along_y, in_time = slopes
    if not along_x:
        raise ValueError("Ix is 0, so the constraint says nothing about horizontal motion.")
    return -(in_time + along_y * vertical) / along_x


def normal_flow(slopes: Values) -> list[Fraction]:
    """The flow along the gradient, which is the shortest that meets the constraint."""
    *gradient, in_time = slopes
    if not any(gradient):
        raise ValueError("The gradient is 0, so the constraint says nothing about the motion.")
    return [-in_time * slope / dot(gradient, gradient) for slope in gradient]
