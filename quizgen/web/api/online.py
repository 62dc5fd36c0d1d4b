"""Giving a quiz online."""

from functools import partial
from typing import Literal

from fastapi import Request
from pydantic import BaseModel
from starlette.concurrency import run_in_threadpool

from quizgen.jobs import online
from quizgen.jobs.outlines import outline
from quizgen.web import work
from quizgen.web.api.routing import Body, Person, api_router
from quizgen.web.service import Served, Whole, public_url

router = api_router("online")


class Step(Body):
    state: Literal["ready", "open", "closed", "released"]


class StudentLink(BaseModel):
    paper: str
    student: Person
    url: str
    answered: int


class Online(BaseModel):
    state: online.State | None
    links: list[StudentLink]


@router.get("/quizzes/{code}/online")
def get_online(request: Request, service: Served, found: Whole) -> Online:
    """The quiz's state, and each student's private link."""
    links = [
        StudentLink(
            paper=each.paper,
            student=Person(id=each.student.id, name=each.student.name),
            url=public_url(request, f"/take/{each.token}"),
            answered=each.answered,
        )
        for each in online.links(found.code, db=service.db)
    ]
    return Online(state=found.online, links=links)


@router.put("/quizzes/{code}/online")
async def set_online(request: Request, service: Served, found: Whole, step: Step) -> Online:
    """Make the links (`ready`), open the quiz, close and mark it, or release the results."""
    if step.state == "closed":
        await service.workshop.do(partial(work.close, code=found.code))
    else:
        await run_in_threadpool(online.STEPS[step.state], found.code, db=service.db)
    return await run_in_threadpool(lambda: get_online(request, service, outline(found.code, db=service.db)))
