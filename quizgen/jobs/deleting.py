"""Deleting a student's personal data, or a whole quiz."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from quizgen.marking.marks import is_called, who
from quizgen.questions.errors import QuizgenError
from quizgen.questions.numbers import plural
from quizgen.quizzes.codes import read_code
from quizgen.store import database, erasing, marking, quizzes
from quizgen.store.erasing import Trace

if TYPE_CHECKING:
    from sqlalchemy import Connection

_ERASED = "[deleted]"
_BACKUP = "a backup from before an upgrade that has some of the same data"


@dataclass(frozen=True)
class Deleted:
    """`what` has a line for each thing that was deleted or, unless `applied`, would be."""

    what: list[str]
    applied: bool
    notices: list[str]


def delete(
    code: str | None = None,
    *,
    student: str | None = None,
    all_students: bool = False,
    apply: bool = False,
    db: str | Path | None = None,
) -> Deleted:
    """Say what would be deleted; with `apply`, erase it for good.

    A quiz's code alone means the whole quiz, and a paper's code its student. `student` is an id, name, username or
    email address, looked for in that quiz or else in all. `all_students` keeps the quiz and erases everybody in it.
    A backup that quizgen made before an upgrade goes too, if it holds such a quiz.
    """
    if (code is None and not student) or (all_students and student is not None):
        raise QuizgenError("Say what to delete: a quiz's CODE, a paper's CODE, --student ID, or CODE --all-students.")
    code, path = None if code is None else read_code(code), database.store_path(db)
    with database.reading(path) as connection:  # students' saves wait for a writer, so the searching is done apart
        people = list(erasing.traces(connection, code))
        quiz = quizzes.load(connection, code) if code else None
    whole = quiz if quiz and quiz.code == code and student is None and not all_students else None
    if whole:
        held = (
            f"{plural(len(whole.papers), 'paper')}, keys, corrections and the data of {plural(len(people), 'student')}"
        )
        what = [f"The quiz {whole.code} ({whole.form.title}), with its {held}"]
    else:
        if quiz and quiz.code != code:
            people = [each for each in people if each.version == quiz.papers[0].version]
        people = _chosen(people, student, all_students)
        what = [
            f"The name, ids, answers and marks of {who(each.paper, each.student)} in {each.title}" for each in people
        ]
    backups, foreign = erasing.backups(path, {whole.code} if whole else {each.quiz for each in people})
    notices = [
        f"{each} is not as quizgen wrote it, so it is left alone. It may hold the same data." for each in foreign
    ]
    if not apply:
        return Deleted(what, False, notices + [f"{each}, {_BACKUP}, would be deleted too." for each in backups])
    notices += map(_remove, backups)  # first, since nothing would lead to them after a kill between the two steps
    with database.writing(path) as connection:
        if whole:
            erasing.drop_quiz(connection, whole.code)
        else:
            _clear_logs(connection, people, erasing.drop_people(connection, people))
    kept = "Files that were written earlier, such as papers, feedback sheets and gradebooks, are not touched."
    return Deleted(what, True, [*notices, *erasing.scrub(path), kept])


def _remove(backup: Path) -> str:
    try:
        backup.unlink(missing_ok=True)
    except OSError as error:
        raise QuizgenError(
            f"{backup}, {_BACKUP}, cannot be deleted: {error.strerror}. The store is as it was."
        ) from None
    return f"{backup}, {_BACKUP}, was deleted too."


def scrub_store(*, db: str | Path | None = None) -> list[str]:
    """Wipe what earlier deletions could not, because the store was in use. Returns notices."""
    with database.reading(path := database.store_path(db)):
        pass  # which refuses a file that is not a store
    return erasing.scrub(path)


def _chosen(people: list[Trace], student: str | None, all_students: bool) -> list[Trace]:
    if student is not None:
        people = [each for each in people if is_called(each.student, student)]
    if not people:
        raise QuizgenError(f"No student{f' {student[:60]!r}' if student else ''} is stored there. Nothing was deleted.")
    ids = sorted({each.student.id for each in people if each.student and each.student.id})
    if not all_students and (len(ids) > 1 or len({each.quiz for each in people}) < len(people)):
        known = f", with the ids {', '.join(ids[:10])}" * bool(ids)
        raise QuizgenError(f"That fits several students{known}. Name one with --student ID, or by their paper's code.")
    return people


def _clear_logs(connection: "Connection", people: Sequence[Trace], scripts: Collection[tuple[str, str]]) -> None:
    """An override keeps its number and loses the rest. In other entries' reasons, the names and ids are blanked."""
    for code in {each.quiz for each in people}:
        known = [each.student for each in people if each.student and each.quiz == code]
        words = {word for each in known for word in (each.name, each.id, *each.identifiers.values())}
        words -= {"", *(each.identifiers.get("section") for each in known)}
        named = "|".join(map(re.escape, sorted(words, key=len, reverse=True)))
        for entry in marking.load_log(connection, code):
            if entry.script in scripts:
                cleared = replace(
                    entry, summary="An override for a deleted student", reason=_ERASED, script=None, shares={}
                )
            else:
                reason = (
                    re.sub(rf"(?<!\w)(?:{named})(?!\w)", _ERASED, entry.reason, flags=re.I) if named else entry.reason
                )
                cleared = replace(entry, reason=reason)
            if cleared != entry:
                marking.save_correction(connection, code, cleared)
