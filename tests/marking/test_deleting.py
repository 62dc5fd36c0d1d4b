"""Erasing a student or a quiz."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import quizgen
from quizgen import QuizgenError
from quizgen.jobs.correcting import correct, corrections
from quizgen.jobs.deleting import delete
from quizgen.jobs.marking import marks
from tests.marking.conftest import TYPED


def on_disk():
    return b"".join(path.read_bytes() for path in Path().glob("quizgen.db*"))


def test_a_deleted_student_is_gone_from_the_file_and_its_log(course):
    other = course.make()
    with closing(sqlite3.connect("quizgen.db")) as server:  # while it is open, the log is not cleared away
        server.execute("SELECT * FROM quizzes").fetchall()
        quiz = course.make(written=True)
        course.mark(quiz, course.row(quiz.papers[0], q4="2 pts"), course.row(quiz.papers[1], q4=TYPED))
        correct(quiz.papers[1].code, 2, override=1, reason="Had a migraine", apply=True)
        correct(quiz.code, 3, void=True, reason="As qv@example.edu pointed out", apply=True)
        secrets = [b"Quillon", b"qv@example", b'"qv7"', b"Xylophone", b"migraine"]
        assert len(delete(student="0107").what) == 2
        assert all(each in Path("quizgen.db-wal").read_bytes() for each in secrets)
        delete(student="0107", apply=True)
        assert [each for each in secrets if each in on_disk()] == []
    assert course.scores(marks(quiz.code)) == [10] and quizgen.load(other.code).papers[1].student is None
    assert [each.reason for each in corrections(quiz.code)] == ["[deleted]", "As [deleted] pointed out"]


def test_a_papers_code_deletes_its_student_and_a_quizs_code_the_quiz(marked, course):
    other = course.make(versions=1)
    course.mark(
        other, course.row(other.papers[0]) | {"name": "Wendeline"}, course.row(other.papers[0]) | {"name": "Al"}
    )
    with pytest.raises(QuizgenError, match="several students"):
        delete(other.papers[0].code, apply=True)
    delete(other.code, student="wendeline", apply=True)
    delete(marked.papers[0].code, apply=True)
    assert course.scores(marks(marked.code)) == [8.5] and len(marks(other.code).papers) == 1
    Path("quizgen.db.0001.backup").touch()
    assert "0001.backup" in delete(marked.code, apply=True).notices[0]
    assert [each.code for each in quizgen.list_quizzes()] == [other.code]
    assert not any(each.encode() in on_disk() for each in ("endeline", "Muñoz", "Xylophone", marked.papers[1].code))


def test_all_students_can_go_while_the_questions_stay(marked):
    delete(marked.code, all_students=True, apply=True)
    assert [paper.student for paper in quizgen.load(marked.code).papers] == [None] * 3 and marks(
        marked.code
    ).papers == []
