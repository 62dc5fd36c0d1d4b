"""Getting responses in: a sheet, one paper typed by hand, and points for written answers."""

from collections import Counter, defaultdict
from functools import partial
from pathlib import PurePosixPath
from typing import Literal

from fastapi import APIRouter, Request, Response

from quizgen.jobs import marking, results
from quizgen.jobs.classes import typed_student
from quizgen.jobs.outlines import Outline
from quizgen.jobs.refusals import NotFound
from quizgen.marking.marks import PaperMarks
from quizgen.questions.errors import QuizgenError
from quizgen.questions.numbers import plural
from quizgen.web import work
from quizgen.web.errors import FieldError
from quizgen.web.forms import Fields, Sent
from quizgen.web.rendering import attachment, go, page
from quizgen.web.screens.tasks import begin
from quizgen.web.service import Found, Served, Service, Whole

router = APIRouter()

SOURCE = "the web app"
_WRITTEN_ON_A_PAGE = 50


@router.get("/quizzes/{code}/marks")
def marks_page(request: Request, service: Served, found: Whole) -> Response:
    marks = marking.marks(found.code, db=service.db)
    problems = marks.problems
    others = [each for each in problems if each.kind != "written"]
    return page(request, "marks", found=found, marks=marks, problems=others, written=len(problems) - len(others))


@router.post("/quizzes/{code}/marks")
async def upload(request: Request, service: Served, found: Whole, sent: Sent) -> Response:
    sheet, here = sent.file("sheet"), f"/quizzes/{found.code}/marks"
    marking = partial(
        work.mark, code=found.code, content=sheet.content, name=sheet.name, replace=bool(sent.text("replace"))
    )
    return await begin(request, service, marking, f"Marking {sheet.name}", here, here)


@router.get("/quizzes/{code}/sheet")
def sheet(service: Served, found: Whole, format: Literal["xlsx", "csv"] = "xlsx") -> Response:
    file = results.responses_file(found.code, format, db=service.db)
    return attachment(PurePosixPath(file.path).name, file.content, "application/octet-stream")


def _scripts(service: Service, found: Outline) -> list[PaperMarks]:
    if found.code == found.quiz.code:
        raise NotFound(f"{found.code} is a quiz. Responses belong to one of its papers.")
    return [each for each in marking.marks(found.code, db=service.db).papers if each.code == found.code]


@router.get("/papers/{code}/responses")
def responses_page(request: Request, service: Served, found: Found, script: int = 0) -> Response:
    """Several students may have sat a version that names nobody. `script` counts them, and one past the last is new."""
    scripts = _scripts(service, found)
    marks = scripts[script] if 0 <= script < len(scripts) else None
    parts = {part.label: part for part in marks.parts} if marks else {}
    later = [each for each in found.papers if each.version > found.paper.version]
    return page(request, "responses", found=found, scripts=scripts, marks=marks, parts=parts, later=later[:1])


def _changed(sent: Fields, kind: str) -> dict[str, str]:
    """Only what differs from the page as it was shown, so that two markers on one paper do not undo each other."""
    shown = sent.under(f"was.{kind}.")
    return {name: texts[-1] for name, texts in sent.under(f"{kind}.").items() if shown.get(name) != texts}


@router.post("/papers/{code}/responses")
def type_in(request: Request, service: Served, found: Found, sent: Sent) -> Response:
    name, id = sent.text("name"), sent.text("id")
    student = typed_student(name or id, id) if name or id else None
    marked = marking.record_responses(
        found.code,
        _changed(sent, "answer"),
        points=_changed(sent, "points"),
        source=SOURCE,
        student=student,
        replace=True,
        db=service.db,
        templates=service.catalogue,
    )
    sitters = [each.sitter for each in marked.marks.papers if each.code == found.code]
    sitter = (student.id or student.name).casefold() if student else ""
    at = sitters.index(sitter) if sitter in sitters else 0
    note = f"Saved: {plural(marked.changed, 'entry', 'entries')} changed."
    return go(request, f"/papers/{found.code}/responses?script={at}", [note, *marked.notices])


@router.get("/quizzes/{code}/written")
def written_page(request: Request, service: Served, found: Whole, question: int = 0, all: bool = False) -> Response:
    """One question at a time, as that is how marks stay even."""
    numbers = {slot.id: number for number, slot in enumerate(found.quiz.slots, 1)}
    answers = [
        (numbers.get(asked.item.slot, asked.number), marks, asked.item, part)
        for marks in marking.marks(found.code, db=service.db).papers
        for asked in marks.questions
        for part in asked.parts
        if part.part.kind == "written"
    ]
    waiting = Counter(number for number, _, _, part in answers if part.waiting)
    questions = {number: waiting[number] for number in sorted({each[0] for each in answers})}
    question = question if question in questions else min(waiting or questions, default=0)
    listed = [each[1:] for each in answers if each[0] == question and (all or each[3].waiting)]
    shown = listed if all else listed[:_WRITTEN_ON_A_PAGE]
    return page(request, "written", found=found, questions=questions, question=question, answers=shown, all=all)


@router.post("/quizzes/{code}/written")
def award(request: Request, service: Served, found: Whole, sent: Sent) -> Response:
    """A field's name holds the paper, the part's label and the script's sitter."""
    scripts = {(each.code, each.sitter): each for each in marking.marks(found.code, db=service.db).papers}
    awards: dict[tuple[str, str], dict[str, str]] = defaultdict(dict)
    for name, points in _changed(sent, "points").items():
        paper, label, sitter = [*name.split(".", 2), "", ""][:3]
        if (paper, sitter) not in scripts:
            raise FieldError(f"points.{name}", "That student's answers are no longer stored. Reload the page.")
        awards[paper, sitter][label] = points
    for (paper, sitter), given in awards.items():
        student = scripts[paper, sitter].student
        try:
            marking.record_responses(
                paper,
                points=given,
                source=SOURCE,
                student=student,
                replace=True,
                db=service.db,
                templates=service.catalogue,
            )
        except QuizgenError as error:
            field = f"points.{paper}.{next(iter(given))}.{sitter}"
            raise FieldError(field, f"{error} The points above that one are saved.") from None
    return go(request, f"/quizzes/{found.code}/written", [f"Points saved for {plural(len(awards), 'paper')}."])
