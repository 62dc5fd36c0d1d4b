"""A stored quiz's responses and marks."""

from functools import partial

from fastapi import Request
from pydantic import BaseModel, ConfigDict, Field
from starlette.concurrency import run_in_threadpool

from quizgen.jobs import marking
from quizgen.jobs.classes import typed_student
from quizgen.jobs.outlines import outline
from quizgen.marking.marks import ClassMarks
from quizgen.web import work
from quizgen.web.api.questions import Answer
from quizgen.web.api.routing import Body, Line, Person, api_router
from quizgen.web.errors import FieldError, blaming
from quizgen.web.service import Found, Served, Whole
from quizgen.web.wording import without_commands

router = api_router("marking")

_SHEET = {
    "requestBody": {
        "required": True,
        "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}},
    }
}


class Sitter(Body):
    name: Line = Field(min_length=1)
    id: Line = ""


class Responses(Body):
    paper: Line
    answers: dict[Line, Answer] = Field({}, description="By the labels printed on that paper.")
    points: dict[Line, str | int | float | None] = Field({}, description="Given by hand, by label.")
    student: Sitter | None = Field(None, description="Tells apart those who share a version that names nobody.")
    source: Line = Field("the API", min_length=1, description="A source may change its own entries.")
    replace: bool = Field(False, description="Overwrite other sources' entries, in place of listing a conflict.")


class _Read(BaseModel):
    model_config = ConfigDict(from_attributes=True)


class PartMarks(_Read):
    label: str
    answer: str
    status: str
    points: float
    out_of: float
    diagnoses: list[str]


class PaperScore(_Read):
    code: str
    student: Person | None
    score: float
    out_of: float
    waiting: int = Field(description="Parts that a person must look at before the score is final.")
    parts: list[PartMarks]


class ForAPerson(_Read):
    kind: str
    paper: str
    label: str
    where: str
    message: str


class Marks(BaseModel):
    papers: list[PaperScore]
    absent: list[str]
    problems: list[ForAPerson]
    notices: list[str]


def _described(marks: ClassMarks, notices: list[str]) -> Marks:
    return Marks(
        papers=[PaperScore.model_validate(each, from_attributes=True) for each in marks.papers],
        absent=[paper.code for paper in marks.absent],
        problems=list(map(ForAPerson.model_validate, marks.problems)),
        notices=list(map(without_commands, notices)),
    )


@router.get("/quizzes/{code}/marks")
def get_marks(service: Served, found: Found) -> Marks:
    """The marks of a quiz, or of one paper."""
    marks = marking.marks(found.code, db=service.db)
    return _described(marks, marks.cautions())


@router.post("/quizzes/{code}/responses")
def record_responses(service: Served, found: Whole, sent: Responses) -> Marks:
    """Store and mark some of one paper's answers. The reply holds that paper alone."""
    with blaming("paper"):
        paper = outline(sent.paper, db=service.db)
    if paper.quiz.code != found.code or paper.code == found.code:
        raise FieldError("paper", f"The quiz {found.code} has no paper {paper.code}.")
    with blaming("student.name"):
        student = typed_student(sent.student.name, sent.student.id) if sent.student else None
    try:
        with blaming("answers"):
            marked = marking.record_responses(
                paper.code,
                sent.answers,
                points=sent.points,
                source=sent.source,
                student=student,
                replace=sent.replace,
                db=service.db,
                templates=service.catalogue,
            )
    except FieldError as error:
        about_points = not sent.answers or str(error).startswith("The points")
        raise FieldError("points" if about_points else "answers", str(error)) from None
    return _described(marked.marks, marked.notices)


@router.post("/quizzes/{code}/sheets", openapi_extra=_SHEET)
async def mark_sheet(request: Request, service: Served, found: Whole, replace: bool = False) -> Marks:
    """Mark a responses sheet, CSV or xlsx, sent as the body. It is stored whole or not at all."""
    content = await request.body()
    with blaming("body"):
        done = await service.workshop.do(
            partial(work.mark, code=found.code, content=content, name="The sheet", replace=replace)
        )
    return await run_in_threadpool(lambda: _described(marking.marks(found.code, db=service.db), done.notices))
