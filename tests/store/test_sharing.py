"""Long work keeps the store to itself only while it writes."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import quizgen
from quizgen import Student
from quizgen.store import erasing


def another_can_write():
    with closing(sqlite3.connect("quizgen.db", timeout=0)) as other:
        try:
            other.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError:
            return False
    return True


@pytest.mark.parametrize(
    ("make", "amend", "options"),
    [
        ("make", "add", {"versions": 2}),
        ("make", "redraw", {"number": 1}),
        ("bank", "add_variants", {"count": 2}),
    ],
)
def test_others_can_write_while_questions_are_drawn(make, amend, options):
    code, free = getattr(quizgen, make)(template="cnn-size/layer", formats=()).code, []
    getattr(quizgen, amend)(code, **options, formats=(), progress=lambda *_: free.append(another_can_write()))
    assert set(free) == {True}


@pytest.mark.parametrize("other", ["add", "redraw"])
def test_an_addition_builds_on_a_change_that_was_stored_while_it_drew(other):
    code = quizgen.make("cnn-size", n=2, roster=[Student("Ada")], formats=()).code
    options = {"roster": [Student("Bo")]} if other == "add" else {"number": 1, "template": "knn/classify"}
    waiting = [lambda: getattr(quizgen, other)(code, **options, formats=())]
    made = quizgen.add(code, roster=[Student("Chen")], formats=(), progress=lambda *_: waiting and waiting.pop()())
    quiz = quizgen.load(code)
    assert quiz == made.quiz
    assert [paper.student.name for paper in quiz.papers] == ["Ada", *["Bo"] * (other == "add"), "Chen"]
    assert len({tuple(item.variant.template for item in paper.items) for paper in quiz.papers}) == 1
    assert len({paper.items[0].variant.fingerprint for paper in quiz.papers}) == len(quiz.papers)


def test_others_can_write_while_a_deletion_searches_and_while_it_waits_for_a_reader(monkeypatch):
    quizgen.make("cnn-size", n=1, roster=[Student("Ada Quillon", "7")], formats=())
    free, traces = [], erasing.traces
    with closing(sqlite3.connect("quizgen.db")) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM students").fetchall()
        monkeypatch.setattr(erasing, "traces", lambda *given: free.append(another_can_write()) or traces(*given))
        monkeypatch.setattr(erasing.time, "sleep", lambda _: free.append(another_can_write()) or reader.rollback())
        quizgen.delete(student="7", apply=True)
        assert free == [True, True]
        assert not any(b"Quillon" in path.read_bytes() for path in Path().glob("quizgen.db*"))
