"""After marking: corrections, the report, feedback sheets and gradebooks."""

from collections.abc import Mapping
from functools import partial
from typing import Any, Literal

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse

from quizgen.jobs import correcting, marking, results
from quizgen.jobs.outlines import Outline, outline
from quizgen.marking.statistics import class_statistics
from quizgen.questions.errors import QuizgenError
from quizgen.questions.numbers import plural
from quizgen.web import work
from quizgen.web.errors import FieldError, blaming
from quizgen.web.forms import Sent, whole_number
from quizgen.web.rendering import go, page
from quizgen.web.screens.tasks import begin
from quizgen.web.service import Served, Service, Whole

router = APIRouter()

_SWITCHES = ("void", "full_marks", "rekey")
_WITH_A_VALUE = ("accept", "accept_mistake", "points", "override")
_FIELDS = ("action", "question", "value", "paper", "student")
_REPORT_POLICY = "sandbox allow-same-origin; default-src 'none'; img-src data:; style-src 'unsafe-inline'"


def _correct(service: Service, found: Outline, asked: Mapping[str, str], **applying: Any) -> correcting.Corrected:
    action, value, code = asked["action"], asked["value"], found.code
    options: dict[str, Any] = {"question": asked["question"]}
    if action == "undo":
        options = {"undo": whole_number("value", value)}
    elif action in _SWITCHES:
        options[action] = True
    elif action in _WITH_A_VALUE:
        options[action] = value
    else:
        raise FieldError("action", "Choose what to do.")
    if asked["paper"] and action in ("accept", "override"):
        with blaming("paper"):
            paper = outline(asked["paper"], db=service.db)
        if paper.quiz.code != found.code:
            raise FieldError("paper", f"{paper.code} belongs to another quiz.")
        code = paper.code
    if action == "override":
        options["student"] = asked["student"] or None
    return correcting.correct(code, **options, **applying, db=service.db, templates=service.catalogue)


@router.get("/quizzes/{code}/corrections")
def corrections_page(request: Request, service: Served, found: Whole) -> Response:
    """With a correction in the query, it shows whose marks that would change."""
    asked = {name: request.query_params.get(name, "").strip() for name in _FIELDS}
    preview, error = None, ""
    if asked["action"]:
        try:
            preview = _correct(service, found, asked)
        except QuizgenError as why:
            error = str(why)
    log = correcting.corrections(found.code, db=service.db)
    values = {"asked": asked, "preview": preview, "error": error, "log": log, "undone": {each.undoes for each in log}}
    return page(request, "corrections", status=422 if error else 200, found=found, **values)  # type: ignore[arg-type]


@router.post("/quizzes/{code}/corrections")
def apply(request: Request, service: Served, found: Whole, sent: Sent) -> Response:
    if not (reason := sent.text("reason", correcting.LONGEST_REASON)):
        raise FieldError("reason", "Say why, for the log.")
    done = _correct(service, found, {name: sent.text(name, 4_000) for name in _FIELDS}, reason=reason, apply=True)
    note = f"{done.correction.summary}. It changed the marks of {plural(len(done.changes), 'student')}."
    return go(request, f"/quizzes/{found.code}/corrections", [note, *done.notices])


@router.get("/quizzes/{code}/results")
def results_page(request: Request, service: Served, found: Whole) -> Response:
    marks = marking.marks(found.code, db=service.db)
    return page(request, "results", found=found, figures=class_statistics(marks) if marks.papers else None)


@router.get("/quizzes/{code}/report")
def report(service: Served, found: Whole) -> Response:
    content = results.report_file(found.code, "html", db=service.db).content
    return HTMLResponse(content, headers={"Content-Security-Policy": f"{_REPORT_POLICY}; frame-ancestors 'none'"})


@router.post("/quizzes/{code}/results")
async def files(request: Request, service: Served, found: Whole, sent: Sent) -> Response:
    wanted = sent.one_of("file", Literal["report", "feedback", "gradebook"]) or "report"
    jobs = {
        "report": partial(work.report, code=found.code),
        "feedback": partial(work.feedback, code=found.code),
        "gradebook": partial(
            work.gradebook, code=found.code, format=sent.text("format") or "xlsx", column=sent.text("column") or None
        ),
    }
    title = f"{wanted.capitalize()} for {found.quiz.form.title}"
    return await begin(request, service, jobs[wanted], title, f"/quizzes/{found.code}/results")
