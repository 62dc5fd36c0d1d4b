"""Building a quiz, an exam, a worksheet or a bank."""

from functools import partial
from itertools import zip_longest
from typing import Any, Literal

from fastapi import APIRouter, Request, Response
from starlette.concurrency import run_in_threadpool

import quizgen
from quizgen.jobs.outlines import outline
from quizgen.jobs.requests import from_blueprint
from quizgen.quizzes.blueprint import Blueprint, check_size, parse_blueprint, read_blueprint
from quizgen.quizzes.rosters import Roster, parse_roster
from quizgen.web import work
from quizgen.web.bench import Work
from quizgen.web.errors import FieldError, blaming
from quizgen.web.forms import Fields, Picks, Sent, whole_number
from quizgen.web.rendering import page
from quizgen.web.screens.tasks import begin
from quizgen.web.service import Served, Service

router = APIRouter()

_COLUMNS = ("ask", "n", "points", "difficulty", "style")
_RECENT = 50


@router.get("/new")
def builder(request: Request, service: Served, pick: Picks) -> Response:
    earlier = quizgen.list_quizzes(limit=_RECENT, db=service.db)
    return page(request, "builder", topics=service.catalogue.topics(), picks=pick or [""], earlier=earlier)


@router.post("/new")
async def build(request: Request, service: Served, sent: Sent) -> Response:
    making, title = await run_in_threadpool(_asked_for, service, sent)
    return await begin(request, service, making, f"Making “{title}”", "/new", "/quizzes/{code}")


def uploaded_roster(sent: Fields) -> Roster:
    with blaming("roster"):
        return parse_roster(sent.file("roster").content, sent.file("roster").name)


def _asked_for(service: Service, sent: Fields) -> tuple[Work, str]:
    kind = sent.one_of("kind", Literal["quiz", "exam", "worksheet", "bank"]) or "quiz"
    if sent.text("source") == "blueprint":
        with blaming("blueprint"):
            upload = sent.file("blueprint")
            blueprint = from_blueprint(parse_blueprint(upload.content, upload.name), service.catalogue).blueprint
    else:
        blueprint = _typed_blueprint(sent, kind)
    with blaming("avoid"):
        avoid = [outline(code, db=service.db).quiz.code for code in sent.all("avoid") if code]
    options: dict[str, Any] = {"blueprint": blueprint, "avoid": avoid, "seed": sent.text("seed") or None}
    if sent.text("class") == "roster" and kind != "bank":
        roster = uploaded_roster(sent)
        options |= {"roster": roster.students, "notices": roster.notices}
    else:
        with blaming("versions"):
            check_size(blueprint.count, count := sent.whole("versions") or (0 if sent.text("versions") else 1))
        options["variants" if kind == "bank" else "versions"] = count
    if kind == "bank":
        return partial(work.make_bank, **options), blueprint.title
    return partial(work.make, worksheet=kind == "worksheet", **options), blueprint.title


def _typed_blueprint(sent: Fields, kind: str) -> Blueprint:
    entries = [
        {
            "template" if "/" in ask else "topic": ask,
            "n": whole_number("n", n.strip() or "1"),
            "points": points.strip().replace(",", ".") or None,
            "difficulty": difficulty or None,
            "style": style or "open",
        }
        for ask, n, points, difficulty, style in zip_longest(*map(sent.all, _COLUMNS), fillvalue="")
        if ask
    ]
    if not entries:
        raise FieldError("ask", "Choose at least one topic or template.")
    calculator = sent.one_of("calculator", Literal["yes", "no"])
    return read_blueprint(
        {name: sent.text(name) for name in ("course", "date", "duration")}
        | {
            "title": sent.text("title") or {"bank": "Question bank"}.get(kind, kind.capitalize()),
            "instructions": sent.text("instructions", 10_000),
            "paper": sent.text("paper") or "a4",
            "calculator": calculator and calculator == "yes",
            "cover": kind == "exam",
            "formula_sheet": bool(sent.text("formula_sheet")),
            "section": [{"shuffle": bool(sent.text("shuffle")), "questions": entries}],
        },
        "The form",
    )
