"""Feedback sheets and gradebooks."""

import csv
import io
import zipfile
from pathlib import Path

import pytest
from python_calamine import CalamineWorkbook

import quizgen
from quizgen import QuizgenError
from quizgen.jobs.marking import record_responses
from quizgen.jobs.results import feedback, gradebook, responses_file
from tests.pdfs import page_texts


def rows(quiz, format, **options):
    return list(csv.reader(gradebook(quiz.code, format, **options).files[0].read_text("utf-8-sig").splitlines()))


def test_a_feedback_sheet_holds_its_own_student_alone(marked):
    html = feedback(marked.papers[1].code, "html").files[0].read_text("utf-8")
    area = marked.papers[1].items[0].variant.answers["area"]
    for expected in (
        "8.5 of 12",
        "Doubled the side.",
        "Follow-through.",
        f"The floor is {area}.",
        "&lt;script&gt;",
        "&lt;b&gt;Varga",
    ):
        assert expected in html
    for secret in ("<script", "Muñoz", "Says that it stacks", marked.papers[0].code):
        assert secret not in html
    *own, together = feedback(marked.code, out="out").files
    texts = [page_texts(path)[0] for path in own]
    assert "Inés Muñoz" in texts[0] and "11 of 12" in texts[0] and "8.5 of 12" in texts[1]
    assert len(page_texts(together)) == 4 and together.parent == Path("out/keys")


def test_each_lms_gets_its_own_layout_and_ids(marked):
    assert rows(marked, "canvas") == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Boxes"],
        ["    Points Possible", "", "", "", "", "12"],
        ["Muñoz, Inés", "55", "0042", "im42", "", "11"],
        ["'=Quillon <b>Varga</b>", "", "0107", "qv7", "", "8.5"],
    ]
    assert rows(marked, "moodle")[:2] == [
        ["Full name", "ID number", "Email address", "Username", "Boxes"],
        ["Inés Muñoz", "0042", "", "im42", "11"],
    ]
    assert rows(marked, "brightspace") == [
        ["OrgDefinedId", "Username", "Boxes Points Grade", "End-of-Line Indicator"],
        ["#0042", "#im42", "11", "#"],
        ["#0107", "#qv7", "8.5", "#"],
    ]
    made = gradebook(marked.code, "blackboard", column="Boxes |4711")
    assert made.files[0].read_text("utf-8").splitlines()[:2] == [
        '\ufeff"Last Name","First Name","Username","Student ID","Boxes |4711"',
        '"Muñoz","Inés","im42","0042","11"',
    ]
    assert made.notices == [f"Not in the Blackboard file, as they were absent: Jo Ng ({marked.papers[2].code})."]


def test_an_unfinished_or_unknown_student_gets_no_lms_score(course):
    quiz = course.make(
        roster=[quizgen.Student("Al Lee", "7"), quizgen.Student("Bo Li"), quizgen.Student("Cy Orr", "9")],
        title="Final Grade (2026)",
    )
    course.mark(quiz, course.row(quiz.papers[0]), course.row(quiz.papers[1]), course.row(quiz.papers[2], q3="?"))
    header, _, only = rows(quiz, "canvas")
    assert header[-1] == "Final-Grade 2026" and only == ["Al Lee", "", "7", "", "", "9"]
    notices = " ".join(gradebook(quiz.code, "canvas").notices)
    assert "Bo Li" in notices and "Cy Orr" in notices
    with pytest.raises(QuizgenError, match="finds students by username"):
        gradebook(quiz.code, "blackboard")


def test_a_make_up_takes_ids_from_the_exam_where_a_name_leaves_no_doubt(course):
    known = [("Jo Ng", "1"), ("Al Lee", "2"), ("Al Lee", "3"), ("Bo Yu", "4"), ("Cy Oz", "5"), ("Di Wu", "6")]
    roster = [quizgen.Student(name, id, {"student_id": id, "username": f"u{id}"}) for name, id in known]
    questions = [{"template": "course/box"}]
    exam = course.make(roster=roster, questions=questions)
    sitting = [*map(quizgen.Student, ["jo ng", "Al Lee", "Bo Yu", "Bo Yu", "New One"]), quizgen.Student("Cy Oz", "9")]
    options = {"formats": (), "templates": course.templates()}
    made = quizgen.make(avoid=exam.code, roster=sitting, **options)
    assert [paper.student for paper in made.quiz.papers[1:]] == sitting[1:]
    assert "jo ng (1)" in made.notices[0] and "Al Lee, Bo Yu, Bo Yu." in made.notices[1]
    assert quizgen.add(made.code, roster=[quizgen.Student("Di Wu")], **options).quiz.papers[-1].student == roster[-1]
    course.mark(made.quiz, course.row(made.quiz.papers[0]))
    assert '"u1","1"' in gradebook(made.code, "blackboard").files[0].read_text("utf-8")


def test_workbooks_hold_no_formula_and_no_zero_for_the_absent(marked):
    record_responses(marked.papers[0].code, {"3": "=1+1"}, source="web", replace=True)
    book = gradebook(marked.code).files[0].read_bytes()
    for content in (book, responses_file(marked.code).content):
        archive = zipfile.ZipFile(io.BytesIO(content))
        assert not any(b"<f>" in archive.read(name) for name in archive.namelist())
        assert b"=1+1" in archive.read("xl/sharedStrings.xml")
    assert b",'=1+1," in responses_file(marked.code, "csv").content
    lines = CalamineWorkbook.from_filelike(io.BytesIO(book)).get_sheet_by_index(0, load_merged_cells=False).to_python()
    assert [(line[2], line[5], line[7]) for line in lines[1:]] == [
        ("0042", "", "1 waiting"),
        ("0107", 8.5, "marked"),
        ("0200", "", "absent"),
    ]
