"""Every version with its givens and keys, for scripts."""

from collections.abc import Iterator
from decimal import Decimal

from msgspec import json

from quizgen.export.interface import File, Run
from quizgen.questions.posed import ChoicePart, NumericPart, Part, SequencePart, asked, key_text, wrong_answers
from quizgen.quizzes.quiz import Item, Paper, Quiz, Student

_encoder = json.Encoder(decimal_format="number")


def files(quiz: Quiz, run: Run) -> Iterator[File]:
    yield File("keys/quiz.json", encode(describe(quiz)))


def encode(value: object) -> bytes:
    return json.format(_encoder.encode(value), indent=1) + b"\n"


def describe(quiz: Quiz) -> dict[str, object]:
    return {"code": quiz.code, "title": quiz.form.title, "versions": [_version(paper) for paper in quiz.papers]}


def person(student: Student | None) -> dict[str, str] | None:
    return {"id": student.id, "name": student.name} if student else None


def _version(paper: Paper) -> dict[str, object]:
    return {
        "code": paper.code,
        "student": person(paper.student),
        "questions": [_question(number, item) for number, item in enumerate(paper.items, 1)],
    }


def _question(number: int, item: Item) -> dict[str, object]:
    return {
        "template": item.variant.template,
        "slot": item.slot,
        "points": item.points,
        "given": item.variant.givens,
        "answers": item.variant.answers,
        "parts": [_part(*labelled) for labelled in item.labelled(number)],
    }


def _part(label: str, part: Part, points: Decimal) -> dict[str, object]:
    entry: dict[str, object] = {"label": label, "kind": part.kind, "points": points, "key": key_text(part)}
    entry |= {"name": part.name, "prompt": asked(part)}
    if isinstance(part, NumericPart):
        entry["tolerance"] = part.tolerance
    elif isinstance(part, ChoicePart):
        entry["options"] = part.options
    elif isinstance(part, SequencePart):
        entry["items"] = part.items
    return entry | {"mistakes": [{"answer": answer, "diagnosis": why} for answer, why in wrong_answers(part)]}
