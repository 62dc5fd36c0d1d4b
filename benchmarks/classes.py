"""What jobs start from, made before the clock starts: a class, its stored exam, its answers and its marks."""

import csv
import random
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

import quizgen
from benchmarks import mixes
from quizgen.jobs import making
from quizgen.questions.posed import Part, key_text, wrong_answers
from quizgen.quizzes.quiz import Paper, Quiz

WRONG = 1 / 3
"""The share of wrong answers. After each, follow-through poses the question again."""


def roster(students: int) -> list[dict[str, str]]:
    return [{"name": f"Student {number}", "id": f"{number:05}"} for number in range(students)]


def stored(students: int) -> Quiz:
    """A new copy of this run's exam in the current store, with new codes."""
    return making.store(_drawn(students), None)


def answered(students: int) -> Quiz:
    """The same, with everybody's answers in responses.csv."""
    quiz = stored(students)
    write_csv("responses.csv", [{"paper": paper.code} | answers(paper) for paper in quiz.papers])
    return quiz


def marked(students: int) -> Quiz:
    """The same, marked. The runs of one row share it."""
    return _marked(students, Path.cwd())


def answers(paper: Paper) -> dict[str, str]:
    return {
        label: _typed(part) for number, item in enumerate(paper.items, 1) for label, part, _ in item.labelled(number)
    }


def write_csv(name: str, rows: Sequence[Mapping[str, str]]) -> None:
    with Path(name).open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(dict.fromkeys(label for row in rows for label in row)))
        writer.writeheader()
        writer.writerows(rows)


@cache
def _drawn(students: int) -> Quiz:
    people = [quizgen.Student(each["name"], each["id"]) for each in roster(students)]
    return quizgen.make(template=mixes.exam(), roster=people, formats=(), db="drawn.db").quiz


@cache
def _marked(students: int, folder: Path) -> Quiz:
    quiz = answered(students)
    quizgen.mark(quiz.code, folder / "responses.csv")
    return quiz


def _typed(part: Part) -> str:
    wrong = [text for text, _ in wrong_answers(part)] or ["-"]
    return random.choice(wrong) if random.random() < WRONG else key_text(part)
