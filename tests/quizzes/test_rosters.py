"""Class lists as people have them."""

import datetime
import io
import zipfile

import pytest
import xlsxwriter

from quizgen import QuizgenError
from quizgen.quizzes import spreadsheets
from quizgen.quizzes.rosters import MOST_ROSTER_BYTES, parse_roster, sample_roster

ROWS = [["First name", "Last name", "Student ID"], ["Inés", "Muñoz", "0042"], ["Jo", "D'Arcy", "0107"]]
CLASS = [("Inés Muñoz", "0042"), ("Jo D'Arcy", "0107")]


def text(rows=ROWS, separator=",", ending="\n"):
    return ending.join(separator.join(row) for row in rows) + ending


def read(content):
    return parse_roster(content.encode() if isinstance(content, str) else content, "class.csv")


def people(content):
    return [(student.name, student.id) for student in read(content).students]


def workbook(*sheets):
    output = io.BytesIO()
    with xlsxwriter.Workbook(output, {"default_date_format": "yyyy-mm-dd"}) as book:
        for rows in sheets:
            sheet = book.add_worksheet()
            for number, row in rows.items() if isinstance(rows, dict) else enumerate(rows):
                sheet.write_row(number, 0, row)
    return output.getvalue()


@pytest.mark.parametrize("name", ["canvas.csv", "moodle.csv", "blackboard.xls", "brightspace.csv"])
def test_each_lms_sample_gives_the_same_six(name, shared):
    assert people((shared / "samples" / f"roster-{name}").read_bytes()) == [
        ("Zoë Núñez", "00417"),
        ("Sam O'Brien", "00982"),
        ("Thị Lan Nguyễn", "01033"),
        ("Alex Lee", "01200"),
        ("Alex Lee", "01201"),
        ("王芳", "01377"),
    ]


