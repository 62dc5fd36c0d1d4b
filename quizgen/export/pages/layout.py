"""One page layout for all versions: the same number of pages, and each answer box in the same place.

The longest variants of every slot are measured once. Each paper then gives the slot that height, and what a shorter
variant leaves over is room for working.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from dataclasses import replace as changed
from functools import partial

from msgspec import json
from msgspec.structs import replace

from quizgen.export.pages.composing import Place, composed
from quizgen.export.pages.paper import LINE, Passage, extra_page, outline_sheet, paper_page, paper_sheet, passages, room
from quizgen.export.pages.pieces import Galley
from quizgen.export.pages.print_medium import LARGE_PRINT, PRINT
from quizgen.export.pages.sheet import Sheet, text_size
from quizgen.export.pages.typesetting import Printed, print_sheet
from quizgen.export.printer import Printer
from quizgen.questions.posed import ChoicePart, SequencePart, asked
from quizgen.quizzes.quiz import Item, Paper, Quiz

_EM = 14.0
"""The text size in pixels."""
_SAMPLES = 2
_SMALLER = (0.95, 0.9, 0.85)
"""Text that is longer than its slot allows is tried at these sizes."""


@dataclass(frozen=True)
class Layout:
    """Heights in pixels: of each slot's text and working, of all the rest of it, of the headings and of the front.

    `pages` is how many the front and the questions take, in the order that needs most.
    """

    work: Mapping[str, float]
    rest: Mapping[str, float]
    headings: Mapping[int, float]
    front: float
    pages: int = 0

    def breaks(self, quiz: Quiz, paper: Paper) -> list[str]:
        """The slots that start a page."""
        page = text_size(quiz.form)[1]
        sections = {slot.id: slot.section for slot in quiz.slots}
        breaks, section, filled = [], None, page if quiz.form.cover else self.front
        for item in paper.items:
            height = self.work[item.slot] + self.rest[item.slot]
            if sections[item.slot] != section:
                section = sections[item.slot]
                height += self.headings[section]
            if filled + height > page:
                breaks.append(item.slot)
                filled = 0
            filled += height
        return breaks


class _Measured:
    """A paper's passages, laid out but not yet placed."""

    def __init__(self, sheet: Sheet, passages: Sequence[Passage]) -> None:
        self.sheet, self.passages = sheet, passages
        self.questions = [each for each in passages if each.slot]
        blocks = (each.apart(block) for each in passages for block in (*each.blocks, each.end))
        self.galley = Galley(sheet, blocks)

    def height(self, passage: Passage, blocks: Iterable[str]) -> float:
        return sum(self.galley.pieces[passage.apart(block)].height for block in blocks)

    def own_layout(self, quiz: Quiz) -> Layout:
        """What this paper alone needs."""
        front, height, sections = self.passages[0], self.height, {slot.id: slot.section for slot in quiz.slots}
        return Layout(
            work={each.slot: height(each, each.text) + each.room * _EM for each in self.questions},
            rest={each.slot: height(each, (*each.label, *each.boxes, each.end)) for each in self.questions},
            headings={sections[each.slot]: height(each, each.heading) for each in reversed(self.questions)},
            front=height(front, (*front.blocks, front.end)),
        )

    def too_long(self, layout: Layout) -> set[str]:
        return {each.slot for each in self.questions if self.height(each, each.text) > layout.work[each.slot] + 0.01}

    def needs_splitting(self) -> bool:
        """Whether a question's text or any one block is taller than a page."""
        texts = (self.height(each, (*each.heading, *each.label, *each.text)) for each in self.questions)
        return max(*texts, *(piece.height for piece in self.galley.pieces.values())) > text_size(self.sheet.form)[1]

    def printed(self, layout: Layout, breaks: Collection[str]) -> Printed:
        pages: list[list[Place]] = []
        filled, bottom = 0.0, text_size(self.sheet.form)[1] + 0.01
        for passage in self.passages:
            if not passage.slot or passage.slot in breaks:
                pages.append([])
                filled = 0
            for blocks, gap in self._stretches(passage, layout):
                for piece in (self.galley.pieces[passage.apart(block)] for block in blocks):
                    if filled + piece.height > bottom:
                        pages.append([])
                        filled = 0
                    pages[-1].append((piece, filled))
                    filled += piece.height
                filled += gap
        return composed(self.sheet, self.galley, pages)

    def _stretches(self, passage: Passage, layout: Layout) -> list[tuple[Sequence[str], float]]:
        """Its blocks, and the gaps after them that bring it to its slot's height."""
        if not passage.slot:
            return [(passage.blocks, self.height(passage, [passage.end]))]
        working = layout.work[passage.slot] - self.height(passage, passage.text)
        below = layout.rest[passage.slot] - self.height(passage, (*passage.label, *passage.boxes))
        return [((*passage.heading, *passage.label, *passage.text), working), (passage.boxes, below)]


