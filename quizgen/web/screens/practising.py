"""Practice, by the link that an instructor shared."""

import hmac
from base64 import urlsafe_b64decode, urlsafe_b64encode
from typing import Annotated

import msgspec
from fastapi import APIRouter, Depends, Request, Response

from quizgen.jobs import practice
from quizgen.jobs.answering import mark_question
from quizgen.jobs.boxes import answer_in, keyless
from quizgen.jobs.practice import History, Practice, Round
from quizgen.web.forms import Sent
from quizgen.web.guard import address_of
from quizgen.web.rendering import go, page
from quizgen.web.service import Served
from quizgen.web.sessions import is_encrypted

_COOKIE = "practice"
_COOKIE_SECONDS = 180 * 24 * 3600


async def _within_rate(request: Request, service: Served) -> None:
    service.practice_rate.take(address_of(request))


def _practice(service: Served, token: str) -> Practice:
    return practice.find_practice(token, db=service.db)


router = APIRouter(dependencies=[Depends(_within_rate)])
Shared = Annotated[Practice, Depends(_practice)]


def _history(request: Request) -> History:
    """It is not signed: whoever forges it changes only their own practice."""
    try:
        return msgspec.json.decode(urlsafe_b64decode(request.cookies.get(_COOKIE, "") + "=="), type=History)
    except (ValueError, msgspec.DecodeError, RecursionError):
        return History()


def _remembering(request: Request, response: Response, shared: Practice, history: History) -> Response:
    value = urlsafe_b64encode(msgspec.json.encode(history)).decode().rstrip("=")
    path, secure = f"/practise/{shared.token}", is_encrypted(request)
    response.set_cookie(_COOKIE, value, _COOKIE_SECONDS, path=path, secure=secure, httponly=True)
    return response


@router.get("/practise/{token}")
def next_question(request: Request, service: Served, shared: Shared) -> Response:
    history = _history(request)
    found = practice.next_round(shared, history, db=service.db, templates=service.catalogue)
    if found is None:
        return page(request, "practice_empty", title=shared.title, token=shared.token, withdrawn=False)
    response = go(request, f"/practise/{shared.token}/{found.ticket}")
    return _remembering(request, response, shared, practice.after_showing(shared, history, found))


@router.get("/practise/{token}/{ticket}")
def question(request: Request, service: Served, shared: Shared, ticket: str) -> Response:
    found = practice.find_round(shared, ticket, db=service.db, templates=service.catalogue)
    return _shown(request, shared, found, _history(request))


@router.post("/practise/{token}/{ticket}")
def answer(request: Request, service: Served, shared: Shared, sent: Sent, ticket: str) -> Response:
    found, history = practice.find_round(shared, ticket, db=service.db, templates=service.catalogue), _history(request)
    if found is None:
        return _shown(request, shared, None, history)
    parts, boxes = {label: part for label, part, _ in found.item.labelled(1)}, sent.under("answer.")
    texts = [answer_in(part, boxes.get(label, ())) for label, part in parts.items()]
    judged = dict(zip(parts, mark_question(found.item.variant, texts, templates=service.catalogue)))
    second = hmac.compare_digest(sent.text("second_try").encode(errors="replace"), found.second_try.encode())
    gave_up = second and bool(sent.text("give_up"))
    doubts = {label: each.note for label, each in judged.items() if each.outcome == "unreadable"}
    if (doubts or not any(texts)) and not gave_up:  # neither uses up a try
        stage = "unread" if doubts else "empty"
        return _shown(request, shared, found, history, stage=stage, second=second, answers=boxes, doubts=doubts)
    right = all(each.outcome in ("right", "written") for each in judged.values())
    history = history if second else practice.after_first_try(history, found, right=right)
    stage = "right" if right else "solved" if second else "again"
    response = _shown(request, shared, found, history, stage=stage, second=True, answers=boxes, judged=judged)
    return _remembering(request, response, shared, history)


def _shown(
    request: Request, shared: Practice, found: Round | None, history: History, stage: str = "new", **values: object
) -> Response:
    """The page is handed the key only in the stages that show it."""
    if found is None:
        return page(request, "practice_empty", status=410, title=shared.title, token=shared.token, withdrawn=True)
    second = values.pop("second", False)
    return page(
        request,
        "practise",
        **{"answers": {}, "doubts": {}, "judged": {}} | values,  # type: ignore[arg-type]
        title=shared.title,
        token=shared.token,
        topic=found.topic,
        history=history,
        stage=stage,
        second_try=found.second_try if second else "",
        item=found.item if stage in ("right", "solved") else keyless(found.item),
    )