SPELLINGS = {
    **{f"separator {each!r}": text(separator=each) for each in (",", ";", "\t", "|", ", ")},
    **{f"ending {each!r}": text(ending=each) for each in ("\r\n", "\r", "\r\r\n", "\n\n")},
    **{each: text().encode(each) for each in ("utf-8-sig", "utf-16", "utf-32")},
    "header case": text([["FIRST_NAME", " last-name ", "studentid"], *ROWS[1:]]),
    "title": "Vision, spring term\nSection,A\n\n" + text(),
    "separator line": "sep=;\n" + text(separator=";"),
    "blank rows and columns": text([["", *row, "", ""] for row in [[], ROWS[0], ["", ""], *ROWS[1:]]]),
    "footer": text() + "Exported on 3 May 2026\n",
    "header again": text([*ROWS[:2], ROWS[0], ROWS[2]]),
    "ids kept as text": text().replace("0042", '="0042"').replace("0107", "'0107"),
    "decomposed accents": text().replace("é", "e\u0301"),
    "french": text([["Prénom", "Nom", "Numéro d’identification"], *ROWS[1:]]),
    "spanish": text([["Nombre", "Apellido(s)", "Número de ID"], *ROWS[1:]]),
    "one name column": 'ID,Name\n0042,"Muñoz, Inés"\n0107,Jo D\'Arcy',
    "gradescope": "Name,SID,Email,Total Score,1: Size (5.0 pts)\nInés Muñoz,0042,a@x.edu,,\nJo D'Arcy,0107,b@x.edu,,",
    "xlsx": workbook([["Class list"], [], *ROWS]),
    "xlsx, second sheet": workbook([["Read me first"]], ROWS),
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_any_spelling_gives_the_same_class(spelling):
    assert people(SPELLINGS[spelling]) == CLASS


def test_canvas_rows_that_are_not_students_are_reported_and_its_ids_are_kept():
    roster = read(
        "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7)\n,,,,,Manual Posting\n    Points Possible,,,,,10\n"
        '"Muñoz, Inés",55.0,0042,im42,A,\n"Student, Test",56,,f00d,A,\n'
    )
    (student,) = roster.students
    assert student.identifiers == {
        "first_name": "Inés",
        "last_name": "Muñoz",
        "section": "A",
        "student_id": "0042",
        "canvas_id": "55",
        "username": "im42",
    }
    assert [notice.split(" (")[0] for notice in roster.notices] == [f"class.csv, row {row}" for row in (2, 3, 5)]


def test_staff_are_left_out():
    assert people("Name,Role\nAda Ng,Student\nBo Li,Non-editing teacher\nCy Orr,TA") == [("Ada Ng", "")]


def test_without_ids_the_email_tells_namesakes_apart():
    assert people("Name,Email\nAl Lee,a@x.edu\nAl Lee,b@x.edu") == [("Al Lee", "a@x.edu"), ("Al Lee", "b@x.edu")]


def test_a_plain_list_of_names_is_a_roster():
    roster = read("Tuesday group\n\nMuñoz, Inés\nAl Lee\nAl Lee\nSam Cole, Jr.\nمريم حسن\n")
    assert [each.name for each in roster.students] == ["Inés Muñoz", "Al Lee", "Al Lee", "Sam Cole, Jr.", "مريم حسن"]
    assert "title" in roster.notices[0] and "2 students are called Al Lee" in roster.notices[1]


def test_a_column_says_who_gets_large_print():
    students = read("Name,Large print\nA Ng,yes\nB Ng,X\nC Ng,TRUE\nD Ng,no\nE Ng,").students
    assert [student.large_print for student in students] == [True, True, True, False, False]


def test_a_legacy_encoding_and_ids_stored_as_numbers_are_mentioned():
    assert "is not Unicode" in read(text().encode("cp1252")).notices[0]
    roster = read(workbook([["Name", "ID"], ["A Ng", 42], ["B Ng", 107]]))
    assert [student.id for student in roster.students] == ["42", "107"] and "leading zeros" in roster.notices[0]


def test_a_name_loses_its_control_characters():
    assert people('Name\n"Al\u202e\x07\n  Lee"') == [("Al Lee", "")]


REFUSED = {
    "rows 2 and 4 have the same student id, 0042": text([*ROWS, ["Al", "Lee", "0042"]]),
    r"'Student ID' \(B\) and 'SID' \(C\)": "Name,Student ID,SID\nA,1,2",
    "either 'ID' or 'Student number'": "Name,ID,Student number\nA,1,2",
    "no column holds the names": "Pupil,ID\nAl Lee,1",
    "header row": "Al Lee,0042\nJo Ng,0107",
    "row 2 has 3 cells": "Name,ID\nLee, Al,0042",
    "row 2 opens a quote": 'Name,ID\n"Al Lee,1\nJo Ng,2',
    "row 2, column 'Large print': 'maybe'": "Name,Large print\nAl Lee,maybe",
    r"turned it into 1.23E\+11": "Name,ID\nAl Lee,1.23E+11",
    "turned it into 2026-03-01": workbook([["Name", "ID"], ["Al Lee", datetime.date(2026, 3, 1)]]),
    "200 characters": "Name\n" + "a" * 201,
    "is empty": " \n",
    "lists no students": "Name,ID\n",
    "not a table": bytes(range(256)) * 8,
    "row 1 is not a name": b"%PDF-1.7\n",
    "row 2 is not a name": "Al Lee\n<table><tr><td>Jo Ng</td></tr></table>",
    "no class list": "{\\rtf1\\ansi\nAl Lee\\\n}",
    "damaged": workbook(ROWS)[:900],
    "larger than 10,000,000 bytes": b"a" * (MOST_ROSTER_BYTES + 1),
    "past 50,000 rows": workbook({0: ["Name"], 1_000_000: [None] * 16_000 + ["stray"]}),
    "the limit is 10,000": "Al Lee\n" * 10_001,
}


@pytest.mark.parametrize("message", REFUSED)
def test_a_refusal_names_its_cause(message):
    with pytest.raises(QuizgenError, match=message):
        read(REFUSED[message])


def test_a_workbook_that_unpacks_past_the_limit_is_refused(monkeypatch):
    content = workbook(ROWS)
    size = sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(content)).infolist())
    monkeypatch.setattr(spreadsheets, "MOST_UNPACKED_BYTES", size - 1)
    with pytest.raises(QuizgenError, match="unpacks to more than"):
        read(content)


def test_a_sample_roster_follows_its_seed():
    students = sample_roster(30, "a")
    assert students == sample_roster(30, "a") != sample_roster(30, "b")
    assert len({student.id for student in students}) == 30
    with pytest.raises(QuizgenError, match="1 to 10,000"):
        sample_roster(0, "a")
