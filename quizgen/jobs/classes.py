"""Who sits a quiz."""

import secrets
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from quizgen.jobs.files import read_file
from quizgen.questions.errors import QuizgenError, suggestion
from quizgen.quizzes.blueprint import check_size
from quizgen.quizzes.quiz import Student

Roster = str | Path | Sequence[Student]
"""A class list's file, or the students themselves."""


def typed_student(name: str, id: str = "", email: str = "") -> Student:
    """One who is on no roster file, with the identifiers that a roster would have given them."""
    name, id = " ".join(name.split()), id.strip()
    if not name:
        raise QuizgenError("Give the student's name.")
    return Student(name, id, {kind: text for kind, text in (("student_id", id), ("email", email)) if text})


def repeated_id(students: Sequence[Student]) -> int | None:
    """The position of the first student whose id an earlier one has."""
    first: dict[str, int] = {}
    return next(
        (at for at, each in enumerate(students) if each.id and first.setdefault(each.id.casefold(), at) < at), None
    )


def sitters(
    versions: int | None,
    roster: Roster | None,
    sample_roster: int | None,
    large_print: Sequence[str],
    notices: list[str],
) -> list[Student | None]:
    """One entry per paper: its student, or None for an unnamed version."""
    if sum(given is not None for given in (versions, roster, sample_roster)) > 1:
        raise QuizgenError(
            "Give only one of --versions, --roster and --sample-roster: each student gets their own version."
        )
    if roster is None and sample_roster is None:
        if large_print:
            raise QuizgenError(
                "--large-print names students, so it needs --roster. For an unnamed paper, use it with export."
            )
        check_size(1, 1 if versions is None else versions)
        return [None] * (versions or 1)

    from quizgen.quizzes import rosters

    if isinstance(roster, str | Path):
        read = rosters.parse_roster(read_file(roster, "roster", rosters.MOST_ROSTER_BYTES), str(roster))
        students = read.students
        notices += read.notices
    elif roster is None:
        check_size(1, sample_roster or 0)
        students = rosters.sample_roster(sample_roster or 0, secrets.token_hex(8))
    else:
        students = list(roster)
        if (twice := repeated_id(students)) is not None:
            raise QuizgenError(f"Two students have the id {students[twice].id}.")
    check_size(1, len(students))
    large = {_position(who, students) for who in large_print}
    return [replace(student, large_print=True) if index in large else student for index, student in enumerate(students)]


def _position(who: str, students: Sequence[Student]) -> int:
    wanted = " ".join(who.casefold().split())
    found = [index for index, each in enumerate(students) if wanted in (each.id.casefold(), each.name.casefold())]
    if len(found) > 1:
        ids = ", ".join(students[index].id or "no id" for index in found)
        raise QuizgenError(f"{len(found)} students are called '{who}'. Give the id instead: {ids}.")
    if not found:
        known = [text for each in students for text in (each.id, each.name)]
        raise QuizgenError(f"The roster has no student with the name or id '{who}'.{suggestion(who, known)}")
    return found[0]


def newcomers(enrolled: Sequence[Student], listed: Sequence[Student | None]) -> list[Student | None]:
    """Those who have no paper yet. A student is known by id, or by name where either list has no id."""
    ids = {student.id for student in enrolled}
    names = [student.name for student in enrolled]
    unnumbered = [student.name for student in enrolled if not student.id]

    def has_paper(student: Student) -> bool:
        if student.id and student.id in ids:
            return True
        namesakes = unnumbered if student.id else names
        if found := student.name in namesakes:
            namesakes.remove(student.name)
        return found

    return [student for student in listed if not (student and has_paper(student))]
