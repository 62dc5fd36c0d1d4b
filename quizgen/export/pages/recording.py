"""What WeasyPrint draws, kept so that it can be painted again in any PDF.

WeasyPrint has no public way to do this, so pyproject.toml holds it to one major version. Its PDFs keep each font's own
glyph numbers, which is why the operators of one are valid in the next.
"""

from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass
from typing import Any

from pydyf import Stream

_fonts: dict[int, Any] = {}
"""Every font met so far, by WeasyPrint's key. Reading one takes longer than drawing a paragraph."""


@dataclass(frozen=True)
class Recording:
    """PDF operators, and the fonts with the glyphs that they use."""

    operators: bytes
    fonts: Mapping[int, Any]

    def paint(self, stream: Any) -> None:
        stream.stream.append(self.operators)
        for key, font in self.fonts.items():
            if key not in stream._fonts:
                stream._fonts[key] = _unused(font)
            used = stream._fonts[key]
            used.widths |= font.widths
            used.to_unicode |= font.to_unicode
            used.missing |= font.missing


def recorder(page: Any, marks: dict[Any, Any] | None) -> Any:
    """A stream to draw on in place of a `page`'s. It notes in `marks` what it numbers for the tags."""
    stream = page.clone(fonts={key: _unused(font) for key, font in _fonts.items()}, tags=marks)
    stream._ctm_stack = [page.ctm]
    return stream


def recorded(stream: Any) -> Recording:
    # A colour font draws through a pointer that only lasts as long as Pango keeps that font.
    _fonts.update({key: font for key, font in stream._fonts.items() if not (font.png or font.colr)})
    # Sorted, so that a PDF's bytes do not depend on the order in which this process met the fonts.
    return Recording(content_of(stream), {key: font for key, font in sorted(stream._fonts.items()) if font.to_unicode})


def content_of(stream: Stream) -> bytes:
    """A stream's bytes before compression."""
    return bytes(Stream(stream.stream).data.removesuffix(b"\nendstream").partition(b"stream\n")[2])


def _unused(font: Any) -> Any:
    fresh = copy(font)
    fresh.widths, fresh.to_unicode, fresh.missing = {}, {}, {}
    return fresh
