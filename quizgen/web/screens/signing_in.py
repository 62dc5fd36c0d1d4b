"""Exchanging the secret for a cookie, and the health check."""

from fastapi import APIRouter, HTTPException, Request, Response

from quizgen.web.forms import Sent
from quizgen.web.rendering import go, page
from quizgen.web.service import Served
from quizgen.web.sessions import LIFETIME_SECONDS, cookie_name, is_encrypted

router = APIRouter()


@router.get("/health")
async def health() -> dict[str, str]:
    return {"status": "ok"}


@router.get("/sign-in")
async def sign_in_page(request: Request) -> Response:
    return page(request, "sign_in")


@router.post("/sign-in")
async def sign_in(request: Request, service: Served, sent: Sent) -> Response:
    if not service.sessions.is_secret(sent.texts.get("secret", "").rpartition("#secret=")[2]):
        raise HTTPException(403, "That is not the secret. It changes at each start, so use the newest link.")
    response = go(request, "/")
    secure = is_encrypted(request)
    response.set_cookie(cookie_name(request), service.sessions.start(), LIFETIME_SECONDS, secure=secure, httponly=True)
    return response


@router.post("/sign-out")
async def sign_out(request: Request, service: Served) -> Response:
    service.sessions.end(request)
    response = go(request, "/sign-in")
    response.delete_cookie(cookie_name(request))
    return response
