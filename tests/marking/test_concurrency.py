"""Marking while others write to the store, and in several processes."""

import shutil

import pytest

import quizgen
from quizgen import QuizgenError
from quizgen.jobs.marking import mark, marks, record_responses
from quizgen.marking import scoring
from quizgen.marking.judging import judge_question
from quizgen.store import database
from tests.marking.conftest import side


@pytest.fixture
def meanwhile(monkeypatch):
    """Has another writer act while the first script is being judged. It fails at once if the store is locked."""
    monkeypatch.setattr(database, "WAIT_SECONDS", 0)

    def arrange(act):
        pending = [act]

        def interrupted(*arguments):
            if pending:
                pending.pop()()
            return judge_question(*arguments)

        monkeypatch.setattr(scoring, "judge_question", interrupted)

    return arrange


def test_two_markings_at_once_keep_each_others_entries(course, meanwhile):
    quiz = course.make()
    first, second, third = map(course.row, quiz.papers)
    meanwhile(lambda: course.mark(quiz, first | {"1a": "", "1b": "5"}, third, name="b.csv"))
    marked = course.mark(quiz, first | {"2": ""}, second, name="a.csv")
    assert marked.marks == marks(quiz.code) and course.scores(marked.marks) == [7, 9, 9] and marked.changed == 5
    assert [(each.kind, each.where) for each in marked.marks.problems] == [("conflict", "a.csv, row 2, column 1b")]


def test_a_sheet_is_marked_by_keys_that_were_corrected_meanwhile(course, meanwhile):
    quiz, fixed = course.make(slip=1), course.templates(revision=2)
    area = side(quiz.papers[0]) ** 2
    meanwhile(lambda: quizgen.correct(quiz.code, 1, rekey=True, reason="A slip", apply=True, templates=fixed))
    course.mark(quiz, {"paper": quiz.papers[0].code, "1a": area, "1b": 3 * area}, templates=fixed)
    assert course.scores(marks(quiz.code)) == [4]


def test_new_keys_reach_a_sheet_that_was_marked_meanwhile(course, meanwhile):
    quiz, fixed = course.make(slip=1), course.templates(revision=2)
    first, second = ({"paper": paper.code, "1a": side(paper) ** 2} for paper in quiz.papers[:2])
    course.mark(quiz, first)
    meanwhile(lambda: course.mark(quiz, first | {"1b": 3 * first["1a"]}, second, templates=fixed))
    done = quizgen.correct(quiz.code, 1, rekey=True, reason="A slip", apply=True, templates=fixed)
    assert [change.after for change in done.changes] == course.scores(marks(quiz.code)) == [4, 2]


def test_a_student_cannot_get_a_second_script_meanwhile(course, meanwhile):
    quiz = course.make(versions=2)
    one, other = (course.row(paper) | {"id": "7"} for paper in quiz.papers)
    meanwhile(lambda: course.mark(quiz, other, name="b.csv"))
    with pytest.raises(QuizgenError, match="answers on both"):
        course.mark(quiz, one)
    assert [each.code for each in marks(quiz.code).papers] == [other["paper"]]


def test_workers_give_the_same_marks_and_name_every_bad_row(course):
    def marked(workers, *rows):
        options = {"templates": course.templates(), "db": f"{workers}.db", "printer": quizgen.Printer(workers)}
        return mark(quiz.code, course.sheet(*rows), **options)

    quiz = course.make(versions=110, db="1.db")
    shutil.copy("1.db", "2.db")
    rows = [course.row(paper, q1a=at, q1b=3 * at) for at, paper in enumerate(quiz.papers)]
    with pytest.raises(QuizgenError, match=r"row 2: it says 'absent'.*\n.*row 112: paper .* is also in row 3\."):
        marked(2, rows[0] | {"3": "absent"}, *rows[1:], rows[1])
    alone, shared = marked(1, *rows), marked(2, *rows)
    assert shared.marks == alone.marks and shared.summary() == alone.summary()
    assert [each.score for each in shared.summary().papers] == course.scores(marks(quiz.code, db="2.db"))


def test_a_quiz_with_marks_is_not_redrawn_even_if_they_arrive_while_it_draws(course):
    quiz = course.make()

    def mark_one(*_):
        record_responses(quiz.papers[0].code, {"3": "A"}, source="web")

    for options in ({"progress": mark_one}, {}):
        with pytest.raises(QuizgenError, match=f"cannot be redrawn.*quizgen correct {quiz.code}"):
            quizgen.redraw(quiz.code, 1, formats=(), templates=course.templates(), **options)
    assert quizgen.load(quiz.code) == quiz
