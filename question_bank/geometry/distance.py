"""How far away an object is, from the size of its image."""

from fractions import Fraction
from typing import Self

from question_bank.geometry._camera import FORMULAS, triangles
from quizgen.authoring import (
    Cosmetic,
    Draw,
    Follows,
    Givens,
    Name,
    Number,
    PositiveExact,
    Question,
    factor,
    model_validator,
    num,
    template,
)
from quizgen.solvers.geometry import depth_from_approach, depth_of, focal_pixels, height_at


class Approach(Givens):
    advance: PositiveExact
    image_height: PositiveExact


class Photo(Givens):
    """The focal length is in pixels, or with a `pixel_size` in micrometres it is in millimetres.

    The scale comes from the object's `height` in metres, or from a second photo taken `closer`.
    """

    focal_length: PositiveExact
    image_height: PositiveExact
    pixel_size: PositiveExact | None = None
    height: PositiveExact | None = None
    closer: Approach | None = None
    thing: Cosmetic[Name] = "pole"

    @model_validator(mode="after")
    def _one_scale(self) -> Self:
        if (self.height is None) == (self.closer is None):
            raise ValueError("Give either the object's 'height', or a second photo as 'closer'")
        return self


def draw_photo(draw: Draw) -> Photo:
    thing = draw.pick("pole", "statue", "tree", "mast", "pillar")
    focal, height = Fraction(draw.pick(500, 600, 800, 1000, 1200, 1500, 1600, 2000)), draw.decimal(2, 9, 0.5)
    depths = [depth for depth in range(12, 101) if (2 * focal * height).numerator % (2 * depth) == 0]
    draw.require(len(depths) > 1, "Too few distances give whole pixels.")
    near, far = sorted(draw.sample(depths, 2))
    seen = focal * height / far
    if draw.difficulty == "hard":
        closer = Approach(advance=Fraction(far - near), image_height=focal * height / near)
        return Photo(focal_length=focal, image_height=seen, closer=closer, thing=thing)
    pitch = Fraction(draw.pick(2, 4, 5, 10)) if draw.difficulty == "medium" else None
    lens = focal * pitch / 1000 if pitch else focal
    return Photo(focal_length=lens, pixel_size=pitch, image_height=seen, height=height, thing=thing)


@template("geometry/distance", title="Distance from the size of an image", draw=draw_photo, formulas=FORMULAS)
def distance(given: Photo) -> Question:
    h, pitch, thing, lens = given.image_height, given.pixel_size, given.thing, given.focal_length
    f = focal_pixels(lens, pitch) if pitch else lens
    unit = f"mm. Its pixels are squares ${num(pitch)}$ µm wide" if pitch else "pixels"
    text = (
        f"A pinhole camera has a focal length of ${num(lens)}$ {unit}. In a photo, an upright {thing}, parallel to the "
        f"image plane, is ${num(h)}$ pixels tall. Distances are measured along the optical axis."
    )
    parts = []
    solution = ["By similar triangles, an object of height $H$ at distance $Z$ is $h = f H / Z$ pixels tall."]
    if pitch:
        slips = {
            "Did not convert between millimetres and micrometres.": f / 1000,
            "Multiplied by the size of a pixel.": 1000 * lens * pitch,
            "Took a millimetre to be 100 micrometres.": f / 10,
        }
        parts.append(Number("focal_pixels", "What is the focal length in pixels?", f, mistakes=slips))
        solution.append(
            rf"A millimetre is 1000 µm, so in pixels $f = {factor(lens)} \cdot 1000 / {factor(pitch)} = {num(f)}$."
        )
    if height := given.height:
        z = depth_of(height, h, f)
        text += f" The {thing} is really ${num(height)}$ m tall."
        slips = {
            "Swapped the real height and the height in the image.": f * h / height,
            "Left out the real height.": f / h,
            "Divided by the focal length.": h * height / f,
            "Used half the height in the image with the whole real height.": 2 * z,
        }
        follows = Follows("focal_pixels", by=lambda own: depth_of(height, h, own)) if pitch else None
        parts.append(
            Number("distance", f"How many metres away is the {thing}?", z, mistakes=slips, follows=follows, weight=2)
        )
        solution.append(rf"So $Z = f H / h = {factor(f)} \cdot {factor(height)} / {factor(h)} = {num(z)}$ m.")
    elif closer := given.closer:
        step, later = closer.advance, closer.image_height
        z = depth_from_approach(h, later, step)
        tall = height_at(z, h, f)
        text += f" The camera moves ${num(step)}$ m closer along that axis. In a second photo, the {thing} is ${num(later)}$ pixels tall."
        slips = {
            "Gave the distance of the second photo.": z - step,
            "Added the advance to the distance of the first photo.": z + step,
            "Scaled the advance by the ratio of the two heights.": step * later / h,
        }
        heights = {
            "Paired the first distance with the second photo.": height_at(z, later, f),
            "Paired the second distance with the first photo.": height_at(z - step, h, f),
        }
        follows = Follows("distance", by=lambda own: height_at(own, h, f))
        parts += [
            Number(
                "distance", f"How many metres away was the {thing} in the first photo?", z, mistakes=slips, weight=2
            ),
            Number("height", f"How many metres tall is the {thing}?", tall, mistakes=heights, follows=follows),
        ]
        solution += [
            f"The product $h Z = f H$ is the same in both photos: ${factor(h)} Z = {factor(later)} (Z - {num(step)})$. "
            rf"So $Z = {factor(later)} \cdot {factor(step)} / ({num(later)} - {num(h)}) = {num(z)}$ m.",
            rf"Then $H = h Z / f = {factor(h)} \cdot {factor(z)} / {factor(f)} = {num(tall)}$ m.",
        ]
    return Question(text, parts=parts, solution=[*solution, triangles("H", "h")], room=4)
