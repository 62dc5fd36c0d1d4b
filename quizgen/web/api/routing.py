"""What all of the API's routes have in common."""

from typing import Annotated, Any

import msgspec
from fastapi import APIRouter, Depends, Request
from fastapi.security import HTTPBearer
from pydantic import BaseModel, ConfigDict, Field

from quizgen.web.errors import FieldError

Line = Annotated[str, Field(max_length=200)]


class Body(BaseModel):
    """A misspelt field is refused, since ignoring it would quietly make another quiz."""

    model_config = ConfigDict(extra="forbid", strict=True)


class Fault(BaseModel):
    field: str
    message: str


class Refused(BaseModel):
    message: str
    errors: list[Fault]


class Person(BaseModel):
    id: str
    name: str


async def _strict_json(request: Request) -> None:
    """Python's own reader lets through NaN and half a surrogate pair, and neither can be stored or sent back."""
    if "json" in request.headers.get("content-type", "") and (body := await request.body()):
        try:
            msgspec.json.decode(body)
        except (ValueError, msgspec.DecodeError, RecursionError) as error:
            raise FieldError("body", f"The body is not valid JSON: {error}.") from None


def api_router(tag: str) -> APIRouter:
    # The guard checks the secret before any route is chosen. HTTPBearer is here to say so in the OpenAPI document.
    refusals: dict[int | str, dict[str, Any]] = {"4XX": {"model": Refused}, 422: {"model": Refused}}
    dependencies = [Depends(HTTPBearer(auto_error=False)), Depends(_strict_json)]
    return APIRouter(prefix="/api/v1", tags=[tag], dependencies=dependencies, responses=refusals)
