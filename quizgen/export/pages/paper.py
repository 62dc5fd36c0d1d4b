"""The paper that a student gets. Nothing here reads a key, a solution or the seed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from html import escape

from quizgen.export.pages.boxes import answer_boxes
from quizgen.export.pages.content import Medium
from quizgen.export.pages.sheet import Sheet, shortened
from quizgen.quizzes.quiz import Form, Heading, Item, Paper, Quiz, Student

LINE = 1.3
"""The height of a line of working, in em."""
_QUESTIONS_ACROSS = 10


@dataclass(frozen=True)
class Passage:
    """The front of a paper, a question, or a page at its back, as blocks of HTML that stand one below another.

    A question has a `slot`, and `room` for working between its text and its boxes, in em.
    """

    classes: str
    text: Sequence[str]
    slot: str = ""
    heading: Sequence[str] = ()
    label: Sequence[str] = ()
    room: float = 0
    boxes: Sequence[str] = ()

    @property
    def blocks(self) -> tuple[str, ...]:
        return (*self.heading, *self.label, *self.text, *self.boxes)

    @property
    def end(self) -> str:
        """A block as tall as the space below the passage."""
        return f"<div class='end {self.classes}'></div>"

    def html(self) -> str:
        room = [f"<div style='height:{self.room:g}em'></div>"] * bool(self.room)
        content = "".join((*self.heading, *self.label, *self.text, *room, *self.boxes))
        return f"<section class='{self.classes}'>{content}</section>"

    def apart(self, block: str) -> str:
        """One of its blocks, to be laid out by itself and look as it would among the others."""
        return f"<div class='apart {self.classes}'>{block}</div>"

    def shrunk(self, scale: float) -> "Passage":
        return replace(self, text=[f"<div style='font-size:{scale}em'>{block}</div>" for block in self.text])


def paper_page(quiz: Quiz, paper: Paper, medium: Medium) -> Sheet:
    """Each question takes the room that it needs."""
    return replace(paper_sheet(quiz, paper), body="".join(each.html() for each in passages(quiz, paper, medium)))


def paper_sheet(quiz: Quiz, paper: Paper) -> Sheet:
    """What every page of the paper has, without a body."""
    form, student = quiz.form, paper.student
    return replace(
        outline_sheet(quiz),
        title=f"{form.title} ({paper.code})",
        top_right=f"{form.words['paper']} {paper.code}",
        bottom_left=shortened(f"{student.name}  {student.id}", 64) if student else "",
        classes="large" if student and student.large_print else "",
        style=_qr_style(paper.code),
    )


def outline_sheet(quiz: Quiz) -> Sheet:
    return Sheet(quiz.form, quiz.form.title, "", top_left=shortened(quiz.form.title), tagged=True)


def passages(quiz: Quiz, paper: Paper, medium: Medium) -> list[Passage]:
    return [_front(quiz, paper, medium), *_questions(quiz, paper, medium), *_formula_sheet(quiz, medium)]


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


def _front(quiz: Quiz, paper: Paper, medium: Medium) -> Passage:
    form, words, marked = quiz.form, quiz.form.words, quiz.kind != "worksheet"
    facts = [escape(form.date), escape(form.duration), marks_text(paper.points, form) * marked]
    student = paper.student or Student("")
    lines = [("name", student.name, 38), *[("id", student.id, 22)] * marked]
    identity = "".join(
        f"<td class=label>{escape(words[word])}</td><td class='line {word}'><bdi{_fitted(text, room)}>{escape(text)}</bdi></td>"
        for word, text, room in lines
    )
    calculator = {True: words["calculator"], False: words["no_calculator"], None: ""}[form.calculator]
    rules = f"{words['boxes']} {calculator}".strip()
    blocks = [
        f"<div class=masthead>{masthead(form, '  ·  '.join(filter(None, facts)))}</div>",
        f"<table class=identity role=presentation><tr>{identity}</tr></table>",
        f"<div class=notes>{medium.blocks([form.instructions])}<p>{escape(rules)}</p></div>",
        *(_marks_tables(paper, form) if form.cover and marked else ()),
    ]
    return Passage("front cover" if form.cover else "front", blocks)


def _fitted(text: str, room: int) -> str:
    """A style for text that is longer than `room` characters. Wrapping it would move everything below."""
    return f" style='font-size:{room / len(text):.2f}em'" if len(text) > room else ""


def _marks_tables(paper: Paper, form: Form) -> list[str]:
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
    return tables


def _questions(quiz: Quiz, paper: Paper, medium: Medium) -> Iterator[Passage]:
    form, marked = quiz.form, quiz.kind != "worksheet"
    sections = {slot.id: slot.section for slot in quiz.slots}
    current = None
    for number, item in enumerate(paper.items, 1):
        opens, current = sections[item.slot] != current, sections[item.slot]
        # In large print the boxes may be on the page after their question.
        parts = [(f"{number if medium.large else ''}({label[1:]})", part) for label, part, _ in item.labelled(0)]
        yield Passage(
            "question",
            _question_blocks(item, medium, marked=marked),
            item.slot,
            heading=_heading(form.sections[current], medium) if opens else (),
            label=[question_label(form, number, item.points if marked else None)],
            room=room(item),
            boxes=answer_boxes(parts, medium, escape(form.words["answer"])),
        )


def _heading(heading: Heading, medium: Medium) -> list[str]:
    content = f"<h2>{escape(heading.title)}</h2>" * bool(heading.title) + medium.blocks([heading.instructions])
    return [f"<div class=heading>{content}</div>"] * bool(content)


def question_text(item: Item, medium: Medium, *, marked: bool) -> str:
    return "".join(_question_blocks(item, medium, marked=marked))


def _question_blocks(item: Item, medium: Medium, *, marked: bool) -> list[str]:
    question = item.variant.question
    several = len(question.parts) > 1
    blocks = [medium.blocks([block]) for block in question.body]
    for label, part, points in item.labelled(0):
        blocks += medium.part(part, label[1:], f"\u00a0\u00a0[{points}]" * (several and marked))
    return blocks


def question_label(form: Form, number: int, points: Decimal | None) -> str:
    """The number and the marks, which hang in the left margin."""
    marks = f"<p class=worth>{marks_text(points, form)}</p>" if points is not None else ""
    level = 3 if any(section.title for section in form.sections) else 2
    return f"<h{level} class=number>{number}.</h{level}>{marks}"


def room(item: Item) -> float:
    """Empty space above the boxes, in em. The space beside the boxes counts as a line of it."""
    return round(max(item.variant.question.room - 1, 0) * LINE, 2)


def extra_page(form: Form) -> Passage:
    return Passage("new-page", [f"<h2>{escape(form.words['extra_page'])}</h2>"])


def _formula_sheet(quiz: Quiz, medium: Medium) -> Iterator[Passage]:
    # Sorted, so that the sheet does not say which question needs which formula.
    formulas = sorted({entry for slot in quiz.slots for entry in slot.formulas.items()})
    if quiz.form.formula_sheet and formulas:
        rows = (
            f"<div class=formula><p>{medium.inline(name)}</p><p>{medium.maths(latex)}</p></div>"
            for name, latex in formulas
        )
        yield Passage("new-page", [f"<h2>{escape(quiz.form.words['formulas'])}</h2>", *rows])
