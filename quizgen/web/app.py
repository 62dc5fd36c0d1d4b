"""The routes, put together behind the guard."""

from fastapi import FastAPI

from quizgen.web import assets
from quizgen.web.api import making as making_api
from quizgen.web.api import marking as marking_api
from quizgen.web.api import online as online_api
from quizgen.web.api import questions as questions_api
from quizgen.web.api import quizzes as quizzes_api
from quizgen.web.errors import HANDLED, refuse
from quizgen.web.guard import Guard
from quizgen.web.screens import (
    building,
    catalogue,
    marking,
    online,
    practising,
    quizzes,
    results,
    signing_in,
    taking,
    tasks,
)
from quizgen.web.service import Service

# Routes are tried in order, and saves are by far the most frequent.
SCREENS = (taking, practising, assets, signing_in, catalogue, building, quizzes, tasks, online, marking, results)
API = (questions_api, making_api, quizzes_api, marking_api, online_api)


def create_app(service: Service) -> FastAPI:
    # FastAPI's own documentation pages load their scripts from another site.
    app = FastAPI(
        title="quizgen",
        version="1",
        openapi_url="/api/v1/openapi.json",
        docs_url=None,
        redoc_url=None,
    )
    app.state.service = service
    for error in HANDLED:
        app.add_exception_handler(error, refuse)
    for screen in SCREENS:
        app.include_router(screen.router, include_in_schema=False)
    for resource in API:
        app.include_router(resource.router)
    app.add_middleware(Guard, service=service)
    return app
