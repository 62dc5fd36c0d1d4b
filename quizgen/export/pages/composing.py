"""A PDF from pieces that have each been given a place."""

from collections.abc import Sequence
from copy import copy
from functools import lru_cache, partial
from typing import Any

from quizgen.export.pages.pieces import Drawing, Galley, Piece, margins
from quizgen.export.pages.sheet import Sheet
from quizgen.export.pages.tagging import Tag, add_tags
from quizgen.export.pages.typesetting import Printed, lay_out, sized_html, write

Place = tuple[Piece, float]
"""A piece, and how far below the top of the page's text it starts."""

_PAGE_NUMBER = "@bottom-right"


def composed(sheet: Sheet, galley: Galley, pages: Sequence[Sequence[Place]]) -> Printed:
    in_margins: list[Drawing] = []
    tags: list[list[tuple[list[Tag | int], int]]] = []

    def paint(places: Sequence[Place], number: Piece, stream: Any, scale: float) -> None:
        stream.transform(a=scale, d=scale)
        for opaque in (1, 1.0):  # WeasyPrint has a name for each, which kept drawings use
            stream.set_alpha(opaque, stroke=True, fill=True)
        if not tags:
            in_margins.extend(piece.drawing(stream) for piece in galley.margins if piece.margin != _PAGE_NUMBER)
        tags.append([])
        marks = 0
        for piece, down in places:
            with stream.stacked():
                stream.transform(f=down)
                drawing = piece.drawing(stream)
                drawing.paint(stream, marks)
            tags[-1].append((drawing.tags, marks))
            marks += drawing.marks
        for drawing in (*in_margins, number.drawing(stream)):
            drawing.paint(stream, 0)

    empty = Sheet(sheet.form, "", "<div class=new-page></div>" * len(pages))
    painted = []
    for places, (page, number) in zip(pages, _empty_pages(sized_html(empty)), strict=True):
        painted.append(copy(page))
        painted[-1].paint = partial(paint, places, number)
    return write(galley.document.copy(painted), finish=partial(add_tags, pages=tags))


@lru_cache(maxsize=4)
def _empty_pages(html: str) -> list[tuple[Any, Piece]]:
    """Each with its page number."""
    pages = lay_out(html).pages
    return [(page, piece) for page in pages for piece in margins(page) if piece.margin == _PAGE_NUMBER]
