"""The paper that a student gets. Nothing here reads a key, a solution or the seed."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from html import escape

from quizgen.export.pages.boxes import answer_strip
from quizgen.export.pages.content import Medium
from quizgen.export.pages.sheet import Sheet, shortened
from quizgen.quizzes.quiz import Form, Heading, Item, Paper, Quiz, Student

LINE = 1.3
"""The height of a line of working, in em."""
_QUESTIONS_ACROSS = 10


@dataclass(frozen=True)
class Frame:
    """What keeps a paper in step with the other versions. Without one, each question takes the room that it needs.

    `heights` gives each slot's text and working a height in pixels. `breaks` holds the slots that start a page.
    `scales` shrinks the text of a slot that would not fit.
    """

    heights: Mapping[str, float]
    breaks: Collection[str] = ()
    extra_pages: int = 0
    scales: Mapping[str, float] = field(default_factory=dict)


def paper_page(quiz: Quiz, paper: Paper, medium: Medium, frame: Frame | None = None) -> Sheet:
    form, student = quiz.form, paper.student
    return Sheet(
        form,
        title=f"{form.title} ({paper.code})",
        body=front(quiz, paper, medium) + "".join(questions(quiz, paper, medium, frame)) + _back(quiz, medium, frame),
        top_left=shortened(form.title),
        top_right=f"{form.words['paper']} {paper.code}",
        bottom_left=shortened(f"{student.name}  {student.id}", 64) if student else "",
        classes="large" if student and student.large_print else "",
        style=_qr_style(paper.code),
        tagged=True,
    )


def outline_page(quiz: Quiz, frame: Frame, medium: Medium) -> Sheet:
    """The pages with their numbers, marks and boxes, but no name and no question: the blank that Gradescope asks for."""
    blank = Paper("", 0, quiz.papers[0].items)
    body = front(quiz, blank, medium) + "".join(questions(quiz, blank, medium, frame, blank=True))
    return Sheet(quiz.form, quiz.form.title, body + _back(quiz, medium, frame), top_left=shortened(quiz.form.title))


def _qr_style(code: str) -> str:
    import segno

    url = segno.make_qr(code, error="q", mask=0).png_data_uri(scale=1, border=1)
    return f"@page {{ @top-right {{ background-image: url({url}) }} }}"


def marks_text(points: Decimal, form: Form) -> str:
    return escape(f"{points} {form.words['mark' if points == 1 else 'marks']}")


def masthead(form: Form, subtitle: str = "") -> str:
    logo = f'<img class=logo src="{escape(form.logo)}" alt="">' if form.logo else ""
    course = f"<p class=course>{escape(form.course)}</p>" if form.course else ""
    return f"{logo}{course}<h1>{escape(form.title)}</h1>{f'<p class=facts>{subtitle}</p>' * bool(subtitle)}"


def front(quiz: Quiz, paper: Paper, medium: Medium) -> str:
    form, words, marked = quiz.form, quiz.form.words, quiz.kind != "worksheet"
    facts = [escape(form.date), escape(form.duration), marks_text(paper.points, form) * marked]
    student = paper.student or Student("")
    lines = [("name", student.name), *[("id", student.id)] * marked]
    identity = "".join(
        f"<td class=label>{escape(words[word])}</td><td class='line {word}'><bdi>{escape(text)}</bdi></td>"
        for word, text in lines
    )
    calculator = {True: words["calculator"], False: words["no_calculator"], None: ""}[form.calculator]
    rules = f"{words['boxes']} {calculator}".strip()
    notes = f"{medium.blocks([form.instructions])}<p>{escape(rules)}</p>"
    return (
        f"<div id=front class='front{' cover' * form.cover}'>{masthead(form, '  ·  '.join(filter(None, facts)))}"
        f"<table class=identity role=presentation><tr>{identity}</tr></table><div class=notes>{notes}</div>"
        f"{_marks_table(paper, form) if form.cover and marked else ''}</div>"
    )


def _marks_table(paper: Paper, form: Form) -> str:
    words = {name: escape(text) for name, text in form.words.items()}
    columns = [(str(number), item.points) for number, item in enumerate(paper.items, 1)]
    tables = []
    for start in range(0, len(columns), _QUESTIONS_ACROSS):
        shown = columns[start : start + _QUESTIONS_ACROSS]
        if start + _QUESTIONS_ACROSS >= len(columns):
            shown.append((words["total"], paper.points))
        tables.append(
            f"<table class=marks style='width:{6 + 3.4 * len(shown):.1f}em'>"
            f"<tr><th class=name>{words['question']}</th>{''.join(f'<th>{name}</th>' for name, _ in shown)}</tr>"
            f"<tr><th class=name>{words['marks'].capitalize()}</th>{''.join(f'<td>{points}</td>' for _, points in shown)}</tr>"
            f"<tr class=score><th class=name>{words['score']}</th>{'<td></td>' * len(shown)}</tr></table>"
        )
    return "".join(tables)


def questions(quiz: Quiz, paper: Paper, medium: Medium, frame: Frame | None, blank: bool = False) -> Iterator[str]:
    sections = {slot.id: slot.section for slot in quiz.slots}
    current = None
    for number, item in enumerate(paper.items, 1):
        section = sections[item.slot]
        heading = _heading(quiz.form.sections[section], section, medium) if section != current else ""
        current = section
        starts_page = " new-page" * bool(frame and item.slot in frame.breaks)
        yield f"<section class='question{starts_page}' id=q-{item.slot}>{heading}{_question(quiz, number, item, medium, frame, blank)}</section>"


def _heading(heading: Heading, index: int, medium: Medium) -> str:
    content = f"<h2>{escape(heading.title)}</h2>" * bool(heading.title) + medium.blocks([heading.instructions])
    return f"<div class=heading id=section-{index}>{content}</div>" if content else ""


def question_text(item: Item, medium: Medium, *, marked: bool) -> str:
    question = item.variant.question
    several = len(question.parts) > 1
    return medium.blocks(question.body) + "".join(
        medium.part(part, label[1:], f"\u00a0<small>[{points}]</small>" * (several and marked))
        for label, part, points in item.labelled(0)
    )


def question_label(form: Form, number: int, points: Decimal | None) -> str:
    """The number and the marks, which hang in the left margin."""
    marks = f"<p class=worth>{marks_text(points, form)}</p>" if points is not None else ""
    level = 3 if any(section.title for section in form.sections) else 2
    return f"<h{level} class=number>{number}.</h{level}>{marks}"


def _question(quiz: Quiz, number: int, item: Item, medium: Medium, frame: Frame | None, blank: bool) -> str:
    marked = quiz.kind != "worksheet"
    text = "" if blank else question_text(item, medium, marked=marked)
    if frame is None:
        work = f"<div id=text-{item.slot} style='padding-bottom:{room(item):g}em'>{text}</div>"
    else:
        scale = f" style='font-size:{frame.scales[item.slot]:.2f}em'" if item.slot in frame.scales else ""
        work = f"<div style='min-height:{frame.heights[item.slot]:.2f}px'><div id=text-{item.slot}{scale}>{text}</div></div>"
    parts = [(f"({label[1:]})", part) for label, part, _ in item.labelled(0)]
    boxes = answer_strip(parts, medium, escape(quiz.form.words["answer"]))
    return question_label(quiz.form, number, item.points if marked else None) + work + boxes


def room(item: Item) -> float:
    """Empty space above the boxes, in em. The space beside the boxes counts as two lines of it."""
    return round(max(item.variant.question.room - 2, 0) * LINE + 0.3, 2)


def _back(quiz: Quiz, medium: Medium, frame: Frame | None) -> str:
    words = quiz.form.words
    html = f"<div class=new-page><h2>{escape(words['extra_page'])}</h2></div>" * (frame.extra_pages if frame else 0)
    # Sorted, so that the sheet does not say which question needs which formula.
    formulas = sorted({entry for slot in quiz.slots for entry in slot.formulas.items()})
    if quiz.form.formula_sheet and formulas:
        rows = "".join(
            f"<tr><th>{medium.inline(name)}</th><td>{medium.maths(latex)}</td></tr>" for name, latex in formulas
        )
        html += f"<div class=new-page id=formulas><h2>{escape(words['formulas'])}</h2><table class=formulas>{rows}</table></div>"
    return html
