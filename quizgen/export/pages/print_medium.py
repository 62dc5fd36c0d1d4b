"""Mathematics for WeasyPrint, which has no MathML.

Text is many times faster to lay out than a picture, so only roots, accents and tall brackets become pictures.
"""

import unicodedata
from collections.abc import Sequence
from copy import deepcopy
from functools import cache, lru_cache
from html import escape
from xml.etree.ElementTree import Element, fromstring, tostring

from quizgen.export.maths import GROUPS, NO_BREAK, THIN, Line, is_flat, parse, top_level
from quizgen.export.pages.content import Entry, Medium, minus, svg_url, wordy_columns
from quizgen.export.pages.grids import Grid, grid_html
from quizgen.export.pages.lines import NotPlain, text_line
from quizgen.export.pages.listings import entry_html
from quizgen.questions.blocks import Figure, Matrix, Table

_EM = 20
_SHORT_FORMULA = 16
_OVER = {"^": "\u0302", "~": "\u0303"}


@cache
def _italic(letter: str) -> str:
    """The letter's mathematical italic, where Unicode has one. Capital Greek stays upright, as in TeX."""
    name = unicodedata.name(letter, "")
    if letter == "h" or not name.startswith(("LATIN", "GREEK SMALL", "GREEK LUNATE", "GREEK PHI")):
        return "ℎ" if letter == "h" else letter
    try:
        return unicodedata.lookup(
            "MATHEMATICAL ITALIC " + name.split(" ", 1)[1].replace("LETTER ", "").replace("LUNATE ", "")
        )
    except KeyError:
        return letter


class _Typeset(Line):
    space, thin = NO_BREAK, THIN

    def __init__(self, breakable: bool) -> None:
        self.gap = " " if breakable else NO_BREAK

    def node(self, node: Element, tight: bool = False) -> str:
        fenced = node.tag in GROUPS and any(
            child.tag == "mo" and child.get("stretchy") != "false" and child.text in "([{|‖⌊⌈"
            for child in node
            if child.text
        )
        if not is_flat(node) and (fenced or node.tag not in GROUPS):
            return self.stacked(node)
        return super().node(node, tight)

    def token(self, node: Element) -> str:
        text = node.text or ""
        slanted = node.tag == "mi" and len(text) == 1 and node.get("mathvariant") != "normal"
        return _italic(text) if slanted and text.isalpha() else escape(text)

    def scripted(self, base: str, below: str, above: str) -> str:
        if above in ("′", "″"):
            base, above = base + above, ""
        if base in ("∑", "∏") and below and above:
            return f"{base}<span class=limits>{above}<br>{below}</span>"
        tucked = " class=tucked" * (len(below) == 1)
        return base + f"<sub>{below}</sub>" * bool(below) + f"<sup{tucked}>{above}</sup>" * bool(above)

    def stacked(self, node: Element) -> str:
        if _is_plain_fraction(node):
            return f"<span class=fraction><span>{self.node(node[0])}</span><span>{self.node(node[1])}</span></span>"
        if len(node) == 3 and (node[0].text, node[2].text) == ("⌊", "⌋") and _is_plain_fraction(node[1]):
            return f"<span class='floor left'></span>{self.stacked(node[1])}<span class='floor right'></span>"
        return _picture(tostring(node, encoding="unicode"))


def _is_plain_fraction(node: Element) -> bool:
    return node.tag == "mfrac" and all(map(is_flat, node)) and "linethickness" not in node.attrib


@lru_cache(maxsize=2048)
def _picture(source: str) -> str:
    import ziamath

    ziamath.config.svg2 = False  # outlines in place are quicker to draw than symbols and references
    ziamath.config.precision = 2
    node = fromstring(source)
    math = Element("math", display="block")
    math.append(deepcopy(node))
    for each in math.iter():
        if each.tag == "mover" and each[1].text in _OVER:
            each[1].text = _OVER[each[1].text]
        if each.tag == "mn":
            each.text = (each.text or "").replace(THIN, "\u2009")
    svg = ziamath.Math(math, size=_EM, margin=0.5).svgxml()
    _, top, width, height = (float(value) / _EM for value in svg.attrib["viewBox"].split())
    style = f"width:{width:.3f}em;height:{height:.3f}em;vertical-align:{-top - height:.3f}em"
    return f'<img class=stacked src="{svg_url(tostring(svg, encoding="unicode"))}" alt="{escape(Line().node(node))}" style="{style}">'


@lru_cache(maxsize=4096)
def _typeset(latex: str) -> str:
    nodes = list(top_level(parse(latex)))
    line = _Typeset(breakable=len(nodes) > _SHORT_FORMULA)
    if len(nodes) > 1 and any(node.tag == "mtable" for node in nodes):
        return line.stacked(parse(latex)[0])  # its brackets must grow with it
    return line.row(nodes)


class _Print(Medium):
    def maths(self, latex: str, display: bool = False) -> str:
        return f"<span class=display>{_typeset(latex)}</span>" if display else _typeset(latex)

    def cells(self, matrix: Matrix) -> str:
        return grid_html(_matrix_grid(matrix), self.width) or super().cells(matrix)


def _matrix_grid(matrix: Matrix, caption: str = "", name: str = "") -> Grid:
    cells = [[escape(minus(cell)) for cell in row] for row in matrix.rows]
    return Grid("pixels" if matrix.pixels else "matrix", cells, caption, name, shaded=matrix.shaded)


class _UsualPrint(_Print):
    def entry(self, entry: Entry) -> str:
        return entry_html(entry) or super().entry(entry)

    def member(self, block: str | Matrix | Table | Figure) -> str:
        if isinstance(block, Matrix):
            grid = _matrix_grid(block, self.inline(block.caption), self.name(block))
        elif isinstance(block, Table):
            cells, caption = self.table_cells(block), self.inline(block.caption)
            grid = Grid("table", cells, caption, flush_left=wordy_columns(block), headed=bool(block.header))
        else:
            return super().member(block)
        return grid_html(grid, self.width) or super().member(block)


class _LargePrint(_Print):
    def table(self, rows: Sequence[Sequence[str]], flush_left: Sequence[bool], *, headed: bool) -> str:
        """Real tables, which wrap. One that is too wide even so is cut into pieces, each with the first column."""
        return " ".join(
            Medium.table(self, [[row[i] for i in piece] for row in rows], [flush_left[i] for i in piece], headed=headed)
            for piece in _columns_within(self.width, rows)
        )


def _columns_within(room: float, cells: Sequence[Sequence[str]]) -> list[list[int]]:
    """The columns of each piece of a table that has `room` em across, with every cell wrapped at its spaces."""
    first, *others = (1.3 + max(_width(word) for cell in column for word in cell.split(" ")) for column in zip(*cells))
    pieces, filled = [[0]], first
    for index, width in enumerate(others, 1):
        if filled + width > room and len(pieces[-1]) > 1:
            pieces, filled = [*pieces, [0]], first
        pieces[-1].append(index)
        filled += width
    return pieces


def _width(html: str) -> float:
    try:
        return text_line(html).width
    except NotPlain:
        return 3


PRINT, LARGE_PRINT = _UsualPrint(), _LargePrint(large=True, width=21)
