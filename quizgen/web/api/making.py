"""Making quizzes and banks."""

from functools import partial
from typing import Annotated, Any

from fastapi import Response
from msgspec.structs import replace
from pydantic import BaseModel, Field
from starlette.concurrency import run_in_threadpool

from quizgen.export.interface import UnsuitableFormat, check_format
from quizgen.jobs.classes import repeated_id, typed_student
from quizgen.jobs.outlines import outline
from quizgen.jobs.requests import checked_seed, from_blueprint
from quizgen.questions.chance import Difficulty
from quizgen.questions.posed import Style
from quizgen.quizzes.blueprint import MOST_QUESTIONS, MOST_VERSIONS, parse_blueprint
from quizgen.quizzes.quiz import PaperSize, Student
from quizgen.web import work
from quizgen.web.api.quizzes import Format, PaperSummary
from quizgen.web.api.routing import Body, Line, api_router
from quizgen.web.bench import Work
from quizgen.web.errors import FieldError, blaming
from quizgen.web.service import Served, Service
from quizgen.web.wording import without_commands

router = api_router("making")

Names = Annotated[list[Line], Field(max_length=500)]


class RosterEntry(Body):
    name: Line = Field(min_length=1)
    id: Line = ""
    email: Line = ""
    large_print: bool = False


class Order(Body):
    topics: Names = Field([], examples=[["cnn-size"]])
    templates: Names = []
    blueprint: dict[str, Any] | str | None = Field(None, description="As JSON, or the text of a TOML file.")
    difficulty: Difficulty | None = None
    style: Style | None = None
    seed: Line | int | None = None
    title: Line | None = None
    calculator: bool | None = None
    avoid: Names = []
    formats: list[Format] = Field([], max_length=20, description="Files to write at once. `export` writes them later.")


class QuizOrder(Order):
    """Give `topics` or `templates`, or else a `blueprint`; and `versions` or a `roster`."""

    n: int | None = Field(None, ge=1, le=MOST_QUESTIONS)
    versions: int | None = Field(None, ge=1, le=MOST_VERSIONS)
    roster: list[RosterEntry] | None = Field(None, min_length=1, max_length=MOST_VERSIONS)
    paper: PaperSize | None = None
    worksheet: bool = False


class BankOrder(Order):
    """Give `topics` or `templates`, or else a `blueprint`."""

    variants: int = Field(
        20, ge=1, le=MOST_VERSIONS, description="Of each template, or each question of the blueprint."
    )
    solutions: bool | None = None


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
    if not (order.topics or order.templates or order.avoid) and order.blueprint is None:
        raise FieldError("topics", "Say what to ask, with 'topics', 'templates' or a 'blueprint'.")
    options = order.model_dump(exclude={"topics", "templates", "roster"})
    with blaming("seed"):
        options["seed"] = checked_seed(order.seed)
    if (given := order.blueprint) is not None:
        with blaming("blueprint"):  # text is the file's content, and never its name
            parsed = parse_blueprint(given.encode(), "The blueprint") if isinstance(given, str) else given
            options["blueprint"] = from_blueprint(parsed, known).blueprint
    return options | {"topic": order.topics, "template": order.templates}


@router.post("/quizzes", status_code=201)
async def make_quiz(service: Served, order: QuizOrder, response: Response) -> Created:
    """Make a quiz and store it. The reply comes when it is done."""
    if order.roster and order.versions:
        raise FieldError("versions", "Give 'versions' or a 'roster', not both: each student gets their own version.")
    options = await run_in_threadpool(_options, service, order)
    options["roster"] = order.roster and await run_in_threadpool(_students, order.roster)
    with blaming("n" if order.blueprint is None else "blueprint"):
        return await _created(service, partial(work.make, **options), response)


@router.post("/banks", status_code=201)
async def make_bank(service: Served, order: BankOrder, response: Response) -> Created:
    """Make a question bank for an LMS and store it. It is fetched, exported and deleted as a quiz is."""
    options = await run_in_threadpool(_options, service, order)
    with blaming("variants" if order.blueprint is None else "blueprint"):
        return await _created(service, partial(work.make_bank, **options), response)


async def _created(service: Service, making: Work, response: Response) -> Created:
    task = await service.workshop.start(making)
    try:
        done = await task.finished()
    except UnsuitableFormat as error:
        raise FieldError("formats", str(error)) from None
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
