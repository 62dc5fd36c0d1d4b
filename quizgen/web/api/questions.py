"""Topics and templates, and solving or marking one question."""

from typing import Any, Literal

from pydantic import BaseModel, Field

import quizgen
from quizgen.export.text import question_text, solution_text
from quizgen.jobs.answering import mark_question
from quizgen.marking.options import texts_of
from quizgen.questions.chance import Difficulty
from quizgen.questions.posed import ChoicePart, SequencePart, Variant, asked, key_text
from quizgen.web.api.routing import Body, Line, api_router
from quizgen.web.errors import blaming
from quizgen.web.service import Named, Served, Service

router = api_router("questions")

Cell = str | int | float | None
Answer = Cell | list[Cell] | list[list[Cell]]
_EXAMPLE = {"input": [224, 224], "kernel": 7, "padding": 3, "stride": 2}


class TemplateSummary(BaseModel):
    id: str
    title: str
    kind: Literal["computed", "concept"]
    difficulties: list[Difficulty]
    calculator: bool


class TopicSummary(BaseModel):
    topic: str
    title: str
    templates: list[TemplateSummary]


class TemplateDetail(BaseModel):
    id: str
    title: str
    given_schema: dict[str, Any]
    given: dict[str, Any] = Field(description="A freshly drawn example.")


class Problem(Body):
    template: Line = Field(examples=["cnn-size/layer"])
    given: dict[str, Any] = Field(examples=[_EXAMPLE])


class PartSolved(BaseModel):
    name: str
    kind: str
    prompt: str
    options: list[str]
    key: str


class Solved(BaseModel):
    answers: dict[str, Any] = Field(description="Unrounded, by the parts' names.")
    parts: list[PartSolved]
    question: str
    solution: str


class Attempt(Problem):
    answers: dict[str, Answer] = Field(description="By the parts' names, as a student would type them.")


class PartJudged(BaseModel):
    name: str
    outcome: str
    credit: float
    diagnoses: list[str]
    note: str


class Judgement(BaseModel):
    parts: list[PartJudged]


@router.get("/topics", response_model=list[TopicSummary])
def list_topics(service: Served) -> Any:
    """What can be asked."""
    return [topic.describe() for topic in service.catalogue.topics()]


@router.get("/templates/{topic}/{name}")
def get_template(service: Served, template: Named) -> TemplateDetail:
    """The givens that a template takes."""
    given = quizgen.preview(template.id, templates=service.catalogue).givens
    schema = template.givens.model_json_schema()
    return TemplateDetail(id=template.id, title=template.title, given_schema=schema, given=given)


def _solved(service: Service, problem: Problem) -> Variant:
    with blaming("template"):
        service.catalogue.template(problem.template)
    with blaming("given"):
        return quizgen.solve(problem.template, problem.given, templates=service.catalogue)


@router.post("/solve")
def solve(service: Served, problem: Problem) -> Solved:
    """The answers and the worked solution for your own numbers."""
    variant = _solved(service, problem)
    parts = [
        PartSolved(
            name=part.name,
            kind=part.kind,
            prompt=asked(part),
            options=list(texts_of(part)) if isinstance(part, ChoicePart | SequencePart) else [],
            key=key_text(part),
        )
        for part in variant.question.parts
    ]
    question, solution = question_text(variant.question), solution_text(variant.question)
    return Solved(answers=variant.answers, parts=parts, question=question, solution=solution)


@router.post("/mark")
def mark(service: Served, attempt: Attempt) -> Judgement:
    """Mark answers to one question, with follow-through. Letters mean the options as `solve` lists them. Nothing is stored."""
    variant = _solved(service, attempt)
    with blaming("answers"):
        judged = mark_question(variant, attempt.answers, templates=service.catalogue)
    return Judgement(
        parts=[
            PartJudged(
                name=part.name,
                outcome=each.outcome,
                credit=float(each.credit),
                diagnoses=list(each.diagnoses),
                note=each.note,
            )
            for part, each in zip(variant.question.parts, judged)
        ]
    )
