"""Storing responses, and reading the marks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from quizgen.jobs.answering import lookup
from quizgen.jobs.files import read_file
from quizgen.marking.answers import Typed, as_text, read_award
from quizgen.marking.arithmetic import Unreadable
from quizgen.marking.marks import ClassMarks, who
from quizgen.marking.merging import Submission, merge, places, refuse_doubles
from quizgen.marking.response_files import find_place, read_response_table, submissions, within_limit
from quizgen.marking.scoring import class_marks, judge_script
from quizgen.marking.scripts import Entry
from quizgen.questions.errors import QuizgenError
from quizgen.quizzes.codes import read_code
from quizgen.quizzes.quiz import Student
from quizgen.quizzes.spreadsheets import MOST_BYTES
from quizgen.store import database, marking
from quizgen.store.marking import Book

if TYPE_CHECKING:
    from sqlalchemy import Connection

    from quizgen.jobs.browsing import Templates


@dataclass(frozen=True)
class Marked:
    """The marks as they now stand. `changed` counts the parts whose stored response changed."""

    marks: ClassMarks
    changed: int
    notices: list[str]


def mark(
    code: str,
    file: str | Path | bytes,
    *,
    name: str | None = None,
    replace: bool = False,
    db: str | Path | None = None,
    templates: "Templates" = (),
) -> Marked:
    """Mark a responses sheet, given by its path or its content, and store it whole or not at all.

    `name` is what messages call it. An entry that disagrees with a stored one is listed as a conflict, unless `replace`.
    """
    code = read_code(code)
    name = name or ("the file" if isinstance(file, bytes) else str(file))
    table = read_response_table(file if isinstance(file, bytes) else read_file(file, "responses", MOST_BYTES), name)
    with database.writing(database.store_path(db)) as connection:
        book = marking.load(connection, code, whole=True, replaced=True)
        found, notices = submissions(table, name, book.papers)
        changed = _take_in(connection, book, found, replace, templates, notices)
    return Marked(marks_of(book), changed, notices)


def record_responses(
    paper: str,
    answers: Mapping[str, Typed] | None = None,
    *,
    source: str,
    points: Mapping[str, Typed] | None = None,
    student: Student | None = None,
    replace: bool = False,
    db: str | Path | None = None,
    templates: "Templates" = (),
) -> Marked:
    """Store and mark some of one paper's answers, by their printed labels. The result holds that paper alone.

    A value replaces what the same `source` gave before, and an empty one takes it back. Another source's value stays,
    as a conflict, unless `replace`. Only `points` awards marks by hand: among `answers`, "2 pts" is just an answer, so
    they may come straight from a student. `student` tells apart those who share a version that names nobody.
    """
    code = read_code(paper)
    with database.writing(database.store_path(db)) as connection:
        book = marking.load(connection, code)
        if code not in book.papers:
            raise QuizgenError(f"{code} is a quiz. Give the code of one of its papers.")
        submission, on_paper = Submission(book.papers[code], source, student), places(book.papers[code])
        for award, values in ((False, answers), (True, points)):
            for label, value in (values or {}).items():
                place = find_place(on_paper, label, code)
                text = within_limit(as_text(place.part, value), label)
                if award and text:
                    try:
                        read_award(text, place.points)
                    except Unreadable as why:
                        raise QuizgenError(f"The points for {label} cannot be '{text[:20]}': {why}.") from None
                    text += "" if text[-1].isalpha() else " pts"
                submission.entries.append((place, Entry(text, source, award=award)))
        notices: list[str] = []
        changed = _take_in(connection, book, [submission], replace, templates, notices)
    return Marked(marks_of(book), changed, notices)


def marks(code: str, *, db: str | Path | None = None) -> ClassMarks:
    """A quiz's marks, its `problems`, its `pending` written answers and its `corrections`; or those of one paper."""
    return load_marks(code, db)


def load_marks(code: str, db: str | Path | None, *, whole: bool = False) -> ClassMarks:
    code = read_code(code)
    with database.reading(database.store_path(db)) as connection:
        return marks_of(marking.load(connection, code, whole=whole))


def marks_of(book: Book) -> ClassMarks:
    return class_marks(book.quiz, book.papers, book.scripts.values(), book.log)


def _take_in(
    connection: "Connection",
    book: Book,
    found: Sequence[Submission],
    replace: bool,
    templates: "Templates",
    notices: list[str],
) -> int:
    find_template = lookup(templates, book.quiz)
    changed, dropped, origins = 0, [], {}
    for each in found:
        script = each.new_script()
        script = book.scripts.setdefault(script.key, script)
        origin = Entry("", each.source, each.row).origin
        if each.absent and not script.empty and replace:
            changed += sum(len(question.parts) for question in script.questions.values())
            script.questions.clear()
        elif each.absent and not script.empty:
            whose = who(script.paper, each.paper.student or script.student)
            notices.append(
                f"{origin} says that {whose} was absent. The stored answers were kept; --replace drops them."
            )
        changed += merge(script, each, overwrite=replace)
        if script.empty:
            dropped.append(book.scripts.pop(script.key).key)
            continue
        origins[script.key] = origin
        judge_script(script, each.paper, book.log, find_template)
        if each.paper.replaced_by:
            notices.append(
                f"{origin}: paper {script.paper} was replaced by {each.paper.replaced_by}. It is marked as it was printed."
            )
    refuse_doubles(book.scripts.values(), book.papers, origins)
    marking.drop_scripts(connection, dropped)
    marking.save_scripts(connection, (book.scripts[key] for key in origins))
    return changed
