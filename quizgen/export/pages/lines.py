"""A line of plain text with sub- and superscripts, for a picture to paint without WeasyPrint's layout. Lengths are in em."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache
from html import unescape
from typing import Any

from quizgen.export.pages.engine import font_configuration, weasyprint
from quizgen.export.pages.fonts import SERIF
from quizgen.export.pages.recording import Recording, recorded, recorder

_SHAPED_AT = 14
# As page.css has them.
_SCRIPT, _TUCKED = 0.72, 0.42
_SHIFTS = {"sub": 0.28, "sup": -0.52, "sup class=tucked": -0.52}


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
def text_line(html: str, font: str = SERIF, *, italic: bool = False) -> TextLine | None:
    """None where the HTML holds anything else."""
    runs, width, levels = [], 0.0, [(1.0, 0.0)]
    for tag, text in re.findall(r"<([^>]+)>|([^<]+)", html):
        size, down = levels[-1]
        if tag in _SHIFTS:
            levels.append((size * _SCRIPT, down + size * _SCRIPT * _SHIFTS[tag]))
            width -= size * _SCRIPT * _TUCKED * tag.endswith("tucked")
        elif tag in ("/sub", "/sup") and len(levels) > 1:
            levels.pop()
        elif not tag and (run := _run(unescape(text), font, italic)):
            runs.append((run, size, width, down))
            width += size * run.width
        else:
            return None
    return TextLine(runs, width)


def baseline(line_height: float, font: str = SERIF) -> float:
    """How far below the top of a line its baseline is."""
    run = _run("0", font, False)
    assert run
    return line_height / 2 + run.below_middle


@lru_cache(maxsize=4096)
def _run(text: str, font: str, italic: bool) -> _Run | None:
    """None for text with a line break, or with an emoji, which is a picture."""
    style = _style(font, italic)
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
    return None if more or emojis else _Run(recorded(stream), width * em, (down - height / 2) * em)


@cache
def _style(font: str, italic: bool) -> Any:
    style = weasyprint().css.InitialStyle(font_configuration())
    style |= {"font_family": [font, SERIF], "font_size": _SHAPED_AT, "font_style": "italic" if italic else "normal"}
    style |= {"white_space": "pre", "lang": "en"}
    return style
