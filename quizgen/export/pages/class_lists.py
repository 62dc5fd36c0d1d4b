"""Sheets with a line per paper: the class key, the marking sheets and the sign-in list.

Each comes in pieces of bounded size, which are laid out separately, so memory does not grow with the class.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from html import escape
from typing import Any

from msgspec.structs import replace

from quizgen.export.pages.content import Entry, Medium, minus
from quizgen.export.pages.key import answer_line, key_sheet, part_letter
from quizgen.export.pages.paper import marks_text, masthead
from quizgen.export.pages.sheet import Sheet, shortened, text_size
from quizgen.questions.posed import ChoicePart, NumericPart, SequencePart, WrittenPart
from quizgen.quizzes.quiz import Item, Paper, Quiz, Slot

SheetMaker = Callable[[Medium], Sheet]
Phrases = list[tuple[str, str]]
_LINES_PER_PIECE = 600
_LONGEST_REPEATED = 1500
"""A legend of up to this many characters heads every page of its question."""
_ENTRY_SIZES = {False: 8.8, True: 8.2}
"""In points, on upright and on landscape pages. A key's text is 10 points."""


def _pieces(papers: Sequence[Paper], size: int) -> Iterator[Sequence[Paper]]:
    return (papers[start : start + size] for start in range(0, len(papers), size))


def _who(paper: Paper, longest_name: int = 48) -> str:
    student = paper.student
    return f"{shortened(student.name, longest_name)}  {student.id}" if student else f"Version {paper.version}"


def _finished(sheet: Sheet, medium: Medium) -> Sheet:
    return sheet


def _entries(quiz: Quiz, entries: Iterable[tuple[str, Phrases]], medium: Medium, *, landscape: bool = False) -> str:
    """Across a landscape page the phrases stand beside their head."""
    size = _ENTRY_SIZES[landscape]
    width, indent = text_size(quiz.form, landscape=landscape)[0] * 0.75 / size, 18 * landscape
    html = "".join(medium.entry(Entry(head, phrases, width, indent)) for head, phrases in entries)
    return f"<div class=entries style='font-size:{size / 10}em'>{html}</div>"


def _head(code: str, who: str) -> str:
    return f"{code}\u2003\u2068{escape(who)}\u2069"  # the marks keep a right-to-left name in its place


def class_key_sheets(quiz: Quiz) -> list[SheetMaker]:
    bare = replace(quiz, papers=())
    return [partial(_class_key, bare, papers, not index) for index, papers in enumerate(_pieces(quiz.papers, 100))]


def _class_key(quiz: Quiz, papers: Sequence[Paper], first: bool, medium: Medium) -> Sheet:
    seed = f"<p class=seed>Quiz {quiz.code}  ·  seed {escape(quiz.seed)}</p>"
    front = f"<div class=front>{masthead(quiz.form, 'Answers to every paper')}{seed}</div>"
    entries = _entries(quiz, ((_head(paper.code, _who(paper)), _answers(paper)) for paper in papers), medium)
    return key_sheet(quiz, "Class key", front * first + entries, f"Quiz {quiz.code}", "compact")


def _answers(paper: Paper) -> Phrases:
    return [
        (f"{label}:\u00a0", f"{answer_line(part)}\u2002")
        for number, item in enumerate(paper.items, 1)
        for label, part, _ in item.labelled(number)
    ]


