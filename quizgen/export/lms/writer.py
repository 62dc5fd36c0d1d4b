"""Blocks as XHTML that carries its own looks, since no stylesheet of ours reaches an LMS's page."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from html import escape

from quizgen.export import markup
from quizgen.export.lms.pictures import PIXELS_PER_POINT, file_name
from quizgen.export.lms.strings import UNWRITABLE, one_line
from quizgen.questions.blocks import Block, Figure, Matrix, Row, Table, bmatrix

_CELL = "border:1px solid #888;padding:4px 10px;text-align:center"
STYLES = {
    "table": "border-collapse:collapse;margin:8px 0;text-align:center;width:auto",
    "cell": _CELL,
    "shaded": f"{_CELL};background-color:#ccc;color:#000",
    "beside": "display:inline-block;vertical-align:middle;margin:4px 24px 4px 0",
    "picture": "max-width:100%;height:auto",
}
INLINE = {name: f' style="{style}"' for name, style in STYLES.items()} | {
    "table": f' border="1" cellpadding="6" style="{STYLES["table"]}"',
    "cell": "",
}
"""A table is ruled by its own attributes. A style on every cell would make a grid several times as long."""
CLASSES = {name: f' class="qg-{name}"' for name in STYLES}

_FENCE = "\ue001"
_DELIMITER = re.compile(r"\\(?=[()\[\]]|begin|end|ref|eqref|\$)|\$(?=\$)")


class Writer:
    """One format's way of writing HTML.

    Args:
        maths: Writes a formula.
        looks: The attributes for each name in `STYLES`.
        folder: What comes before a figure's file name in its address. Without it, a figure is replaced by its description.
        guard: Rewrites the HTML between formulas, so that the format reads none of it as its own syntax.
    """

    def __init__(
        self,
        maths: markup.Maths,
        looks: Mapping[str, str],
        folder: str | None = None,
        guard: Callable[[str], str] = str,
    ) -> None:
        self._looks, self._folder, self._guard = looks, folder, guard
        # Prompts, diagnoses, short formulas and table cells recur in most variants.
        self._maths = lru_cache(maxsize=4096)(maths)
        self.inline = lru_cache(maxsize=4096)(lambda text: self._written(markup.inline, text))
        self.paragraphs = lru_cache(maxsize=1024)(lambda text: self._written(markup.paragraphs, text))
        self._pixel = lru_cache(maxsize=1024)(self._cell)

    def _written(self, render: Callable[[str, markup.Maths], str], text: str) -> str:
        text = text if text.isprintable() else UNWRITABLE.sub("", text).replace(_FENCE, "")
        pieces = render(text, self._fenced).split(_FENCE)
        between = self._as_text(_FENCE.join(pieces[::2]))
        pieces[::2] = between.split(_FENCE)
        return "".join(pieces)

    def _fenced(self, formula: str, display: bool) -> str:
        return f"{_FENCE}{self._maths(formula, display)}{_FENCE}"

    def _as_text(self, html: str) -> str:
        """MathJax finds its delimiters after entities are decoded, but never across an element."""
        return self._guard(_DELIMITER.sub(r"<span>\g<0></span>", html) if "\\" in html or "$" in html else html)

    def grid(self, rows: Iterable[Iterable[str]], before: str = "") -> str:
        """A bracketed matrix within a line. Its cells, and what comes before it, are LaTeX."""
        latex = before + bmatrix(rows)
        return self._maths(latex if latex.isprintable() else UNWRITABLE.sub("", latex), False)

    def blocks(self, blocks: Iterable[Block]) -> str:
        return "".join([self.paragraphs(block) if isinstance(block, str) else self._block(block) for block in blocks])

    def _block(self, block: Matrix | Table | Figure | Row) -> str:
        if isinstance(block, Row):
            members = (f"<div{self._looks['beside']}>{self._member(each)}</div>" for each in block.blocks)
            return f"<div>{' '.join(members)}</div>"
        return f"<div>{self._member(block)}</div>"

    def _member(self, block: str | Matrix | Table | Figure) -> str:
        match block:
            case str():
                return self.inline(block)
            case Table():
                rows = [[self.inline(cell) for cell in row] for row in block.rows]
                content = self.table([self.inline(cell) for cell in block.header], rows)
            case Matrix():
                content = self._matrix(block)
            case Figure():
                content = self._figure(block)
        return f"<div><em>{self.inline(block.caption)}</em></div>{content}" if block.caption else content

    def _matrix(self, matrix: Matrix) -> str:
        name = f"{matrix.name} = " if matrix.name else ""
        if not matrix.pixels:
            cells = [[cell or r"\," for cell in row] for row in matrix.rows]
            return f"<p>{self.grid(cells, name)}</p>"
        rows = [
            "".join([self._pixel(text, (down, across) in matrix.shaded) for across, text in enumerate(row)])
            for down, row in enumerate(matrix.rows)
        ]
        return (f"<div>{self._maths(name, False)}</div>" if name else "") + self._ruled("", rows)

    def _cell(self, text: str, shaded: bool) -> str:
        html = self._as_text(escape(one_line(text).replace("-", "−"), quote=False))
        if shaded:  # bold as well, for a player that drops the shading
            return f"<td{self._looks['shaded']}><strong>{html or '■'}</strong></td>"
        return f"<td{self._looks['cell']}>{html or '&#160;'}</td>"

    def _figure(self, figure: Figure) -> str:
        alt = escape(one_line(figure.alt))
        if self._folder is None:
            return f"<p>Figure: {self._as_text(alt)}</p>"
        width = round(figure.width * PIXELS_PER_POINT)
        return f'<img src="{self._folder}{file_name(figure)}" alt="{self._guard(alt)}" width="{width}"{self._looks["picture"]}/>'

    def table(self, header: Sequence[str], rows: Iterable[Iterable[str]]) -> str:
        """A table of cells that are already HTML."""
        look = self._looks["cell"]
        head = "".join([f'<th scope="col"{look}>{cell}</th>' for cell in header])
        return self._ruled(head, ["".join([f"<td{look}>{cell}</td>" for cell in row]) for row in rows])

    def _ruled(self, head: str, rows: Sequence[str]) -> str:
        top = f"<thead><tr>{head}</tr></thead>" if head else ""
        return f"<table{self._looks['table']}>{top}<tbody><tr>{'</tr><tr>'.join(rows)}</tr></tbody></table>"