def measure_layout(quiz: Quiz, printer: Printer) -> Layout:
    """Only the versions that the quiz was made with count, so adding a student moves nothing."""
    founders = [paper for paper in quiz.papers if paper.version <= quiz.founders] or list(quiz.papers)
    by_slot: dict[str, list[Item]] = {slot.id: [] for slot in quiz.slots}
    for paper in founders:
        for item in paper.items:
            by_slot[item.slot].append(item)
    longest = {slot: sorted(items, key=_length, reverse=True) for slot, items in by_slot.items()}
    rulers = [
        Paper("", 0, tuple(items[rank] for items in longest.values())) for rank in range(min(_SAMPLES, len(founders)))
    ]
    measured = list(printer.run(partial(_measure, replace(quiz, papers=()), ruler) for ruler in rulers))
    # A spare line, for a variant that wraps differently from the measured ones.
    spare = LINE * _EM * (len(founders) > _SAMPLES)
    work = {
        slot.id: max(each.work[slot.id] for each in measured)
        + spare * (room(longest[slot.id][0]) < LINE and not slot.fixed)
        for slot in quiz.slots
    }
    layout = changed(measured[0], work=work, rest={slot: max(each.rest[slot] for each in measured) for slot in work})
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


def _measure(quiz: Quiz, paper: Paper) -> Layout:
    return _Measured(outline_sheet(quiz), passages(quiz, paper, PRINT)).own_layout(quiz)


def print_paper(quiz: Quiz, paper: Paper, layout: Layout | None) -> Printed:
    """Without a class's `layout`, each question takes the room that it needs."""
    if paper.student and paper.student.large_print:
        return print_sheet(paper_page(quiz, paper, LARGE_PRINT))
    sheet, whole = paper_sheet(quiz, paper), passages(quiz, paper, PRINT)
    if layout:  # an order of questions that needs fewer pages than another makes them up with pages for working
        after = 1 + len(paper.items)
        whole[after:after] = [extra_page(quiz.form)] * (layout.pages - len(layout.breaks(quiz, paper)) - 1)
    measured = _Measured(sheet, whole)
    used = layout or measured.own_layout(quiz)
    for scale in _SMALLER:
        if too_long := measured.too_long(used):
            pairs = zip(whole, measured.passages)
            measured = _Measured(sheet, [full.shrunk(scale) if full.slot in too_long else last for full, last in pairs])
    if measured.too_long(used) or measured.needs_splitting():
        return changed(print_sheet(paper_page(quiz, paper, PRINT)), misfit=bool(layout))
    breaks = used.breaks(quiz, paper)
    return changed(measured.printed(used, breaks), misfit=bool(layout) and len(breaks) >= used.pages)


def print_outline(quiz: Quiz, layout: Layout) -> Printed:
    """The pages with their numbers, marks and boxes, but no name and no question: the blank that Gradescope asks for."""
    nobodys = Paper("", 0, quiz.papers[0].items)
    blank = [changed(each, text=()) if each.slot else each for each in passages(quiz, nobodys, PRINT)]
    return _Measured(outline_sheet(quiz), blank).printed(layout, layout.breaks(quiz, nobodys))
