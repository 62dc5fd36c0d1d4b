"""Feedback sheets, gradebooks, deleting, and the commands."""

import csv
import io
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import pypdfium2
import pytest
from python_calamine import CalamineWorkbook

import quizgen
from quizgen import QuizgenError
from quizgen.jobs.correcting import correct, corrections
from quizgen.jobs.deleting import delete
from quizgen.jobs.marking import marks, record_responses
from quizgen.jobs.results import feedback, gradebook, responses_file

TYPED = "=SUM(<script>)Xylophone"


@pytest.fixture
def quiz(course):
    """Scores of 11 and 8.5, and one student absent."""
    quiz = course.make(written=True)
    first, second, _ = quiz.papers
    n = second.items[0].variant.givens["side"]
    course.mark(quiz, course.row(first, q4="2 pts"), course.row(second, q1a=2 * n, q1b=6 * n, q4=TYPED))
    record_responses(second.code, points={"4": 1.5}, source="web")
    return quiz


def rows(quiz, format, **options):
    return list(csv.reader(gradebook(quiz.code, format, **options).files[0].read_text("utf-8-sig").splitlines()))


def test_a_feedback_sheet_holds_its_own_student_alone(quiz):
    html = feedback(quiz.papers[1].code, "html").files[0].read_text("utf-8")
    area = quiz.papers[1].items[0].variant.answers["area"]
    for expected in (
        "8.5 of 12",
        "Doubled the side.",
        "Follow-through.",
        f"The floor is {area}.",
        "&lt;script&gt;",
        "&lt;b&gt;Varga",
    ):
        assert expected in html
    for secret in ("<script", "Muñoz", "Says that it stacks", quiz.papers[0].code):
        assert secret not in html
    *own, together = feedback(quiz.code, out="out").files
    texts = [pypdfium2.PdfDocument(path)[0].get_textpage().get_text_range() for path in own]
    assert "Inés Muñoz" in texts[0] and "11 of 12" in texts[0] and "8.5 of 12" in texts[1]
    assert len(pypdfium2.PdfDocument(together)) == 4 and together.parent == Path("out/keys")


def test_each_lms_gets_its_own_layout_and_ids(quiz):
    assert rows(quiz, "canvas") == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Boxes"],
        ["    Points Possible", "", "", "", "", "12"],
        ["Muñoz, Inés", "55", "0042", "im42", "", "11"],
        ["'=Quillon <b>Varga</b>", "", "0107", "qv7", "", "8.5"],
    ]
    assert rows(quiz, "moodle")[:2] == [
        ["Full name", "ID number", "Email address", "Username", "Boxes"],
        ["Inés Muñoz", "0042", "", "im42", "11"],
    ]
    assert rows(quiz, "brightspace") == [
        ["OrgDefinedId", "Username", "Boxes Points Grade", "End-of-Line Indicator"],
        ["#0042", "#im42", "11", "#"],
        ["#0107", "#qv7", "8.5", "#"],
    ]
    made = gradebook(quiz.code, "blackboard", column="Boxes |4711")
    assert made.files[0].read_text("utf-8").splitlines()[:2] == [
        '\ufeff"Last Name","First Name","Username","Student ID","Boxes |4711"',
        '"Muñoz","Inés","im42","0042","11"',
    ]
    assert made.notices == [f"Not in the Blackboard file, as they were absent: Jo Ng ({quiz.papers[2].code})."]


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


def test_workbooks_hold_no_formula_and_no_zero_for_the_absent(quiz):
    record_responses(quiz.papers[0].code, {"3": "=1+1"}, source="web", replace=True)
    book = gradebook(quiz.code).files[0].read_bytes()
    for content in (book, responses_file(quiz.code).content):
        archive = zipfile.ZipFile(io.BytesIO(content))
        assert not any(b"<f>" in archive.read(name) for name in archive.namelist())
        assert b"=1+1" in archive.read("xl/sharedStrings.xml")
    assert b",'=1+1," in responses_file(quiz.code, "csv").content
    lines = CalamineWorkbook.from_filelike(io.BytesIO(book)).get_sheet_by_index(0, load_merged_cells=False).to_python()
    assert [(line[2], line[5], line[7]) for line in lines[1:]] == [
        ("0042", "", "1 waiting"),
        ("0107", 8.5, "marked"),
        ("0200", "", "absent"),
    ]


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


def test_a_papers_code_deletes_its_student_and_a_quizs_code_the_quiz(quiz, course):
    other = course.make(versions=1)
    course.mark(
        other, course.row(other.papers[0]) | {"name": "Wendeline"}, course.row(other.papers[0]) | {"name": "Al"}
    )
    with pytest.raises(QuizgenError, match="several students"):
        delete(other.papers[0].code, apply=True)
    delete(other.code, student="wendeline", apply=True)
    delete(quiz.papers[0].code, apply=True)
    assert course.scores(marks(quiz.code)) == [8.5] and len(marks(other.code).papers) == 1
    Path("quizgen.db.0001.backup").touch()
    assert "0001.backup" in delete(quiz.code, apply=True).notices[0]
    assert [each.code for each in quizgen.list_quizzes()] == [other.code]
    assert not any(each.encode() in on_disk() for each in ("endeline", "Muñoz", "Xylophone", quiz.papers[1].code))


def test_all_students_can_go_while_the_questions_stay(quiz):
    delete(quiz.code, all_students=True, apply=True)
    assert [paper.student for paper in quizgen.load(quiz.code).papers] == [None] * 3 and marks(quiz.code).papers == []


def test_what_waits_is_listed_by_cause_and_says_what_came_from_an_earlier_file(course, cli):
    quiz = course.make(written=True, roster=[quizgen.Student(f"Student {number}") for number in range(8)])
    rows = [course.row(paper, q4="It stacks.") for paper in quiz.papers]
    course.mark(quiz, *rows, name="first.csv")
    listed = cli("mark", quiz.code, course.sheet(*rows, name="second.csv")).stdout
    assert listed.count("must mark it") == 1 and listed.count("It stacks.") == 5 and "and 3 more" in listed
    assert "Student 0: first.csv, row 2, column 4 (stored earlier): 'It stacks.'" in listed
    assert cli("mark", quiz.code, "--all").stdout.count("It stacks.") == 8


def test_the_commands(course, cli):
    quiz = course.make()
    first, second, third = quiz.papers
    cli("responses", quiz.code, "--out", "blank.xlsx")
    sheet = course.sheet(course.row(first), course.row(second, q3="2-Jan"))
    assert "</b>: r.csv, row 3, column 3: '2-Jan'\n" in cli("mark", quiz.code, sheet, "--workers", 1).stdout
    marked = cli.json("mark", quiz.code, sheet)
    assert [(each["code"], each["score"], each["out_of"]) for each in marked["papers"]] == [
        (first.code, 9, 9),
        (second.code, 8, 9),
    ]
    assert marked["absent"] == [third.code] and marked["changed"] == 0
    assert "9 of 9  8 of 8" in cli("correct", quiz.code, 3, "--void", "--reason", "Smudged", "--apply").stdout
    assert cli.json("report", quiz.code, "--format", "html")["statistics"]["scores"] == [8, 8]
    assert "Nothing is deleted yet" in cli("delete", quiz.code).stdout
    assert "Smudged" in cli("correct", quiz.code).stdout
