"""Recognising a make-up's students in the quizzes that it avoids, so that its marks reach the same gradebook."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from quizgen.quizzes.quiz import Student


def identified(
    students: Sequence[Student | None],
    avoids: Sequence[str],
    db: str | Path | None,
    notices: list[str],
    enrolled: Sequence[Student] = (),
) -> list[Student | None]:
    """With the identifiers that they lack, wherever a name leaves no doubt. `enrolled` already have papers."""
    if not avoids or not any(students):
        return list(students)
    earlier, everybody = _by_name(avoids, db), [*enrolled, *filter(None, students)]
    names, ids = Counter(map(_name, everybody)), {each.id.casefold() for each in everybody}
    found, filled, doubtful = [], [], []
    for student in students:
        namesakes = earlier.get(_name(student), {}) if student else {}
        if student and student.id:
            same = [each for each in namesakes.values() if student.id in (each.id, *each.identifiers.values())]
            student = _with_identifiers(student, same[0]) if len(same) == 1 else student
        elif student and any(namesakes):
            (id, known), *others = namesakes.items()
            if others or names[_name(student)] > 1 or id in ids:
                doubtful.append(student.name)
            else:
                student = _with_identifiers(student, known)
                filled.append(f"{student.name} ({student.id})")
        found.append(student)
    if filled:
        notices.append(f"These ids were taken from {', '.join(avoids)}, by name: {', '.join(filled)}.")
    if doubtful:
        notices.append(
            "The name alone does not tell who is meant, so these have no id and will be in no LMS gradebook: "
            f"{', '.join(doubtful)}. To have them there, use a roster with a column 'Student ID'."
        )
    return found


def _name(student: Student) -> str:
    return " ".join(student.name.casefold().split())


def _with_identifiers(student: Student, known: Student) -> Student:
    return replace(student, id=student.id or known.id, identifiers=known.identifiers | student.identifiers)


def _by_name(codes: Sequence[str], db: str | Path | None) -> dict[str, dict[str, Student]]:
    """And then by id, since one student may be in several of the quizzes. A quiz that was deleted is passed over."""
    from quizgen.store import database, outlines, quizzes

    found: dict[str, dict[str, Student]] = defaultdict(dict)
    with database.reading(database.store_path(db)) as connection:
        for code in codes:
            if outlines.holds(connection, code):
                for paper in outlines.class_list(connection, quizzes.quiz_id_of(connection, code)):
                    if paper.student:
                        found[_name(paper.student)].setdefault(paper.student.id.casefold(), paper.student)
    return found
