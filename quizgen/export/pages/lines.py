"""A line of plain text with sub- and superscripts, for a picture to paint without WeasyPrint's layout. Lengths are in em."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache
from html import unescape
from typing import Any, Literal

from quizgen.export.pages.engine import font_configuration, weasyprint
from quizgen.export.pages.fonts import SANS, SERIF
from quizgen.export.pages.recording import Recording, recorded, recorder

Face = Literal["serif", "sans", "bold", "italic"]
"""The bold and the italic are sans-serif."""

_SHAPED_AT = 14
_LEFT_TO_RIGHT = re.compile("[ -\u052f\u2000-\u200a\u202f\u2190-\u22ff]*")
# As page.css has them.
_SCRIPT, _TUCKED = 0.72, 0.42
_SHIFTS = {"sub": 0.28, "sup": -0.52, "sup class=tucked": -0.52}


class NotPlain(Exception):
    """The text has other markup, a line break, or an emoji, which is a picture."""


@dataclass(frozen=True)
class _Run:
    """Text of one size, with its baseline at the origin."""

    recording: Recording
    width: float
    below_middle: float


@dataclass(frozen=True)
class TextLine:
    """Each run has its size, and how far it starts to the right and below the baseline."""

    runs: list[tuple[_Run, float, float, float]]
    width: float

    def paint(self, stream: Any, x: float, baseline: float, size: float = 1) -> None:
        for run, scale, right, down in self.runs:
            place = f"{x + size * right:.3f} {baseline + size * down:.3f}"
            stream.stream.append(f"q {size * scale:g} 0 0 {size * scale:g} {place} cm")
            run.recording.paint(stream)
            stream.stream.append(b"Q")


@lru_cache(maxsize=4096)
def text_line(html: str, face: Face = "serif") -> TextLine:
    runs, width, levels = [], 0.0, [(1.0, 0.0)]
    for tag, text in re.findall(r"<([^>]+)>|([^<]+)", html):
        size, down = levels[-1]
        if tag in _SHIFTS:
            levels.append((size * _SCRIPT, down + size * _SCRIPT * _SHIFTS[tag]))
            width -= size * _SCRIPT * _TUCKED * tag.endswith("tucked")
        elif tag in ("/sub", "/sup") and len(levels) > 1:
            levels.pop()
        elif tag:
            raise NotPlain
        else:
            for run in (_run(word, face) for word in _words(unescape(text))):
                runs.append((run, size, width, down))
                width += size * run.width
    return TextLine(runs, width)


def _words(text: str) -> list[str]:
    """Words recur far more than lines do. Text that may run from right to left has to be shaped whole."""
    return re.split(r"(?<=\s)(?=\S)", text) if _LEFT_TO_RIGHT.fullmatch(text) else [text]


def baseline(line_height: float, face: Face = "serif") -> float:
    """How far below the top of a line its baseline is."""
    return line_height / 2 + _run("0", face).below_middle


@lru_cache(maxsize=4096)
def _run(text: str, face: Face) -> _Run:
    style = _style(face)
    from weasyprint.draw.text import draw_first_line
    from weasyprint.matrix import Matrix
    from weasyprint.pdf.stream import Stream
    from weasyprint.svg.text import TextBox
    from weasyprint.text.line_break import split_first_line

    layout, _, more, width, height, down = split_first_line(text, style, None, None, 0)
    stream, em = recorder(Stream({}, None, None, None, None, None, None), None), 1 / _SHAPED_AT
    layout.reactivate(style)
    stream.begin_text()
    emojis = draw_first_line(stream, TextBox(layout, style), "clip", "none", Matrix(a=em, d=-em))
    stream.end_text()
    if more or emojis:
        raise NotPlain
    return _Run(recorded(stream), width * em, (down - height / 2) * em)


@cache
def _style(face: Face) -> Any:
    style = weasyprint().css.InitialStyle(font_configuration())
    style["font_family"] = [SERIF] if face == "serif" else [SANS, SERIF]
    style["font_weight"] = 700 if face == "bold" else 400
    style["font_style"] = "italic" if face == "italic" else "normal"
    style |= {"font_size": _SHAPED_AT, "white_space": "pre", "lang": "en"}
    return style
