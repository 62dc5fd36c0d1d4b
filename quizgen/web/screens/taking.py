"""A student's own paper, by their private link."""

from typing import Any

import msgspec
from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import JSONResponse

from quizgen.jobs.online import SOURCE
from quizgen.jobs.sitting import sitting
from quizgen.web.forms import Sent
from quizgen.web.rendering import go, page
from quizgen.web.service import Served, Service

router = APIRouter()

_ANSWERS = msgspec.json.Decoder(dict[str, list[str]])


async def _save(service: Service, token: str, typed: dict[str, list[str]]) -> dict[str, str]:
    service.link_rate.take(token[:64])
    return await service.saver.save(token, typed)


@router.post("/take/{token}/answers")
async def save(request: Request, service: Served, token: str) -> Any:
    """Some parts' boxes by label. The reply is sent once they are on disk, and says which cannot be read."""
    try:
        typed = _ANSWERS.decode(await request.body())
    except (msgspec.DecodeError, UnicodeDecodeError):
        raise HTTPException(400, 'Answers should look like {"1a": ["12"]}.') from None
    return JSONResponse({"doubts": await _save(service, token, typed)})


@router.get("/take/{token}")
def paper(request: Request, service: Served, token: str, saved: bool = False) -> Response:
    found = sitting(token, db=service.db)
    if found.state == "open":
        return page(request, "take", sitting=found, token=token, saved=saved)
    return page(request, "taken", sitting=found, source=SOURCE)


@router.post("/take/{token}")
async def save_all(request: Request, service: Served, sent: Sent, token: str) -> Response:
    """For a browser that runs no script. A part with nothing ticked sends nothing, so `part` lists them all."""
    boxes = sent.under("answer.")
    await _save(service, token, {label: boxes.get(label, []) for label in sent.all("part")})
    return go(request, f"/take/{token}?saved=true#finish")