def marking_sheets(quiz: Quiz) -> list[SheetMaker]:
    """Question by question. A small class's questions share pages; a large one's each start their own."""
    bare = replace(quiz, papers=())
    blocks = [
        (number, slot, [(paper.code, _who(paper, 20), *paper.find(slot.id)) for paper in papers])
        for number, slot in enumerate(quiz.slots, 1)
        for papers in _pieces(quiz.papers, _LINES_PER_PIECE)
    ]
    together = max(1, _LINES_PER_PIECE // 3 // len(quiz.papers))
    return [
        partial(_marking_sheet, bare, blocks[start : start + together]) for start in range(0, len(blocks), together)
    ]


def _marking_sheet(
    quiz: Quiz, blocks: Sequence[tuple[int, Slot, Sequence[tuple[str, str, int, Item]]]], medium: Medium
) -> Sheet:
    body = "".join(_marking_block(quiz, *block, medium) for block in blocks)
    first, last = blocks[0][0], blocks[-1][0]
    span = f"Question {first}" if first == last else f"Questions {first} to {last}"
    return key_sheet(quiz, "Marking sheets", body, f"{span}  ·  Quiz {quiz.code}", "compact landscape")


def _marking_block(
    quiz: Quiz, number: int, slot: Slot, rows: Sequence[tuple[str, str, int, Item]], medium: Medium
) -> str:
    causes: dict[str, int] = {}
    rubrics: dict[WrittenPart, int] = {}
    shuffled = quiz.form.sections[slot.section].shuffle
    lines: list[tuple[str, Phrases]] = []
    for code, who, printed, item in rows:
        keys: Phrases = [("", f"no. {printed}")] * shuffled
        wrong: list[str] = []
        for label, part, _ in item.labelled(0):
            letter = part_letter(label)
            if isinstance(part, WrittenPart):
                keys.append((f"{letter}rubric {rubrics.setdefault(part, len(rubrics) + 1)}", "\u2002"))
                continue
            accepted = f" ({minus(part.accepted)})" if isinstance(part, NumericPart) and part.accepted else ""
            keys.append((letter + answer_line(part), f"{accepted}\u2002"))
            lead = "not " * (not wrong) + letter
            for mistake in part.mistakes:
                marks = ",".join(str(causes.setdefault(cause.strip(), len(causes) + 1)) for cause in mistake.diagnoses)
                wrong.append(f"{lead}{_telltale(part, mistake.answer)}\u00a0[{marks}]")
                lead = ""
        lines.append((_head(code, who), keys + [("", text) for text in wrong]))
    parts = list(rows[0][3].labelled(0))
    shares = ", ".join(f"({label[1:]}) {points}" for label, _, points in parts) * (len(parts) > 1)
    legend = "\u2003 ".join(f"[{index}]\u00a0{medium.inline(cause)}" for cause, index in causes.items())
    legend = f"<p class=wrong>{legend}</p>" * bool(legend)
    notes = "".join(
        f"<p class=wrong><b>Rubric {index}.</b> <i>{medium.inline(part.prompt)}</i> {medium.inline(part.key)} "
        f"{' '.join(f'☐ {medium.inline(line)}' for line in part.rubric)}</p>"
        for part, index in rubrics.items()
    )
    worth = marks_text(rows[0][3].points, quiz.form) + f": {shares}" * bool(shares)
    heading = f"<h2>Question {number}\u2002{escape(slot.title)}\u2002<small>{worth}</small></h2>"
    entries = notes + _entries(quiz, lines, medium, landscape=True)
    if len(legend) > _LONGEST_REPEATED:
        return heading + legend + entries
    return f"<table class=marking role=presentation><thead><tr><td>{heading}{legend}</thead><tr><td>{entries}</table>"


def _telltale(part: NumericPart | ChoicePart | SequencePart, answer: Any) -> str:
    """A wrong answer. Of a long one, the first box that differs from the key will do, and keeps to the line."""
    if not isinstance(part, NumericPart):
        return escape(part.text(answer))
    if len(answer) <= 3:
        return minus(part.text(answer))
    box = next((index for index, cell in enumerate(answer) if abs(cell - part.key[index]) > part.tolerance[index]), 0)
    return minus(f"{answer[box]:f}\u00a0in\u00a0box\u00a0{box + 1}")


def sign_in_sheets(quiz: Quiz) -> list[SheetMaker]:
    words = {name: escape(text) for name, text in quiz.form.words.items()}
    head = "".join(f"<td class={word}>{words[word]}</td>" for word in ("name", "id", "paper", "signature"))
    sheets: list[SheetMaker] = []
    for papers in _pieces(quiz.papers, _LINES_PER_PIECE):
        rows = "".join(
            f"<tr><th>{paper.version}</th><td><bdi>{escape(paper.student.name if paper.student else '')}</bdi></td>"
            f"<td>{escape(paper.student.id if paper.student else '')}</td><td>{paper.code}</td><td></td></tr>"
            for paper in papers
        )
        front = f"<div class=front>{masthead(quiz.form, words['sign_in'])}</div>" * (not sheets)
        body = f"{front}<table class='list sign-in'><thead><tr><th></th>{head}</tr></thead>{rows}</table>"
        sheet = Sheet(quiz.form, quiz.form.words["sign_in"], body, shortened(quiz.form.title), classes="plain")
        sheets.append(partial(_finished, sheet))
    return sheets
