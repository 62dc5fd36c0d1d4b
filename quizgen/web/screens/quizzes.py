"""Stored quizzes and their papers: finding, seeing, changing, downloading and deleting them."""

from functools import partial
from typing import Any, Literal

from fastapi import APIRouter, Request, Response
from starlette.concurrency import run_in_threadpool

import quizgen
from quizgen.export.interface import check_format
from quizgen.jobs import deleting
from quizgen.jobs.amending import refuse_redraw
from quizgen.jobs.classes import typed_student
from quizgen.jobs.downloads import blueprint_file
from quizgen.jobs.outlines import outline
from quizgen.jobs.refusals import NotFound
from quizgen.questions.chance import Difficulty
from quizgen.web import work
from quizgen.web.errors import FieldError, blaming
from quizgen.web.forms import Sent
from quizgen.web.rendering import attachment, go, page
from quizgen.web.screens.building import uploaded_roster
from quizgen.web.screens.tasks import begin
from quizgen.web.service import Found, Served, Whole

router = APIRouter()

_LISTED = 200


@router.get("/")
def home(request: Request, service: Served, q: str = "") -> Response:
    """One box finds a paper by its code, or quizzes by their titles."""
    why = ""
    if q.strip():
        try:
            found = outline(q, db=service.db)
            return go(request, f"/{'quizzes' if found.code == found.quiz.code else 'papers'}/{found.code}")
        except NotFound as error:
            why = str(error) if len(q.replace("-", "").replace(" ", "")) == 8 else ""
    listed = [each for each in quizgen.list_quizzes(db=service.db) if q.strip().casefold() in each.title.casefold()]
    running = [task for task in service.workshop.under_way() if task.title]
    return page(request, "home", quizzes=listed[:_LISTED], more=len(listed) - _LISTED, q=q, why=why, running=running)


@router.get("/quizzes/{code}")
def questions(request: Request, found: Whole) -> Response:
    return page(request, "quiz", found=found)


@router.get("/quizzes/{code}/redraw/{number}")
def redraw_page(request: Request, service: Served, found: Whole, number: int) -> Response:
    if not 1 <= number <= len(found.quiz.slots):
        raise NotFound(f"This quiz has no question {number}.")
    slot = found.quiz.slots[number - 1]
    topics, item = service.catalogue.topics(), found.paper.find(slot.id)[1]
    return page(request, "redraw", found=found, slot=slot, number=number, item=item, topics=topics)


@router.post("/quizzes/{code}/redraw/{number}")
async def redraw(request: Request, service: Served, found: Whole, sent: Sent, number: int) -> Response:
    refuse_redraw(found.code, sat=found.sat)
    options = {"template": sent.text("template") or None, "difficulty": sent.one_of("difficulty", Difficulty)}
    redrawing, here = partial(work.redraw, code=found.code, number=number, **options), f"/quizzes/{found.code}"
    return await begin(request, service, redrawing, f"Redrawing question {number}", here, f"{here}#q{number}")


@router.get("/quizzes/{code}/papers")
def papers(request: Request, found: Whole) -> Response:
    return page(request, "papers", found=found)


@router.post("/quizzes/{code}/papers")
async def add_papers(request: Request, service: Served, found: Whole, sent: Sent) -> Response:
    options: dict[str, Any]
    if sent.text("add") == "roster":
        roster = await run_in_threadpool(uploaded_roster, sent)
        options = {"roster": roster.students, "notices": roster.notices}
    elif sent.text("add") == "versions":
        options = {"versions": sent.whole("versions") or 0}
    else:
        with blaming("name"):
            options = {"roster": [typed_student(sent.text("name"), sent.text("id"))]}
    adding = partial(work.add, code=found.code, **options)
    here = f"/quizzes/{found.code}/papers"
    return await begin(request, service, adding, "Adding papers", here, here)


@router.get("/papers/{code}")
def paper(request: Request, found: Found) -> Response:
    return page(request, "paper", found=found)


@router.get("/quizzes/{code}/download")
def download_page(request: Request, found: Whole) -> Response:
    return page(request, "download", found=found)


@router.post("/quizzes/{code}/download")
async def download(request: Request, service: Served, found: Found, sent: Sent) -> Response:
    """With a paper's code, that paper alone."""
    with blaming("format"):
        format = check_format(sent.text("format") or "pdf")
    solutions = sent.one_of("solutions", Literal["yes", "no"])
    options = {"solutions": solutions and solutions == "yes", "large_print": bool(sent.text("large_print"))}
    back = f"/quizzes/{found.code}/download" if found.code == found.quiz.code else f"/papers/{found.code}"
    exporting = partial(work.export, code=found.code, formats=format, **options)
    return await begin(request, service, exporting, f"Files for {found.quiz.form.title}", back)


@router.get("/quizzes/{code}/blueprint")
def blueprint(found: Whole) -> Response:
    return attachment(f"blueprint-{found.code}.toml", blueprint_file(found.quiz), "application/toml")


@router.get("/quizzes/{code}/delete")
def delete_page(request: Request, service: Served, found: Found, students: bool = False) -> Response:
    """With a paper's code, its student."""
    doomed = deleting.delete(found.code, all_students=students, db=service.db)
    return page(request, "delete", found=found, what=doomed.what, notices=doomed.notices, students=students)


@router.post("/quizzes/{code}/delete")
async def delete(request: Request, service: Served, found: Found, sent: Sent) -> Response:
    if not sent.text("sure"):
        raise FieldError("sure", "Tick the box to confirm.")
    everything = found.code == found.quiz.code and not sent.text("students")
    here = f"/quizzes/{found.quiz.code}/papers"
    await service.workshop.forget_files()
    erasing = partial(work.delete, code=found.code, all_students=bool(sent.text("students")))
    return await begin(request, service, erasing, "Deleting", here, "/" if everything else here)
