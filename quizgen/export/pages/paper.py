"""The paper that a student gets. Nothing here reads a key, a solution or the seed."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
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
    `scales` shrinks the text of a slot that would not fit; None lets it take the room that it needs.
    `backdrop` gives the height of the boxes that are not on the paper itself but on its backdrop, by slot.
    """

    heights: Mapping[str, float]
    breaks: Collection[str] = ()
    extra_pages: int = 0
    scales: Mapping[str, float | None] = field(default_factory=dict)
    backdrop: Mapping[str, float] = field(default_factory=dict)


def paper_page(quiz: Quiz, paper: Paper, medium: Medium, frame: Frame | None = None) -> Sheet:
    form, student, backed = quiz.form, paper.student, bool(frame and frame.backdrop)
    return Sheet(
        form,
        title=f"{form.title} ({paper.code})",
        body=front(quiz, paper, medium, marks_table=not backed)
        + "".join(questions(quiz, paper, medium, frame))
        + _back(quiz, medium, frame),
        top_left=shortened(form.title),
        top_right=f"{form.words['paper']} {paper.code}",
        bottom_left=shortened(f"{student.name}  {student.id}", 64) if student else "",
        classes="large" if student and student.large_print else "",
        style=_qr_style(paper.code) + "@page { @top-left { content: none } @bottom-right { content: none } }" * backed,
        tagged=True,
    )


def outline_page(quiz: Quiz, frame: Frame, medium: Medium) -> Sheet:
    """The pages with their numbers, marks and boxes, but no name and no question: the blank that Gradescope asks for."""
    body = _blank(quiz, quiz.papers[0], medium, replace(frame, backdrop={})) + _back(quiz, medium, frame)
    return Sheet(quiz.form, quiz.form.title, body, top_left=shortened(quiz.form.title))


def backdrop_page(quiz: Quiz, paper: Paper, medium: Medium, frame: Frame, boxes: Mapping[str, float]) -> Sheet:
    """Only the title, page numbers, marks table and boxes that the paper leaves to it. `boxes` has every slot's height of boxes."""
    others = {slot: height for slot, height in boxes.items() if slot not in frame.backdrop}
    body = _blank(quiz, paper, medium, replace(frame, backdrop=others, scales={})) + _back(quiz, medium, frame)
    return Sheet(quiz.form, "", body, top_left=shortened(quiz.form.title), classes="backdrop")


def _blank(quiz: Quiz, paper: Paper, medium: Medium, frame: Frame) -> str:
    nobodys = Paper("", 0, paper.items)
    return front(quiz, nobodys, medium) + "".join(questions(quiz, nobodys, medium, frame, blank=True))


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


def front(quiz: Quiz, paper: Paper, medium: Medium, *, marks_table: bool = True) -> str:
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
        f"<div data-box=front class='front{' cover' * form.cover}'>{masthead(form, '  ·  '.join(filter(None, facts)))}"
        f"<table class=identity role=presentation><tr>{identity}</tr></table><div class=notes>{notes}</div>"
        f"{_marks_table(paper, form) if form.cover and marked and marks_table else ''}</div>"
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
            "<table class=marks>"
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
        question = _question(quiz, number, item, medium, frame, blank)
        yield f"<section class='question{starts_page}' data-box=q-{item.slot}>{heading}{question}</section>"


def _heading(heading: Heading, index: int, medium: Medium) -> str:
    content = f"<h2>{escape(heading.title)}</h2>" * bool(heading.title) + medium.blocks([heading.instructions])
    return f"<div class=heading data-box=section-{index}>{content}</div>" if content else ""


def question_text(item: Item, medium: Medium, *, marked: bool) -> str:
    question = item.variant.question
    several = len(question.parts) > 1
    return medium.blocks(question.body) + "".join(
        medium.part(part, label[1:], f"\u00a0\u00a0[{points}]" * (several and marked))
        for label, part, points in item.labelled(0)
    )


def question_label(form: Form, number: int, points: Decimal | None) -> str:
    """The number and the marks, which hang in the left margin."""
    marks = f"<p class=worth>{marks_text(points, form)}</p>" if points is not None else ""
    level = 3 if any(section.title for section in form.sections) else 2
    return f"<h{level} class=number>{number}.</h{level}>{marks}"


def _question(quiz: Quiz, number: int, item: Item, medium: Medium, frame: Frame | None, blank: bool) -> str:
    marked = quiz.kind != "worksheet"
    text = "\u00a0" if blank else question_text(item, medium, marked=marked)
    # WeasyPrint shares computed styles only below ancestors with no id and no inline style, so a sibling holds the height.
    scale, elsewhere = (frame.scales.get(item.slot, 1), frame.backdrop.get(item.slot, 0)) if frame else (None, 0)
    if frame is None or scale is None:
        work = f"<div data-box=text-{item.slot}>{text}</div><div data-box=room-{item.slot} style='height:{room(item):g}em'></div>"
    else:
        smaller = f" style='font-size:{scale}em'" * (scale != 1)
        work = f"<div class=overlaid><div data-box=text-{item.slot}{smaller}>{text}</div></div>"
        work += f"<div style='height:{frame.heights[item.slot] + elsewhere:.3f}px'></div>"
    label = question_label(quiz.form, number, item.points if marked else None)
    return label + work + ("" if elsewhere else f"<div data-box=boxes-{item.slot}>{boxes_of(quiz, item, medium)}</div>")


def boxes_of(quiz: Quiz, item: Item, medium: Medium) -> str:
    parts = [(f"({label[1:]})", part) for label, part, _ in item.labelled(0)]
    return answer_strip(parts, medium, escape(quiz.form.words["answer"]))


def room(item: Item) -> float:
    """Empty space above the boxes, in em. The space beside the boxes counts as a line of it."""
    return round(max(item.variant.question.room - 1, 0) * LINE, 2)


def _back(quiz: Quiz, medium: Medium, frame: Frame | None) -> str:
    words = quiz.form.words
    html = f"<div class=new-page><h2>{escape(words['extra_page'])}</h2></div>" * (frame.extra_pages if frame else 0)
    # Sorted, so that the sheet does not say which question needs which formula.
    formulas = sorted({entry for slot in quiz.slots for entry in slot.formulas.items()})
    if quiz.form.formula_sheet and formulas:
        rows = "".join(
            f"<tr><th>{medium.inline(name)}</th><td>{medium.maths(latex)}</td></tr>" for name, latex in formulas
        )
        html += f"<div class=new-page><h2>{escape(words['formulas'])}</h2><table class=formulas>{rows}</table></div>"
    return html
