"""Making, fetching, exporting and deleting quizzes."""

from functools import partial
from typing import Annotated, Any, Literal

from fastapi import Query, Response
from fastapi.responses import FileResponse
from msgspec.structs import asdict, replace
from pydantic import BaseModel, Field
from starlette.concurrency import run_in_threadpool

import quizgen
from quizgen.export.formats.json import encode
from quizgen.export.interface import check_format, format_names
from quizgen.export.overview import key_data
from quizgen.jobs.classes import repeated_id, typed_student
from quizgen.jobs.outlines import outline
from quizgen.jobs.records import load_with_log
from quizgen.jobs.requests import checked_seed, from_blueprint
from quizgen.questions.chance import Difficulty
from quizgen.questions.posed import Style
from quizgen.quizzes.blueprint import MOST_QUESTIONS, MOST_VERSIONS, parse_blueprint
from quizgen.quizzes.quiz import Kind, PaperSize, Student
from quizgen.web import work
from quizgen.web.api.routing import Body, Line, Person, api_router
from quizgen.web.errors import FieldError, blaming
from quizgen.web.service import Found, Served, Service, Whole
from quizgen.web.wording import without_commands

router = api_router("quizzes")

Names = Annotated[list[Line], Field(max_length=500)]
Format = Annotated[str, Field(max_length=20, json_schema_extra={"enum": [*format_names()]})]


class RosterEntry(Body):
    name: Line = Field(min_length=1)
    id: Line = ""
    email: Line = ""
    large_print: bool = False


class Order(Body):
    """Give `topics` or `templates`, or else a `blueprint`; and `versions` or a `roster`."""

    topics: Names = Field([], examples=[["cnn-size"]])
    templates: Names = []
    blueprint: dict[str, Any] | str | None = Field(None, description="As JSON, or the text of a TOML file.")
    n: int | None = Field(None, ge=1, le=MOST_QUESTIONS)
    difficulty: Difficulty | None = None
    style: Style | None = None
    versions: int | None = Field(None, ge=1, le=MOST_VERSIONS)
    roster: list[RosterEntry] | None = Field(None, min_length=1, max_length=MOST_VERSIONS)
    seed: Line | int | None = None
    title: Line | None = None
    paper: PaperSize | None = None
    calculator: bool | None = None
    worksheet: bool = False
    avoid: Names = []
    formats: list[Format] = Field([], max_length=20, description="Files to write at once. `export` writes them later.")


class PaperSummary(BaseModel):
    code: str
    student: Person | None


class FileLink(BaseModel):
    name: str = Field(description="Under papers/ if it is safe to hand out, and otherwise under keys/.")
    url: str = Field(description="It needs the secret, and lasts an hour.")


class Created(BaseModel):
    code: str
    seed: str
    title: str
    papers: list[PaperSummary]
    files: list[FileLink]
    notices: list[str]


class QuizSummary(BaseModel):
    code: str
    kind: Kind
    created: str
    title: str
    questions: int
    papers: int


class Version(PaperSummary):
    questions: list[dict[str, Any]]


class QuizDetail(BaseModel):
    code: str
    title: str
    versions: list[Version]
    corrected: list[dict[str, Any]] = Field([], description="The papers that corrections apply to, if there are any.")


def _students(roster: list[RosterEntry]) -> list[Student]:
    students = []
    for index, each in enumerate(roster):
        with blaming(f"roster.{index}.name"):
            students.append(replace(typed_student(each.name, each.id, each.email), large_print=each.large_print))
    if (twice := repeated_id(students)) is not None:
        raise FieldError(f"roster.{twice}.id", f"Two students have the id {students[twice].id}.")
    return students


def _options(service: Service, order: Order) -> dict[str, Any]:
    """Each field is tried by itself, so that a refusal can name it."""
    known = service.catalogue
    checks: dict[str, Any] = {
        "topics": lambda name: name == "all" or known.topic(name),
        "templates": known.template,
        "formats": check_format,
        "avoid": partial(outline, db=service.db),
    }
    for field, check in checks.items():
        for index, value in enumerate(getattr(order, field)):
            with blaming(f"{field}.{index}"):
                check(value)
    if order.roster and order.versions:
        raise FieldError("versions", "Give 'versions' or a 'roster', not both: each student gets their own version.")
    if not (order.topics or order.templates or order.avoid) and order.blueprint is None:
        raise FieldError("topics", "Say what to ask, with 'topics', 'templates' or a 'blueprint'.")
    options = order.model_dump(exclude={"topics", "templates", "roster"})
    with blaming("seed"):
        options["seed"] = checked_seed(order.seed)
    if (given := order.blueprint) is not None:
        with blaming("blueprint"):  # text is the file's content, and never its name
            parsed = parse_blueprint(given.encode(), "The blueprint") if isinstance(given, str) else given
            options["blueprint"] = from_blueprint(parsed, known).blueprint
    return options | {
        "topic": order.topics,
        "template": order.templates,
        "roster": _students(order.roster) if order.roster else None,
    }


@router.post("/quizzes", status_code=201)
async def make_quiz(service: Served, order: Order, response: Response) -> Created:
    """Make a quiz and store it. The reply comes when it is done."""
    task = await service.workshop.start(partial(work.make, **await run_in_threadpool(_options, service, order)))
    with blaming("n" if order.blueprint is None else "blueprint"):
        done = await task.finished()
    found = await run_in_threadpool(outline, done.code, db=service.db)
    response.headers["Location"] = f"/api/v1/quizzes/{done.code}"
    return Created(
        code=done.code,
        seed=found.quiz.seed,
        title=found.quiz.form.title,
        papers=[PaperSummary.model_validate(each, from_attributes=True) for each in found.papers],
        files=[
            FileLink(name=f"{file.parent.name}/{file.name}", url=f"/tasks/{task.id}/files/{number}")
            for number, file in enumerate(done.files)
            if file.parent.name in ("papers", "keys")
        ],
        notices=list(map(without_commands, done.notices)),
    )


@router.get("/quizzes", response_model=list[QuizSummary])
def list_quizzes(service: Served, limit: Annotated[int, Query(ge=1, le=10_000)] = 200) -> Any:
    """Newest first."""
    return list(map(asdict, quizgen.list_quizzes(limit=limit, db=service.db)))


@router.get("/quizzes/{code}", response_model=QuizDetail)
def get_quiz(service: Served, found: Found) -> Response:
    """Every version with its givens and keys, as `key --json` prints it. With a paper's code, that version alone."""
    return Response(encode(key_data(*load_with_log(found.code, service.db))), media_type="application/json")


@router.get(
    "/quizzes/{code}/export", response_class=FileResponse, responses={200: {"content": {"application/zip": {}}}}
)
async def export_quiz(
    service: Served,
    found: Found,
    format: Format = "pdf",
    only: Literal["papers", "keys"] | None = None,
    solutions: bool | None = None,
) -> Response:
    """A zip of `papers/`, which is safe to hand out, and `keys/`. With a paper's code, that paper alone."""
    with blaming("format"):
        exporting = partial(
            work.export_archive, code=found.code, only=only, formats=check_format(format), solutions=solutions
        )
        (file,) = (await service.workshop.do(exporting)).files
    return FileResponse(file, filename=file.name, media_type="application/zip")


@router.delete("/quizzes/{code}", status_code=204)
async def delete_quiz(service: Served, found: Whole) -> None:
    """Erase a quiz with its papers, students, links and marks."""
    await service.workshop.do(partial(work.delete, code=found.code))
    await service.workshop.forget_files()
