"""The pinhole camera's formula and picture."""

from quizgen.authoring import Canvas, Figure

FORMULAS = {"Pinhole projection": "u = f X / Z + c_x, \\quad v = f Y / Z + c_y"}


def triangles(size: str, image_size: str) -> Figure:
    """The similar triangles behind the projection, with the image plane drawn in front of the pinhole."""
    canvas = Canvas(270, 84)
    canvas.line((40, 52), (250, 52), width=0.5, dashed=True)
    canvas.line((40, 52), (230, 8), width=0.6)
    canvas.line((135, 14), (135, 56), width=0.5)
    canvas.line((135, 52), (135, 30), width=2.2)
    canvas.line((230, 52), (230, 8), width=2.2)
    canvas.mark((40, 52))
    canvas.text((34, 52), "pinhole", anchor="end")
    canvas.text((135, 7), "image plane")
    canvas.text((140, 42), image_size, anchor="start", italic=True)
    canvas.text((235, 30), size, anchor="start", italic=True)
    for end, level, name in ((135, 62, "f"), (230, 76, "Z")):
        canvas.arrow((40, level), (end, level), width=0.5)
        canvas.text((end + 6, level), name, italic=True)
    return canvas.figure("A ray from the pinhole crosses the image plane at depth f and reaches the object at depth Z.")
