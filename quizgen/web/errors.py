"""Refusals, as a page for a person and as JSON for a script."""

import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager

from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response

from quizgen.jobs.refusals import NotFound, NotNow, Refusal
from quizgen.questions.errors import QuizgenError
from quizgen.web.rendering import page, wants_json
from quizgen.web.wording import without_commands

_TITLES = {404: "Not found", 409: "Not now", 413: "Too large", 429: "Too many requests", 503: "Please try again"}
_FIRST_QUOTED_NAME = re.compile(r"is not valid\. '([\w #]+)'|are not valid\. '([\w #]+)'")


class FieldError(QuizgenError):
    def __init__(self, field: str, message: str) -> None:
        super().__init__(message)
        self.field = field

    def __reduce__(self) -> tuple[object, ...]:
        return FieldError, (self.field, str(self))


@contextmanager
def blaming(field: str) -> Iterator[None]:
    """Lay bad input at one field's door. Where the core names a key within that field, the path goes on to it."""
    try:
        yield
    except (FieldError, NotNow):
        raise
    except QuizgenError as error:
        inner = _FIRST_QUOTED_NAME.search(str(error))
        steps = (inner[1] or inner[2]).split() if inner else []
        path = [str(int(step[1:]) - 1) if re.fullmatch(r"#\d+", step) else step for step in steps]
        raise FieldError(".".join([field, *path]), str(error)) from None


def refuse(request: Request, error: Exception) -> Response:
    status, message, fields = _explained(request, error)
    headers = error.headers if isinstance(error, HTTPException) else None
    if wants_json(request):
        if status == 401 and not request.scope["path"].startswith("/api/"):
            message = "You are signed out. Sign in again in another tab, then send this again."
        errors = [{"field": field, "message": why} for field, why in fields]
        return JSONResponse({"message": message, "errors": errors}, status, headers)
    if status == 401:
        return page(request, "sign_in", status=status, headers=headers)
    return page(request, "error", status=status, headers=headers, title=_TITLES.get(status), message=message)


def _explained(request: Request, error: Exception) -> tuple[int, str, list[tuple[str, str]]]:
    if isinstance(error, HTTPException):
        return error.status_code, error.detail.replace("Not Found", "There is nothing at this address."), []
    if isinstance(error, RequestValidationError):
        fields = [
            (".".join(map(str, each["loc"][1:])) if each["type"] != "json_invalid" else "", each["msg"])
            for each in error.errors()[:20]
        ]
        fields = [(field or "body", why.removeprefix("Value error, ")) for field, why in fields]
        return 422, " ".join(f"'{field}': {why}." for field, why in fields[:3]), fields
    if isinstance(error, ClientDisconnect):
        return 400, "The request ended too soon.", []
    if not isinstance(error, Refusal) and not getattr(request.state, "session", None):
        # Any other error may name a file, a template or a seed.
        logging.getLogger("quizgen").error("A student's request failed. %s", error)
        return 503, "Something went wrong on the server. Try again, and tell your instructor if it goes on.", []
    message = without_commands(str(error))
    status = 404 if isinstance(error, NotFound) else 409 if isinstance(error, NotNow) else 422
    field = error.field if isinstance(error, FieldError) else "code" if "code" in request.path_params else ""
    return status, message, [(field, message)] * bool(field)


HANDLED = (QuizgenError, HTTPException, RequestValidationError, ClientDisconnect)
