"""Matrices and tables on paper, as pictures whose cells are real text.

WeasyPrint takes several times as long over a table. Each cell here is one line, so the columns' widths place it.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from html import escape, unescape
from itertools import accumulate
from typing import Any, Literal

from msgspec import Struct, json

from quizgen.export.pages.content import data_url
from quizgen.export.pages.lines import NotPlain, TextLine, baseline, text_line
from quizgen.export.pages.tagging import Tag

GRID_TYPE = "application/x-quizgen-grid"
# Lengths are in em.
_LINES = {"matrix": 1.35, "pixels": 1.6, "table": 1.3}
_PADDINGS = {"matrix": 0.45, "pixels": 0.375, "table": 0.65}
_THICK, _THIN = 0.067, 0.038
_AROUND_TABLE, _BELOW_HEAD = _THICK + 0.06, _THIN + 0.08
_CAPTION_SIZE, _CAPTION_HEIGHT = 0.9, 1.35


class Grid(Struct, frozen=True, array_like=True):
    """The cells, the caption above them and the name beside them are HTML."""

    look: Literal["matrix", "pixels", "table"]
    cells: Sequence[Sequence[str]]
    caption: str = ""
    name: str = ""
    flush_left: Sequence[bool] = ()
    headed: bool = False
    shaded: Sequence[tuple[int, int]] = ()


def grid_html(grid: Grid, widest: float) -> str | None:
    """None for one that WeasyPrint must lay out, because some of its text is not plain or has to wrap."""
    try:
        picture = GridPicture(grid)
    except NotPlain:
        return None
    if picture.width > widest and (grid.look == "table" or grid.caption):
        return None
    rows = "; ".join(", ".join(row) for row in grid.cells)
    alt = unescape(re.sub("<[^>]+>", "", f"{grid.caption}: " * bool(grid.caption) + grid.name + rows))
    return f'<img class=cells src="{data_url(GRID_TYPE, json.encode(grid))}" alt="{escape(alt)}">'


class GridPicture:
    """WeasyPrint asks a picture for its size, and has it draw itself. With `tagged`, each cell is marked by itself."""

    def __init__(self, grid: Grid, *, tagged: bool = False) -> None:
        self.grid, self.tagged = grid, tagged
        self._caption, self._name = text_line(grid.caption, "sans"), text_line(grid.name)
        self._rows = [list(map(text_line, row)) for row in grid.cells]
        self._line, self._padding = _LINES[grid.look], _PADDINGS[grid.look]
        widths = [max(cell.width for cell in column) + 2 * self._padding for column in zip(*self._rows)]
        if grid.look == "pixels":
            widths = [max(self._line, *widths)] * len(widths)
        around = _AROUND_TABLE * (grid.look == "table")
        rows = range(len(self._rows))
        self._edges = list(accumulate(widths, initial=0.0))
        self._tops = [around + row * self._line + _BELOW_HEAD * (grid.headed and row > 0) for row in rows]
        self._bottom = self._tops[-1] + self._line + around
        self.width = max(self._name.width + self._edges[-1], self._caption.width * _CAPTION_SIZE)
        self.height = self._bottom + _CAPTION_HEIGHT * bool(grid.caption)

    def get_intrinsic_size(self, resolution: float, font_size: float) -> tuple[float, float, float]:
        return self.width * font_size, self.height * font_size, self.width / self.height

    def draw(self, stream: Any, width: float, height: float, style: Mapping[str, Any]) -> None:
        def marked(part: object) -> AbstractContextManager[None]:
            return stream.marked((self, part), "Span") if self.tagged else nullcontext()

        stream.transform(a=width / self.width, d=height / self.height)
        stream.set_color(style["color"])
        left, top = (self.width + self._name.width - self._edges[-1]) / 2, self.height - self._bottom
        if self.grid.caption or self.grid.name:
            with marked("caption"):
                start = (self.width - self._caption.width * _CAPTION_SIZE) / 2
                self._caption.paint(stream, start, _CAPTION_SIZE * baseline(1.3, "sans"), _CAPTION_SIZE)
                self._name.paint(stream, left - self._name.width, top + baseline(self._bottom))
        stream.transform(e=left, f=top)
        with stream.artifact() if self.tagged else nullcontext():
            stream.stream += ["q", *self._rules(), "Q"]
        for row, cells in enumerate(self._rows):
            for column, cell in enumerate(cells):
                with marked((row, column)):
                    cell.paint(stream, self._left(column, cell), self._tops[row] + baseline(self._line))

    def tag(self, marks: Mapping[Any, int]) -> Tag:
        def cells(row: int) -> list[Tag | int]:
            role = "TH" if self.grid.headed and not row else "TD"
            return [Tag(role, [marks[self, (row, column)]]) for column in range(len(self._rows[row]))]

        caption = [Tag("Caption", [marks[self, "caption"]])] if (self, "caption") in marks else []
        return Tag("Table", [*caption, *(Tag("TR", cells(row)) for row in range(len(self._rows)))])

    def _left(self, column: int, cell: TextLine) -> float:
        start, end = self._edges[column] + self._padding, self._edges[column + 1] - self._padding
        if self.grid.look == "table" and self.grid.flush_left[column]:
            return start
        return end - cell.width if self.grid.look == "matrix" else (start + end - cell.width) / 2

    def _rules(self) -> Iterator[str]:
        """As PDF's operators: m moves, l draws a line and re a rectangle; f fills in grey g, and S strokes w thick."""
        width, height, line = round(self._edges[-1], 3), round(self._bottom, 3), self._line
        if self.grid.look == "table":
            yield f"0 g 0 0 {width} {_THICK} re 0 {height} {width} {-_THICK} re"
            yield f"0 {_AROUND_TABLE + line:.3f} {width} {_THIN} re f" if self.grid.headed else "f"
        elif self.grid.look == "matrix":
            for tip, back in ((0.3, 0.04), (width - 0.3, width - 0.04)):
                yield f"{tip:.3f} .03 m {back:.3f} .03 l {back:.3f} {height - 0.03:.3f} l {tip:.3f} {height - 0.03:.3f} l"
            yield "0 G .055 w S"
        else:
            for row, column in self.grid.shaded:
                yield f".83 g {self._edges[column]:.3f} {self._tops[row]:.3f} {self._edges[1]:.3f} {line} re f"
            yield from (f"{x:.3f} 0 m {x:.3f} {height} l" for x in self._edges[1:-1])
            yield from (f"0 {y:.3f} m {width} {y:.3f} l" for y in self._tops[1:])
            yield f".03 .03 {width - 0.06:.3f} {height - 0.06:.3f} re 0 G .045 w S"
