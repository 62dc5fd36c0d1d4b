"""The pictures that quizgen draws for WeasyPrint, in whole or in part."""

from base64 import b64decode
from collections.abc import Mapping
from html import escape
from typing import Any
from xml.etree.ElementTree import Element, ParseError, fromstring

from msgspec import json

from quizgen.export.pages.content import SVG_TYPE, Entry, data_url
from quizgen.export.pages.engine import weasyprint
from quizgen.export.pages.grids import GRID_TYPE, Grid, GridPicture
from quizgen.export.pages.lines import NotPlain, TextLine, text_line
from quizgen.export.pages.listings import ENTRY_TYPE, EntryPicture
from quizgen.questions.drawing import FONT

_GRID, _ENTRY, _SVG = (data_url(media_type, b"") for media_type in (GRID_TYPE, ENTRY_TYPE, SVG_TYPE))
_ANCHORS = {"start": 0, "middle": 0.5, "end": 1}


class Pictures(dict[str, Any]):
    """WeasyPrint's store of pictures by their URL. It loads a picture itself only if that is not in the store."""

    def __init__(self, *, tag_cells: bool) -> None:
        self._tag_cells = tag_cells

    def __contains__(self, url: object) -> bool:
        if not super().__contains__(url) and str(url).startswith(_SVG) and (figure := _canvas(str(url))):
            self[str(url)] = figure
        return super().__contains__(url) or str(url).startswith((_GRID, _ENTRY))

    def __missing__(self, url: str) -> GridPicture | EntryPicture:
        """A new one each time, so that two grids with the same cells have their own tags."""
        content = b64decode(url.partition(",")[2])
        if url.startswith(_ENTRY):
            return EntryPicture(json.decode(content, type=Entry))
        return GridPicture(json.decode(content, type=Grid), tagged=self._tag_cells)


class _CanvasPicture:
    """WeasyPrint draws the shapes. The labels go on top, and are shaped once for all figures."""

    def __init__(self, shapes: Element, labels: list[tuple[TextLine, Mapping[str, str]]]) -> None:
        self._shapes, self._labels = weasyprint().images.SVGImage(shapes, None, None, None), labels
        self._width = float(shapes.attrib["viewBox"].split()[2])
        self.get_intrinsic_size = self._shapes.get_intrinsic_size

    def draw(self, stream: Any, width: float, height: float, style: Mapping[str, Any]) -> None:
        with stream.stacked():
            self._shapes.draw(stream, width, height, style)
        stream.transform(a=width / self._width, d=width / self._width)
        stream.set_color_rgb(0, 0, 0)
        for line, place in self._labels:
            size = float(place["font-size"])
            left = float(place["x"]) - _ANCHORS[place["text-anchor"]] * line.width * size
            line.paint(stream, left, float(place["y"]), size)


def _canvas(url: str) -> _CanvasPicture | None:
    """None unless the picture is as `Canvas` writes them."""
    try:
        svg = fromstring(b64decode(url.removeprefix(_SVG)))
        if svg.get("font-family") != FONT or not all(map(_is_from_canvas, svg)):
            return None
        texts = svg.findall("{*}text")
        lines = [text_line(escape(text.text or ""), "italic" if text.get("font-style") else "sans") for text in texts]
    except (ParseError, ValueError, NotPlain):
        return None
    svg[:] = [element for element in svg if element not in texts]
    return _CanvasPicture(svg, [(line, text.attrib) for line, text in zip(lines, texts)])


def _is_from_canvas(element: Element) -> bool:
    name = element.tag.partition("}")[2]
    is_label = name == "text" and element.attrib.keys() - {"font-style"} == {"x", "y", "text-anchor", "font-size"}
    return len(element) == 0 and (is_label or name in ("path", "circle"))
