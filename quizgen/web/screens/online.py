"""What the instructor shares with students: a quiz's private links, and practice links."""

from functools import partial
from ipaddress import ip_address
from typing import Literal
from urllib.parse import urlsplit

from fastapi import APIRouter, Request, Response
from starlette.concurrency import run_in_threadpool

from quizgen.jobs import online, practice
from quizgen.jobs.downloads import links_file
from quizgen.questions.chance import Difficulty
from quizgen.questions.posed import Style
from quizgen.web import work
from quizgen.web.errors import FieldError, blaming
from quizgen.web.forms import Picks, Sent
from quizgen.web.rendering import attachment, go, page
from quizgen.web.screens.tasks import begin
from quizgen.web.service import Found, Served, Whole, public_url

router = APIRouter()


def _reach(request: Request) -> dict[str, object]:
    """Where links start, and whether that address means "this computer" wherever it is opened."""
    base = public_url(request, "")
    host = urlsplit(base).hostname or ""
    try:
        return {"base": base, "local": ip_address(host).is_loopback}
    except ValueError:
        return {"base": base, "local": host == "localhost"}


@router.get("/quizzes/{code}/online")
def online_page(request: Request, service: Served, found: Whole) -> Response:
    parts = sum(len(item.part_points) for item in found.paper.items)
    links = online.links(found.code, db=service.db)
    return page(request, "online", found=found, links=links, parts=parts, reach=_reach(request))


@router.post("/quizzes/{code}/online")
async def move(request: Request, service: Served, found: Whole, sent: Sent) -> Response:
    state, here = sent.one_of("state", Literal["ready", "open", "closed", "released"]), f"/quizzes/{found.code}/online"
    if state == "closed":
        return await begin(request, service, partial(work.close, code=found.code), "Closing and marking", here, here)
    if state is None:
        raise FieldError("state", "Say what to do with the quiz.")
    await run_in_threadpool(online.STEPS[state], found.code, db=service.db)
    return go(request, here)


@router.get("/quizzes/{code}/links")
def links_sheet(request: Request, service: Served, found: Whole) -> Response:
    links = [
        (each.student, public_url(request, f"/take/{each.token}")) for each in online.links(found.code, db=service.db)
    ]
    return attachment(f"links-{found.code}.csv", links_file(links), "text/csv")


@router.post("/papers/{code}/link")
def renew(request: Request, service: Served, found: Found) -> Response:
    online.renew_link(found.code, db=service.db)
    note = f"Paper {found.code} has a new link. The old one no longer works, and the answers are kept."
    return go(request, f"/quizzes/{found.quiz.code}/online", [note])


@router.get("/practice")
def practice_page(request: Request, service: Served, pick: Picks) -> Response:
    with blaming("pick"):
        templates = [service.catalogue.template(id) for id in pick if "/" in id]
    return page(
        request,
        "practice_links",
        shared=practice.list_practice(db=service.db),
        topics=service.catalogue.topics(),
        picks=pick,
        templates=templates,
        reach=_reach(request),
    )


@router.post("/practice")
def share(request: Request, service: Served, sent: Sent) -> Response:
    picks = list(dict.fromkeys(sent.all("pick")))[:500]
    with blaming("pick"):
        shared = practice.share_practice(
            [each for each in picks if "/" not in each],
            [each for each in picks if "/" in each],
            title=sent.text("title"),
            difficulty=sent.one_of("difficulty", Difficulty),
            style=sent.one_of("style", Style) or "open",
            db=service.db,
            templates=service.catalogue,
        )
    return go(request, "/practice", [f"The link for {shared.title} is ready to share."])


@router.post("/practice/{token}/end")
def end(request: Request, service: Served, token: str) -> Response:
    practice.end_practice(token, db=service.db)
    return go(request, "/practice", ["That link no longer works."])
