"""Sheets with a line per paper: the class key, the marking sheets and the sign-in list.

Each comes in pieces of bounded size, which are laid out separately, so memory does not grow with the class.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from html import escape
from typing import Any

from msgspec.structs import replace

from quizgen.export.pages.content import Medium, minus
from quizgen.export.pages.key import accepted_note, answer_line, key_sheet
from quizgen.export.pages.paper import marks_text, masthead
from quizgen.export.pages.sheet import Sheet, shortened
from quizgen.questions.posed import ChoicePart, NumericPart, SequencePart, WrittenPart
from quizgen.quizzes.quiz import Item, Paper, Quiz, Slot

SheetMaker = Callable[[Medium], Sheet]
_LINES_PER_PIECE = 600


def _pieces(papers: Sequence[Paper], size: int) -> Iterator[Sequence[Paper]]:
    return (papers[start : start + size] for start in range(0, len(papers), size))


def _who(paper: Paper) -> str:
    return f"{paper.student.name}  {paper.student.id}" if paper.student else f"Version {paper.version}"


def _finished(sheet: Sheet, medium: Medium) -> Sheet:
    return sheet


def class_key_sheets(quiz: Quiz) -> list[SheetMaker]:
    front = f"<div class=front>{masthead(quiz.form, 'Answers to every paper')}<p class=seed>Quiz {quiz.code}  ·  seed {escape(quiz.seed)}</p></div>"
    sheets: list[SheetMaker] = []
    for papers in _pieces(quiz.papers, 150):
        body = front * (not sheets) + "".join(map(_compact_key, papers))
        sheets.append(partial(_finished, key_sheet(quiz, "Class key", body, f"Quiz {quiz.code}", "compact")))
    return sheets


def _compact_key(paper: Paper) -> str:
    answers = "\u2003 ".join(
        f"{label}:\u00a0" + answer_line(part).replace(" ", "\u00a0" if len(answer_line(part)) < 40 else " ")
        for number, item in enumerate(paper.items, 1)
        for label, part, _ in item.labelled(number)
    )
    return f"<div class=entry><h3>{paper.code}\u2003<bdi>{escape(_who(paper))}</bdi></h3><p>{answers}</p></div>"


def marking_sheets(quiz: Quiz) -> list[SheetMaker]:
    """Question by question. A small class's questions share pages; a large one's each start their own."""
    bare = replace(quiz, papers=())
    blocks = [
        (number, slot, [(paper.code, _who(paper), *paper.find(slot.id)) for paper in papers])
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
    lines = []
    for code, who, printed, item in rows:
        keys, wrong = [], []
        for label, part, _ in item.labelled(0):
            letter = f"({label[1:]})\u00a0" * (len(label) > 1)
            if isinstance(part, WrittenPart):
                keys.append(f"{letter}rubric {rubrics.setdefault(part, len(rubrics) + 1)}")
                continue
            keys.append(
                f"{letter}{answer_line(part)}{accepted_note(part)}".replace("<small>", "").replace("</small>", "")
            )
            known = []
            for mistake in part.mistakes:
                marks = ",".join(str(causes.setdefault(cause.strip(), len(causes) + 1)) for cause in mistake.diagnoses)
                known.append(f"{_telltale(part, mistake.answer)}\u00a0[{marks}]")
            wrong += [letter + "\u2002".join(known)] * bool(known)
        place = f"no. {printed}\u2003" * shuffled
        gap = "\u2003"
        lines.append(
            f"<p>{code}\u2003\u2068{escape(shortened(who, 24))}\u2069\t{place}<b>{gap.join(keys)}</b>"
            + f"{gap} not {gap.join(wrong)}" * bool(wrong)
            + "</p>"
        )
    parts = list(rows[0][3].labelled(0))
    shares = ", ".join(f"({label[1:]}) {points}" for label, _, points in parts) * (len(parts) > 1)
    legend = "\u2003 ".join(f"[{index}]\u00a0{medium.inline(cause)}" for cause, index in causes.items())
    notes = f"<p class=wrong>{legend}</p>" * bool(legend) + "".join(
        f"<p class=wrong><b>Rubric {index}.</b> <i>{medium.inline(part.prompt)}</i> {medium.inline(part.key)} "
        f"{' '.join(f'☐ {medium.inline(line)}' for line in part.rubric)}</p>"
        for part, index in rubrics.items()
    )
    worth = marks_text(rows[0][3].points, quiz.form) + f": {shares}" * bool(shares)
    return f"<h2>Question {number}\u2002{escape(slot.title)}\u2002<small>{worth}</small></h2>{notes}<div class=marking>{''.join(lines)}</div>"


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
