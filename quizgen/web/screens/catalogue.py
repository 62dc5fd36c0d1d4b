"""What can be asked: the list, a sample of each template, and the solution for your own numbers."""

from decimal import Decimal
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request, Response

import quizgen
from quizgen.jobs.refusals import NotFound
from quizgen.questions.catalogue import Topic
from quizgen.questions.chance import Difficulty
from quizgen.questions.errors import QuizgenError
from quizgen.questions.posed import Style, Variant
from quizgen.questions.template import Template
from quizgen.quizzes.quiz import Item
from quizgen.web.forms import Sent
from quizgen.web.givens_form import GivensForm
from quizgen.web.rendering import page
from quizgen.web.service import Named, Served

router = APIRouter()


def _item(variant: Variant) -> Item:
    return Item("", variant, (Decimal(1),) * len(variant.question.parts))


@router.get("/catalogue")
def catalogue(request: Request, service: Served, q: str = "") -> Response:
    def matches(topic: Topic, template: Template[Any]) -> bool:
        text = f"{topic.title} {template.id} {template.title} {template.kind}".casefold()
        return all(word in text for word in q.casefold().split())

    found = [
        (topic, [each for each in topic.templates if matches(topic, each)]) for topic in service.catalogue.topics()
    ]
    return page(request, "catalogue", q=q, topics=[pair for pair in found if pair[1]], faults=service.catalogue.faults)


@router.get("/catalogue/{topic}/{name}")
def sample(
    request: Request, service: Served, template: Named, difficulty: Difficulty = "medium", style: Style = "open"
) -> Response:
    variant = quizgen.preview(template.id, difficulty=difficulty, style=style, templates=service.catalogue)
    return page(
        request,
        "sample",
        template=template,
        topic=service.catalogue.topic(template.topic),
        item=_item(variant),
        difficulty=template.nearest_difficulty(difficulty),
        style=style,
    )


def _computed(template: Named) -> Template[Any]:
    if template.kind != "computed":
        raise NotFound(f"{template.id} is a concept question, so it has no numbers to change.")
    return template


Computed = Annotated[Template[Any], Depends(_computed)]


@router.get("/catalogue/{topic}/{name}/solve")
def solve_page(request: Request, service: Served, template: Computed) -> Response:
    variant = quizgen.preview(template.id, difficulty="easy", templates=service.catalogue)
    fields = GivensForm(template.givens).filled(variant.givens)
    return page(request, "solve", template=template, fields=fields, item=None, error="")


@router.post("/catalogue/{topic}/{name}/solve")
def solve(request: Request, service: Served, sent: Sent, template: Computed) -> Response:
    form, item, error = GivensForm(template.givens), None, ""
    fields = form.sent(dict(sent.texts), add=sent.text("+add"), remove=sent.text("+remove"))
    if not (sent.text("+add") or sent.text("+remove")):
        try:
            item = _item(quizgen.solve(template.id, form.givens(fields), templates=service.catalogue))
        except QuizgenError as why:
            error = str(why)
    return page(
        request, "solve", status=422 if error else 200, template=template, fields=fields, item=item, error=error
    )
