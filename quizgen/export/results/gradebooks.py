"""Scores in the files that Canvas, Moodle, Blackboard and Brightspace import, and in a plain workbook."""

import re
from collections.abc import Callable, Sequence
from decimal import Decimal

from quizgen.export.interface import File
from quizgen.export.results.grids import Rows, csv_bytes, xlsx_bytes
from quizgen.export.results.workbook import workbook
from quizgen.marking.marks import ClassMarks, PaperMarks, who
from quizgen.questions.errors import QuizgenError
from quizgen.quizzes.quiz import Paper, Student

Scored = Sequence[tuple[dict[str, str], Decimal]]
"""Each student's identifiers, with their "name", and their score."""

_MOST_NAMED = 20
_MOODLE_HEADINGS = {"name": "Full name", "student_id": "ID number", "email": "Email address", "username": "Username"}


def _canvas(scored: Scored, column: str, out_of: Decimal) -> Rows:
    """Canvas wants these columns in this order. It matches by ID, then by SIS user id, then by login."""
    fields = ("canvas_id", "student_id", "username", "section")
    rows: Rows = [["Student", "ID", "SIS User ID", "SIS Login ID", "Section", column]]
    rows.append(["    Points Possible", "", "", "", "", out_of])
    for known, score in scored:
        sortable = f"{known['last_name']}, {known['first_name']}" if {"last_name", "first_name"} <= set(known) else ""
        rows.append([sortable or known["name"], *(known.get(field, "") for field in fields), score])
    return rows


def _moodle(scored: Scored, column: str, out_of: Decimal) -> Rows:
    return _with_known(_MOODLE_HEADINGS, scored, column)


def _blackboard(scored: Scored, column: str, out_of: Decimal) -> Rows:
    headings = {
        "last_name": "Last Name",
        "first_name": "First Name",
        "username": "Username",
        "student_id": "Student ID",
    }
    return _with_known(headings, scored, column)


def _brightspace(scored: Scored, column: str, out_of: Decimal) -> Rows:
    marked = [({field: f"#{value}" for field, value in known.items()}, score) for known, score in scored]
    heading = column if "Points Grade" in column else f"{column} Points Grade"
    header, *rows = _with_known({"student_id": "OrgDefinedId", "username": "Username"}, marked, heading)
    return [[*header, "End-of-Line Indicator"], *([*row, "#"] for row in rows)]


def _with_known(headings: dict[str, str], scored: Scored, column: str) -> Rows:
    fields = [field for field in headings if any(field in known for known, _ in scored)]
    rows: Rows = [[*(headings[field] for field in fields), column]]
    return rows + [[*(known.get(field, "") for field in fields), score] for known, score in scored]


# For each LMS: its rows, and the identifiers that it can match a student by.
_SYSTEMS: dict[str, tuple[Callable[[Scored, str, Decimal], Rows], tuple[str, ...]]] = {
    "canvas": (_canvas, ("canvas_id", "student_id", "username")),
    "moodle": (_moodle, ("student_id", "email", "username")),
    "blackboard": (_blackboard, ("username",)),
    "brightspace": (_brightspace, ("student_id", "username")),
}
GRADEBOOKS = ("xlsx", *_SYSTEMS)


def gradebook_document(marks: ClassMarks, format: str, column: str | None, notices: list[str]) -> File:
    """An LMS file has final scores only. It has no row for anybody else, so it cannot blank a grade that is there."""
    code, system = marks.quiz.code, format.capitalize()
    if format == "xlsx":
        return File(f"keys/gradebook-{code}.xlsx", xlsx_bytes(workbook(marks), marks.quiz.created))
    write, keys = _SYSTEMS[format]
    final = [each for each in marks.papers if not each.waiting]
    if not final:
        raise QuizgenError(
            f"No paper has a final score yet. 'quizgen mark {code}' lists the answers that wait for a person."
        )
    if format == "moodle":  # it matches by one column, and one unknown user stops the whole import
        keys = (max(keys, key=lambda key: sum(key in _known(each.student) for each in final)),)
    matched = [each for each in final if _known(each.student).keys() & set(keys)]
    if not matched:
        needed = " or ".join(key.replace("_", " ") for key in _SYSTEMS[format][1])
        raise QuizgenError(f"{system} finds students by {needed}, and this quiz's roster had none. Use --format xlsx.")
    unmatched = [each for each in final if not _known(each.student).keys() & set(keys)]
    left_out: dict[str, Sequence[PaperMarks | Paper]] = {
        "their marking is not finished": [each for each in marks.papers if each.waiting],
        "it could not find them": unmatched,
        "they were absent": marks.absent,
    }
    for why, papers in left_out.items():
        if papers:
            notices.append(f"Not in the {system} file, as {why}: {_names(papers)}.")
    if format == "moodle":
        notices.append(f"In Moodle's import, identify users by '{_MOODLE_HEADINGS[keys[0]]}'.")
    if format == "blackboard" and "|" not in (column or ""):
        notices.append(
            "Blackboard will put these scores in a new text column worth 0 points. To fill a column of your own, "
            "give its heading from a download, with the number after the bar: --column 'Exam [Total Pts: 60 Score] |4711'."
        )
    rows = write([(_known(each.student), each.score) for each in matched], column or _title(marks), matched[0].out_of)
    return File(f"keys/gradebook-{format}-{code}.csv", csv_bytes(rows, quote_all=format == "blackboard"))


def _known(student: Student | None) -> dict[str, str]:
    if student is None:
        return {}
    # A student who was added by name and id has no identifiers; an id that stands in for a missing one is among them.
    own_id = student.id and student.id not in student.identifiers.values()
    return ({"student_id": student.id} if own_id else {}) | student.identifiers | {"name": student.name}


def _names(papers: Sequence[PaperMarks | Paper]) -> str:
    more = f" and {len(papers) - _MOST_NAMED} more, whom the xlsx gradebook lists" * (len(papers) > _MOST_NAMED)
    return ", ".join(who(each.code, each.student) for each in papers[:_MOST_NAMED]) + more


def _title(marks: ClassMarks) -> str:
    """Canvas reads (123) as an assignment's id and passes over a "Final Score". Blackboard reads what follows a bar."""
    title = re.sub(r"\((\d+)\)", r"\1", " ".join(marks.quiz.form.title.replace("|", " ").split()))
    return re.sub(r"(Current|Final) (Score|Points|Grade)", r"\1-\2", title)
