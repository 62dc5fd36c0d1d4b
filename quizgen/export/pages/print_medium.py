"""Mathematics for WeasyPrint, which has no MathML.

Text is many times faster to lay out than a picture, so only the stacked pieces of a formula become pictures.
"""

import unicodedata
from collections.abc import Sequence
from copy import deepcopy
from functools import cache, lru_cache
from html import escape
from xml.etree.ElementTree import Element, fromstring, tostring

from quizgen.export.maths import GROUPS, NO_BREAK, THIN, Line, is_flat, parse, top_level
from quizgen.export.pages.content import Medium, minus, svg_url
from quizgen.questions.blocks import Matrix

_EM = 20
_SHORT_FORMULA = 9
_ROW = 1.35
_PIXEL_ROW = 1.6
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
        tucked = " class=tucked" * (len(below) == 1)
        return base + f"<sub>{below}</sub>" * bool(below) + f"<sup{tucked}>{above}</sup>" * bool(above)

    def stacked(self, node: Element) -> str:
        return _picture(tostring(node, encoding="unicode"))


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


def _width(cells: Sequence[str]) -> float:
    """In em. The maths font's digits are all half an em wide."""
    return max(sum({".": 0.25, "-": 0.72}.get(character, 0.5) for character in cell) for cell in cells)


class _Print(Medium):
    def maths(self, latex: str, display: bool = False) -> str:
        return f"<span class=display>{_typeset(latex)}</span>" if display else _typeset(latex)

    def cells(self, matrix: Matrix) -> str:
        """A block of text per column over one picture of the rules or brackets: a table is twice as slow."""
        columns = list(zip(*matrix.rows))
        widths = [_width(column) + 0.9 for column in columns]
        if matrix.pixels:
            widths = [max(_PIXEL_ROW, max(widths) - 0.3)] * len(columns)
        width, height = sum(widths), len(matrix.rows) * (_PIXEL_ROW if matrix.pixels else _ROW)
        background = (
            _rules(len(matrix.rows), len(columns), widths[0], matrix.shaded)
            if matrix.pixels
            else _brackets(width, height)
        )
        texts = "".join(
            f"<span style='width:{each:.2f}em'>{escape(minus(chr(10).join(cell or NO_BREAK for cell in column)))}</span>"
            for each, column in zip(widths, columns)
        )
        return f"<span class={'ruled' if matrix.pixels else 'bracketed'} style='background-image:url({background})'>{texts}</span>"


def _drawn(width: float, height: float, content: str) -> str:
    box = f'viewBox="0 0 {width:.2f} {height:.2f}" preserveAspectRatio="none"'
    return svg_url(f'<svg xmlns="http://www.w3.org/2000/svg" {box}>{content}</svg>')


def _brackets(width: float, height: float) -> str:
    path = f"M.3 .03H.04V{height - 0.03:.2f}H.3M{width - 0.3:.2f} .03h.26V{height - 0.03:.2f}h-.26"
    return _drawn(width, height, f'<path d="{path}" fill="none" stroke="#000" stroke-width=".055"/>')


def _rules(rows: int, columns: int, cell: float, shaded: Sequence[tuple[int, int]]) -> str:
    width, height = columns * cell, rows * _PIXEL_ROW
    shade = "".join(f"M{x * cell:.2f} {y * _PIXEL_ROW:.2f}h{cell:.2f}v{_PIXEL_ROW}h-{cell:.2f}z" for y, x in shaded)
    rules = "".join(f"M{x * cell:.2f} 0V{height:.2f}" for x in range(1, columns))
    rules += "".join(f"M0 {y * _PIXEL_ROW:.2f}H{width:.2f}" for y in range(1, rows))
    rules += f"M.03 .03H{width - 0.03:.2f}V{height - 0.03:.2f}H.03z"
    fill = f'<path d="{shade}" fill="#d4d4d4"/>' * bool(shade)
    return _drawn(width, height, f'{fill}<path d="{rules}" fill="none" stroke="#000" stroke-width=".045"/>')


PRINT = _Print()
