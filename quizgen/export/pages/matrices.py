"""Matrices on paper: a line of text per row, over one picture of the brackets or rules.

A table takes four times as long to lay out. The columns line up because the cells are padded with spaces of known
width, which the maths font has down to a sixteenth of an em.
"""

from collections.abc import Sequence
from functools import lru_cache

from quizgen.export.pages.content import minus, svg_url
from quizgen.questions.blocks import Matrix

# Advance widths in STIX Two Math, in em.
_CHARACTERS = dict.fromkeys("0123456789", 0.495) | {".": 0.245, "-": 0.72, "/": 0.386, "?": 0.411}
_SPACES = {"\u2003": 1.0, "\u2002": 0.5, "\u2005": 0.25, "\u2009": 0.125, "\u200a": 0.063}
_ROW, _PIXEL = 1.35, 1.6
_GAP = 0.45


def can_set(matrix: Matrix) -> bool:
    return {character for row in matrix.rows for cell in row for character in cell} <= _CHARACTERS.keys()


def set_matrix(matrix: Matrix) -> str:
    widths = [max(map(_width, column)) + 2 * _GAP for column in zip(*matrix.rows)]
    if matrix.pixels:
        widths = [max(_PIXEL, max(widths) - 0.15)] * len(widths)
        background = _rules(len(matrix.rows), len(widths), widths[0], matrix.shaded)
    else:
        background = _brackets(sum(widths), len(matrix.rows) * _ROW)
    lines = "\n".join(_line(row, widths, centred=matrix.pixels) for row in matrix.rows)
    style = f"width:{sum(widths):.2f}em;background-image:url({background})"
    return f"<span class={'ruled' if matrix.pixels else 'bracketed'} style='{style}'>{minus(lines)}</span>"


def _width(cell: str) -> float:
    return sum(_CHARACTERS[character] for character in cell)


def _line(cells: Sequence[str], widths: Sequence[float], *, centred: bool) -> str:
    text, reached, edge = "", 0.0, 0.0
    for cell, width in zip(cells, widths):
        spare = width - _width(cell)
        start = edge + (spare / 2 if centred else spare - _GAP)
        for space, size in _SPACES.items():
            count = max(int((start - reached + 0.03) // size), 0)
            text, reached = text + space * count, reached + size * count
        text, reached, edge = text + cell, reached + _width(cell), edge + width
    return text


def _picture(width: float, height: float, content: str) -> str:
    box = f'viewBox="0 0 {width:.2f} {height:.2f}" preserveAspectRatio="none"'
    return svg_url(f'<svg xmlns="http://www.w3.org/2000/svg" {box}>{content}</svg>')


def _brackets(width: float, height: float) -> str:
    path = f"M.3 .03H.04V{height - 0.03:.2f}H.3M{width - 0.3:.2f} .03h.26V{height - 0.03:.2f}h-.26"
    return _picture(width, height, f'<path d="{path}" fill="none" stroke="#000" stroke-width=".055"/>')


@lru_cache(maxsize=256)
def _rules(rows: int, columns: int, cell: float, shaded: Sequence[tuple[int, int]]) -> str:
    width, height = columns * cell, rows * _PIXEL
    shade = "".join(f"M{x * cell:.2f} {y * _PIXEL:.2f}h{cell:.2f}v{_PIXEL}h-{cell:.2f}z" for y, x in shaded)
    rules = "".join(f"M{x * cell:.2f} 0V{height:.2f}" for x in range(1, columns))
    rules += "".join(f"M0 {y * _PIXEL:.2f}H{width:.2f}" for y in range(1, rows))
    rules += f"M.03 .03H{width - 0.03:.2f}V{height - 0.03:.2f}H.03z"
    fill = f'<path d="{shade}" fill="#d4d4d4"/>' * bool(shade)
    return _picture(width, height, f'{fill}<path d="{rules}" fill="none" stroke="#000" stroke-width=".045"/>')
