"""Fetching, exporting and deleting quizzes."""

from functools import partial
from typing import Annotated, Any, Literal

from fastapi import Query, Response
from fastapi.responses import FileResponse
from msgspec.structs import asdict
from pydantic import BaseModel, Field

import quizgen
from quizgen.export.formats.json import encode
from quizgen.export.interface import check_format, format_names
from quizgen.export.overview import key_data
from quizgen.jobs.records import load_with_log
from quizgen.quizzes.quiz import Kind
from quizgen.web import work
from quizgen.web.api.routing import Person, api_router
from quizgen.web.errors import blaming
from quizgen.web.service import Found, Served, Whole

router = api_router("quizzes")

Format = Annotated[str, Field(max_length=20, json_schema_extra={"enum": [*format_names()]})]


class PaperSummary(BaseModel):
    code: str
    student: Person | None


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
