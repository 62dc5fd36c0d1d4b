"""One page layout for all versions: the same number of pages, and each answer box in the same place.

The longest variants of every slot are measured once. Each paper then gives the slot that height, and what a shorter
variant leaves over is room for working.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from dataclasses import replace as changed
from functools import partial
from typing import Any

from msgspec import json
from msgspec.structs import replace

from quizgen.export.pages.content import SCREEN
from quizgen.export.pages.paper import LINE, Frame, backdrop_page, boxes_of, front, paper_page, questions, room
from quizgen.export.pages.print_medium import LARGE_PRINT, PRINT
from quizgen.export.pages.sheet import Sheet
from quizgen.export.pages.typesetting import Printed, lay_out, print_sheet, write
from quizgen.export.printer import Printer
from quizgen.questions.posed import ChoicePart, SequencePart, asked
from quizgen.quizzes.quiz import Item, Paper, Quiz

EM = 14.0
"""The text size in pixels."""
_SAMPLES = 2
_FEWEST_TO_SHARE = 6
_PAGES = {"a4": (210, 297), "letter": (215.9, 279.4)}
_MARGINS = 38
"""Above and below the text, in mm, as page.css has them."""

_backdrops: dict[str, bytes] = {}
"""The last one that this process laid out, by its HTML."""


@dataclass(frozen=True)
class Layout:
    """Heights in pixels: of each slot's text and working, of all the rest of it, and of its boxes alone.

    `shared` names the slots whose boxes are the same on every version, and so go on the backdrop.
    """

    work: Mapping[str, float]
    boxes: Mapping[str, float]
    shared: Collection[str]
    rest: Mapping[str, float]
    headings: Mapping[int, float]
    front: float
    pages: int = 0

    def breaks(self, quiz: Quiz, paper: Paper) -> list[str]:
        """The slots that start a page."""
        page = (_PAGES[quiz.form.paper][1] - _MARGINS) * 96 / 25.4 - 0.1
        sections = {slot.id: slot.section for slot in quiz.slots}
        breaks, section, filled = [], None, page if quiz.form.cover else self.front
        for item in paper.items:
            height = self.work[item.slot] + self.rest[item.slot]
            if sections[item.slot] != section:
                section = sections[item.slot]
                height += self.headings.get(section, 0)
            if filled + height > page:
                breaks.append(item.slot)
                filled = 0
            filled += height
        return breaks

    def frame(self, quiz: Quiz, paper: Paper) -> Frame:
        breaks = self.breaks(quiz, paper)
        backdrop = {slot: self.boxes[slot] for slot in self.shared}
        return Frame(self.work, breaks, max(0, self.pages - len(breaks) - 1), backdrop=backdrop)


def measure_layout(quiz: Quiz, printer: Printer) -> Layout:
    """Only the versions that the quiz was made with count, so adding a student moves nothing."""
    founders = [paper for paper in quiz.papers if paper.version <= quiz.founders] or list(quiz.papers)
    by_slot: dict[str, list[Item]] = {slot.id: [] for slot in quiz.slots}
    for paper in founders:
        for item in paper.items:
            by_slot[item.slot].append(item)
    longest = [sorted(items, key=_length, reverse=True) for items in by_slot.values()]
    rulers = [
        replace(founders[0], items=tuple(items[rank] for items in longest))
        for rank in range(min(_SAMPLES, len(founders)))
    ]
    measured = list(printer.run(partial(_measure, replace(quiz, papers=()), ruler) for ruler in rulers))
    # A spare line, for a variant that wraps differently from the measured ones.
    spare = LINE * EM * (len(founders) > _SAMPLES)
    work, rest, headings = {}, {}, {}
    for index, slot in enumerate(quiz.slots):
        inside = [heights[f"text-{slot.id}"] + heights[f"room-{slot.id}"] for heights in measured]
        work[slot.id] = max(inside) + spare * (room(longest[index][0]) < LINE and not slot.fixed)
        opens = index == 0 or quiz.slots[index - 1].section != slot.section
        heading = headings[slot.section] = measured[0].get(f"section-{slot.section}", 0)
        rest[slot.id] = max(heights[f"q-{slot.id}"] - used for heights, used in zip(measured, inside)) - heading * opens
    boxes = {slot: measured[0][f"boxes-{slot}"] for slot in by_slot}
    worth_sharing = len(founders) >= _FEWEST_TO_SHARE and not any(section.shuffle for section in quiz.form.sections)
    shared = [
        slot for slot in by_slot if worth_sharing and len({boxes_of(quiz, item, SCREEN) for item in by_slot[slot]}) == 1
    ]
    layout = Layout(work, boxes, shared, rest, headings, measured[0]["front"])
    return changed(layout, pages=1 + max(len(layout.breaks(quiz, paper)) for paper in founders))


def _length(item: Item) -> int:
    """A stand-in for height: characters, with each option counted in whole lines."""
    question = item.variant.question
    length = len(json.encode(question.body))
    for part in question.parts:
        options = (
            part.options
            if isinstance(part, ChoicePart)
            else part.stems + part.items
            if isinstance(part, SequencePart)
            else ()
        )
        length += len(asked(part)) + sum(len(option) + 90 * (len(option) // 90) for option in options)
    return length


def _measure(quiz: Quiz, paper: Paper) -> dict[str, float]:
    body = front(quiz, paper, PRINT) + "".join(questions(quiz, paper, PRINT, None))
    endless = f"@page {{ size: {_PAGES[quiz.form.paper][0]}mm 1000000mm }}"
    return _heights(lay_out(Sheet(quiz.form, "", body, style=endless)))


def _heights(document: Any) -> dict[str, float]:
    """By `data-box` name. WeasyPrint has no public way to a box's size, so this walks the tree that it keeps for each page."""
    heights: dict[str, float] = {}
    level = [box for page in document.pages for box in page._page_box.children]
    for _ in range(5):  # html, body, a question, its working, its text
        for box in level:
            if box.element is not None and "data-box" in box.element.attrib:
                heights.setdefault(box.element.get("data-box"), box.margin_height())  # its anonymous boxes come later
        level = [child for box in level for child in getattr(box, "children", ())]
    return heights


def print_paper(quiz: Quiz, paper: Paper, layout: Layout | None) -> Printed:
    if paper.student and paper.student.large_print:
        return print_sheet(paper_page(quiz, paper, LARGE_PRINT))
    if layout is None:
        return print_sheet(paper_page(quiz, paper, PRINT))
    frame = layout.frame(quiz, paper)
    smaller = iter((0.95, 0.9, 0.85, None))
    while True:
        sheet = paper_page(quiz, paper, PRINT, frame)
        document = lay_out(sheet)
        heights = _heights(document)
        held = (slot for slot in frame.heights if frame.scales.get(slot, 1))
        too_tall = [slot for slot in held if heights[f"text-{slot}"] > frame.heights[slot] + 0.01]
        if not too_tall:
            break
        scale = next(smaller, None)
        scales = {**frame.scales, **dict.fromkeys(too_tall, scale)}
        frame = changed(frame, scales=scales, backdrop=frame.backdrop if scale else {})
    printed = write(document, sheet, misfit=None in frame.scales.values() or len(frame.breaks) >= layout.pages)
    if not frame.backdrop:
        return printed

    from quizgen.export.pages.backdrop import backed

    backdrop = backdrop_page(quiz, paper, PRINT, frame, layout.boxes)
    key = backdrop.html()
    if key not in _backdrops:
        _backdrops.clear()
        _backdrops[key] = print_sheet(backdrop).content
    return changed(printed, content=backed(printed.content, _backdrops[key]))
