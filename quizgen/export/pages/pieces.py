"""Blocks of a paper, each laid out and drawn once however many papers have it."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import nullcontext
from dataclasses import dataclass, replace
from typing import Any

from quizgen.export.pages.grids import GridPicture
from quizgen.export.pages.recording import Recording, recorded, recorder
from quizgen.export.pages.sheet import Sheet, page_size
from quizgen.export.pages.tagging import Tag
from quizgen.export.pages.typesetting import lay_out, sized_html

_ENDLESS = 1e6
"""The height of a galley in pixels."""
_MOST_KEPT = 2000
# Images, gradients and shades of opacity are named in the operators, and belong to one PDF.
_NAMES_A_RESOURCE = re.compile(rb"^(?!/[aA]1(\.0)? )/\S+ (Do|sh|scn|SCN|gs)$", re.MULTILINE)
_ROLES = {name: name.upper() for name in ("p", "h1", "h2", "h3", "tr", "th", "td")}
_ROLES |= {"pre": "P", "ul": "L", "ol": "L", "li": "LI", "table": "Table", "img": "Figure"}


@dataclass(frozen=True)
class Drawing:
    """The recording has `%d` for the number of each of its `marks`, the runs of content that `tags` refer to."""

    recording: Recording
    marks: int
    tags: list[Tag | int]

    def paint(self, stream: Any, first_mark: int) -> None:
        numbered = self.recording.operators % tuple(range(first_mark, first_mark + self.marks))
        Recording(numbered, self.recording.fonts).paint(stream)


class Piece:
    """A block at the top of a page's text, or what is in the `margin` of that name. Its height is in pixels."""

    def __init__(self, box: Any, page: Any) -> None:
        bottoms = (child.position_y + child.margin_height() for child in box.children)
        self.height: float = max(bottoms, default=box.position_y) - box.position_y
        self.margin: str = getattr(box, "at_keyword", "")
        self.reusable: Drawing | None = None
        self._box, self._page = box, page

    def drawing(self, stream: Any) -> Drawing:
        """For the PDF that `stream` is a page of."""
        if self.reusable:
            return self.reusable
        from weasyprint.draw import draw_stacking_context
        from weasyprint.stacking import StackingContext

        marks: dict[Any, Any] = {}
        drawn = recorder(stream, None if self.margin else marks)
        mark = drawn.marked
        drawn.marked = lambda box, role: nullcontext() if _grid(box) else mark(box, role)  # a grid marks its cells
        draw_stacking_context(drawn, StackingContext.from_box(self._box, self._page))
        recording = recorded(drawn)
        operators = re.sub(rb"/MCID \d+", b"/MCID %d", recording.operators)
        drawing = Drawing(
            replace(recording, operators=b"/Artifact BMC\n%b\nEMC" % operators if self.margin else operators),
            len(marks),
            _tags(self._box, {box: entry["mcid"] for box, entry in marks.items()}),
        )
        if not _NAMES_A_RESOURCE.search(operators):
            self.reusable, self._box, self._page = drawing, None, None
        return drawing


def _grid(box: Any) -> GridPicture | None:
    picture = getattr(box, "replacement", None)
    return picture if isinstance(picture, GridPicture) else None


def _tags(box: Any, marks: Mapping[Any, int], around: Any = None) -> list[Tag | int]:
    """A box's content. The boxes that WeasyPrint adds by itself have the element of the one `around` them."""
    if grid := _grid(box):
        return [grid.tag(marks)]
    content: list[Tag | int] = [marks[box]] if box in marks else []
    for child in getattr(box, "children", ()):
        content += _tags(child, marks, box.element)
    role = _ROLES.get(box.element_tag) if box.element is not around else None
    if not role or not (content or role in ("TH", "TD")):
        return content
    return [Tag(role, [Tag("LBody", content)] if role == "LI" else content, box.element.get("alt", ""))]


def margins(page: Any) -> Iterator[Piece]:
    return (Piece(box, page._page_box) for box in page._page_box.children[1:])


_kept: dict[tuple[str, str, str], Piece] = {}
"""By paper size, language and HTML. The last used is last."""


class Galley:
    """One endless page with the blocks that no earlier paper had. They all lie at its top, so none depends on another."""

    def __init__(self, sheet: Sheet, blocks: Iterable[str]) -> None:
        keys = {block: (sheet.form.paper, sheet.form.language, block) for block in blocks}
        known = {block: _kept.pop(key) for block, key in keys.items() if key in _kept}
        new = [block for block in keys if block not in known]
        width, height = page_size(sheet.form)
        endless = f"@page {{ size: {width}px {_ENDLESS}px }}"
        html = sized_html(replace(sheet, body="".join(new), style=sheet.style + endless))
        self.document = lay_out(html, tag_cells=True)
        (page,) = self.document.pages
        root, *in_margins = page._page_box.children
        boxes = zip(new, root.children[0].children, strict=True)
        self.pieces = known | {block: Piece(box, page._page_box) for block, box in boxes}
        for box in in_margins:
            box.translate(dy=(height - _ENDLESS) * box.at_keyword.startswith("@bottom"))
        self.margins = list(margins(page))
        for index, (key, piece) in enumerate(reversed(list(_kept.items()))):
            if index >= _MOST_KEPT or not piece.reusable:  # which would hold on to its whole galley
                del _kept[key]
        _kept.update((key, self.pieces[block]) for block, key in keys.items())
