"""The window around one pixel, which may reach past the image's border."""

from quizgen.authoring import Block, ExactMatrix, Givens, Positive, matrix
from quizgen.solvers.algebra import Rational, shape
from quizgen.solvers.convolution import Border
from quizgen.solvers.image_filters import around
from quizgen.solvers.maps import in_rows
from quizgen.solvers.windows import Pair


class Pixel(Givens):
    """`row` and `column` count from 1."""

    image: ExactMatrix
    row: Positive = 2
    column: Positive = 2
    border: Border = "replicate"

    def window(self, size: int, border: Border | None = None) -> list[Rational]:
        return around(self.image, self.row - 1, self.column - 1, size, border or self.border)

    def shaded(self) -> list[Pair]:
        return [(self.row - 1, self.column - 1)]

    def place_text(self) -> str:
        return f"the shaded pixel (row {self.row}, column {self.column})"

    def border_text(self, size: int) -> str:
        (height, width), reach = shape(self.image), size // 2
        if reach < self.row <= height - reach and reach < self.column <= width - reach:
            return ""
        value = "is 0" if self.border == "zeros" else "takes the value of the nearest pixel inside"
        return f" A pixel outside the image {value}."

    def border_mistake(self, size: int) -> tuple[str, list[Rational]]:
        """A diagnosis, and the window that the other border rule gives."""
        if self.border == "zeros":
            return "Repeated the border pixels, where the padding is zeros.", self.window(size, "replicate")
        return "Padded with zeros, where the border pixels are repeated.", self.window(size, "zeros")


def window_picture(values: list[Rational], size: int) -> Block:
    return matrix(in_rows(values, size), caption="Window", shaded=[(size // 2, size // 2)])
