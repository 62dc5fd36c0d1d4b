"""Matrices and tables on paper, set as one line of text per row.

WeasyPrint takes four times as long over a real table. The columns line up because each cell is padded with spaces of
known width, which the serif font has down to a sixteenth of an em.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from html import escape, unescape

from quizgen.export.pages.content import minus, svg_url
from quizgen.export.pages.fonts import advance
from quizgen.questions.blocks import Matrix

Cell = tuple[str, float]
"""HTML, and its width in em."""

_SPACES = "\u2003\u2002\u2005\u2009\u200a"
# In em, as page.css has them.
_SCRIPT, _TUCKED = 0.72, 0.42
_ROW, _PIXEL = 1.35, 1.6
_WIDEST = 40
_LEFT, _CENTRE, _RIGHT = 0, 0.5, 1


def set_matrix(matrix: Matrix) -> str | None:
    rows = _measured([[escape(minus(cell)) for cell in row] for row in matrix.rows])
    if not rows:
        return None
    widths = _column_widths(rows)
    if matrix.pixels:
        side = max(_PIXEL, max(widths) + 0.75)
        width, background = side * len(widths), _rules(len(rows), len(widths), side, matrix.shaded)
        lines = [_line(row, [side] * len(widths), [_CENTRE] * len(widths), 0) for row in rows]
    else:
        width = sum(widths) + 0.9 * len(widths)
        background = _brackets(width, len(rows) * _ROW)
        lines = [_line(row, widths, [_RIGHT] * len(widths), 0.45) for row in rows]
    style, text = f"width:{width:.2f}em;background-image:url({background})", "\n".join(lines)
    return f"<span class={'ruled' if matrix.pixels else 'bracketed'} style='{style}'>{text}</span>"


def set_table(cells: Sequence[Sequence[str]], flush_left: Sequence[bool], *, headed: bool) -> str | None:
    """None for a table that needs a real one: it is too wide not to wrap, or holds more than plain text and scripts."""
    rows = _measured(cells)
    widths = _column_widths(rows or [])
    width = sum(widths) + 1.3 * len(widths)
    if not rows or width > _WIDEST:
        return None
    lines = [_line(row, widths, [_LEFT if left else _CENTRE for left in flush_left], 0.65) for row in rows]
    head, body = f"<span>{lines[0]}</span>" * headed, "\n".join(lines[headed:])
    return f"<span class=lined style='width:{width:.2f}em'>{head}{body}</span>"


def pieces_within(room: float, cells: Sequence[Sequence[str]]) -> list[list[int]]:
    """The columns of each piece of a table that has `room` em across, with every cell wrapped at its spaces."""
    first, *others = (
        1.3 + max(_width(word) or 3 for cell in column for word in cell.split(" ")) for column in zip(*cells)
    )
    pieces, filled = [[0]], first
    for index, width in enumerate(others, 1):
        if filled + width > room and len(pieces[-1]) > 1:
            pieces, filled = [*pieces, [0]], first
        pieces[-1].append(index)
        filled += width
    return pieces


def _measured(cells: Sequence[Sequence[str]]) -> list[list[Cell]] | None:
    rows = [[(cell, width) for cell in row if (width := _width(cell)) is not None] for row in cells]
    return rows if list(map(len, rows)) == list(map(len, cells)) else None


@lru_cache(maxsize=4096)
def _width(html: str) -> float | None:
    width, scale = 0.0, 1.0
    for tag, text in re.findall(r"<([^>]+)>|([^<]+)", html):
        if tag in ("sub", "sup", "sup class=tucked"):
            scale *= _SCRIPT
            width -= scale * _TUCKED * tag.endswith("tucked")
        elif tag in ("/sub", "/sup"):
            scale /= _SCRIPT
        elif tag or "\n" in text or None in (advances := list(map(advance, unescape(text)))):
            return None
        else:
            width += scale * sum(filter(None, advances))
    return width


def _column_widths(rows: Sequence[Sequence[Cell]]) -> list[float]:
    return [max(width for _, width in column) for column in zip(*rows)]


def _line(cells: Sequence[Cell], widths: Sequence[float], alignments: Sequence[float], padding: float) -> str:
    text, reached, edge = "", 0.0, padding
    for (html, own), width, alignment in zip(cells, widths, alignments):
        start = edge + alignment * (width - own)
        for space in _SPACES:
            size = advance(space) or 1
            count = max(int((start - reached + 0.03) // size), 0)
            text, reached = text + space * count, reached + size * count
        text, reached, edge = text + html, reached + own, edge + width + 2 * padding
    return text


def _picture(width: float, height: float, content: str) -> str:
    box = f'viewBox="0 0 {width:.2f} {height:.2f}" preserveAspectRatio="none"'
    return svg_url(f'<svg xmlns="http://www.w3.org/2000/svg" {box}>{content}</svg>')


def _brackets(width: float, height: float) -> str:
    path = f"M.3 .03H.04V{height - 0.03:.2f}H.3M{width - 0.3:.2f} .03h.26V{height - 0.03:.2f}h-.26"
    return _picture(width, height, f'<path d="{path}" fill="none" stroke="#000" stroke-width=".055"/>')


def _rules(rows: int, columns: int, cell: float, shaded: Sequence[tuple[int, int]]) -> str:
    width, height = columns * cell, rows * _PIXEL
    shade = "".join(f"M{x * cell:.2f} {y * _PIXEL:.2f}h{cell:.2f}v{_PIXEL}h-{cell:.2f}z" for y, x in shaded)
    rules = "".join(f"M{x * cell:.2f} 0V{height:.2f}" for x in range(1, columns))
    rules += "".join(f"M0 {y * _PIXEL:.2f}H{width:.2f}" for y in range(1, rows))
    rules += f"M.03 .03H{width - 0.03:.2f}V{height - 0.03:.2f}H.03z"
    fill = f'<path d="{shade}" fill="#d4d4d4"/>' * bool(shade)
    return _picture(width, height, f'{fill}<path d="{rules}" fill="none" stroke="#000" stroke-width=".045"/>')
