"""A paper's entry in a class's lists, as one picture whose words are real text. Lengths are in em.

A class of 300 has thousands of these, and WeasyPrint takes nearly twice as long over each as a paragraph.
"""

from collections.abc import Mapping
from typing import Any

from msgspec import json

from quizgen.export.pages.content import Entry, data_url
from quizgen.export.pages.lines import NotPlain, TextLine, baseline, text_line

ENTRY_TYPE = "application/x-quizgen-entry"
_LINE, _GAP = 1.3, 0.7


def entry_html(entry: Entry) -> str | None:
    """None for one that WeasyPrint must lay out, because a phrase is not plain or is longer than a line."""
    try:
        EntryPicture(entry)
    except NotPlain:
        return None
    return f'<img class=entry src="{data_url(ENTRY_TYPE, json.encode(entry))}" alt="">'


class EntryPicture:
    """The phrases fill lines, and none is broken."""

    def __init__(self, entry: Entry) -> None:
        head = text_line(entry.head, "sans" if entry.indent else "bold")
        self._placed: list[tuple[TextLine, float, int]] = [(head, 0, 0)]
        x, row = (max(entry.indent, head.width + _GAP), 0) if entry.indent else (0, 1)
        for bold, plain in entry.phrases:
            first, second = text_line(bold, "bold"), text_line(plain, "sans")
            width = first.width + second.width
            if max(entry.indent + width, head.width) > entry.width:
                raise NotPlain
            if x + width > entry.width:
                x, row = entry.indent, row + 1
            self._placed += [(first, x, row), (second, x + first.width, row)]
            x += width + _GAP
        self._width, self._height = entry.width, (row + 1) * _LINE

    def get_intrinsic_size(self, resolution: float, font_size: float) -> tuple[float, float, float]:
        return self._width * font_size, self._height * font_size, self._width / self._height

    def draw(self, stream: Any, width: float, height: float, style: Mapping[str, Any]) -> None:
        stream.transform(a=width / self._width, d=height / self._height)
        stream.set_color(style["color"])
        down = baseline(_LINE, "sans")
        for line, x, row in self._placed:
            line.paint(stream, x, row * _LINE + down)
