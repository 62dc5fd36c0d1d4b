"""What a release stored opens, whole, in every later one.

Each folder in `released/` holds a store as that release wrote it, and what it said of its quizzes then. Never edit them.
"""

import json
import shutil
from html import unescape
from pathlib import Path

import pytest

import quizgen
from quizgen.jobs.practice import list_practice
from quizgen.jobs.sitting import sitting
from tests.pdfs import file_named, text_of

RELEASES = sorted((Path(__file__).parent / "released").iterdir())


def holds(now, then):
    """A later release may add fields, and nothing else."""
    if isinstance(then, dict):
        return all(holds(now[name], value) for name, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def expected(request):
    shutil.copy(request.param / "store.sqlite", "quizgen.db")
    return json.loads((request.param / "expected.json").read_text(encoding="utf-8"))


def test_it_gives_the_same_questions_and_keys(expected):
    assert [each.code for each in quizgen.list_quizzes()] == expected["codes"]
    for code, then in expected["keys"].items():
        path = file_named(quizgen.export_quiz(code, "json"), "quiz.json")
        assert holds(json.loads(path.read_text(encoding="utf-8")), then)


def test_it_reprints_without_the_templates(expected):
    made = quizgen.export_quiz(expected["exam"], ["pdf", "html"], solutions=False)
    printed = text_of(file_named(made, "all-papers"))
    pages = unescape("".join(path.read_text(encoding="utf-8") for path in made.files if path.suffix == ".html"))
    assert all(text in printed and text in pages for text in expected["printed"])


def test_it_keeps_its_marks_corrections_and_practice_links(expected):
    assert {paper.code: str(paper.score) for paper in quizgen.marks(expected["exam"]).papers} == expected["scores"]
    assert [each.reason for each in quizgen.corrections(expected["exam"])] == ["The figure was faint"]
    assert [each.title for each in list_practice()] == ["Week 1"]


def test_it_keeps_a_students_link_and_saved_answers(expected):
    opened = sitting(expected["online"]["token"])
    assert (
        opened.state == "open"
        and {label: list(boxes) for label, boxes in opened.answers.items()} == expected["online"]["answers"]
    )
