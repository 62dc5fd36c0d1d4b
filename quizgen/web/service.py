"""What the routes share for the life of the server."""

from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, Self

from fastapi import Depends, Request

import quizgen
from quizgen.jobs.outlines import Outline, outline
from quizgen.jobs.refusals import NotFound
from quizgen.questions.errors import QuizgenError
from quizgen.questions.template import Template
from quizgen.store import database
from quizgen.web import limits
from quizgen.web.saving import Saver
from quizgen.web.sessions import Sessions
from quizgen.web.workshop import Workshop


@dataclass(frozen=True)
class Settings:
    """`url` is the address that people use, if it is not the one listened on."""

    secret: str = field(repr=False)
    host: str = "127.0.0.1"
    url: str | None = None
    db: Path | None = None
    templates: tuple[Path, ...] = ()
    workers: int | None = None


class Service:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.db = database.store_path(settings.db).absolute()
        self.catalogue = quizgen.catalogue(settings.templates)
        self.sessions = Sessions(settings.secret)
        self.workshop = Workshop(self.db, settings.templates, settings.workers)
        self.saver = Saver(self.db)
        self.link_rate = limits.Rate(limits.PER_QUIZ_LINK)
        self.practice_rate = limits.Rate(limits.PRACTICE_PER_ADDRESS)
        self._open = ExitStack()

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            database.set_up(self.db)
            # SQLite folds its log into the store whenever the last connection closes. This idle one spares each save that.
            stack.enter_context(database.reading(self.db))
            stack.enter_context(self.workshop)
            self.catalogue.topics()
            self._open = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._open.close()


async def _service(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


Served = Annotated[Service, Depends(_service)]


def _outline(code: str, service: Served) -> Outline:
    return outline(code, db=service.db)


Found = Annotated[Outline, Depends(_outline)]
"""The quiz or paper whose code is in the path."""


def _whole(found: Found) -> Outline:
    if found.code != found.quiz.code:
        raise NotFound(f"{found.code} is one paper of the quiz {found.quiz.code}. Use that code here.")
    return found


Whole = Annotated[Outline, Depends(_whole)]
"""The same, where a paper's code will not do."""


def _template(topic: str, name: str, service: Served) -> Template[Any]:
    try:
        return service.catalogue.template(f"{topic}/{name}")
    except QuizgenError as error:
        raise NotFound(str(error)) from None


Named = Annotated[Template[Any], Depends(_template)]
"""The template whose id is in the path."""


def public_url(request: Request, path: str) -> str:
    """A link to hand to somebody else."""
    return (request.app.state.service.settings.url or str(request.base_url).rstrip("/")) + path
