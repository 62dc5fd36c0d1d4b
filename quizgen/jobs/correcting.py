"""Putting a question right after the exam."""

import dataclasses
from dataclasses import dataclass
from datetime import UTC, datetime
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from quizgen.jobs.answering import lookup
from quizgen.jobs.marking import load_book, marks_of, unpacked
from quizgen.marking import proposals
from quizgen.marking.corrections import Correction, in_force, with_new_keys
from quizgen.marking.following import Lookup
from quizgen.marking.marks import ClassMarks, PaperMarks, find_student
from quizgen.marking.scoring import judge_script
from quizgen.questions.errors import QuizgenError
from quizgen.questions.numbers import plural
from quizgen.quizzes.codes import read_code
from quizgen.quizzes.quiz import Paper, Student
from quizgen.store import database, marking
from quizgen.store.marking import Book

if TYPE_CHECKING:
    from quizgen.jobs.browsing import Templates

LONGEST_REASON = 1_000

Points = Decimal | float | str


class Change(Struct, frozen=True):
    """One student's score and its maximum, before and after."""

    code: str
    student: Student | None
    before: Decimal
    after: Decimal
    out_of_before: Decimal
    out_of_after: Decimal


@dataclass(frozen=True)
class Corrected:
    correction: Correction
    changes: list[Change]
    applied: bool
    notices: list[str]


def correct(
    code: str,
    question: str | int | None = None,
    *,
    void: bool = False,
    full_marks: bool = False,
    accept: str | None = None,
    accept_mistake: str | None = None,
    points: Points | None = None,
    override: Points | None = None,
    rekey: bool = False,
    undo: int | None = None,
    student: str | None = None,
    reason: str = "",
    apply: bool = False,
    db: str | Path | None = None,
    templates: "Templates" = (),
) -> Corrected:
    """Say whose marks one correction would change; with `apply` and a `reason`, also make it.

    `question` is `3` or `3b`: as printed on the paper if `code` is a paper's, and otherwise as numbered in the quiz.
    An `override` is for that paper, or for the `student` with this id or name.
    """
    code, reason = read_code(code), " ".join(reason.split())
    with_values = (accept, accept_mistake, points, override, undo)
    if void + full_marks + rekey + sum(each is not None for each in with_values) != 1:
        raise QuizgenError(
            "Choose one of --void, --full-marks, --accept, --accept-mistake, --points, --override, --rekey and --undo."
        )
    if (question is None) == (undo is None):
        raise QuizgenError("Name the question or part, such as 3 or 3b. Only --undo goes without one.")
    if student is not None and override is None:
        raise QuizgenError("Only --override is for one student. The other corrections hold for everybody.")
    if (apply and not reason) or len(reason) > LONGEST_REASON:
        raise QuizgenError(f"Say why, for the log, with --reason and at most {LONGEST_REASON:,} characters.")

    def proposed(book: Book, before: ClassMarks, find_template: Lookup) -> Correction:
        if undo is not None:
            return proposals.undoing(book.log, undo)
        papers = [with_new_keys(paper, in_force(book.log))[0] for paper in book.papers.values()]
        paper = book.papers.get(code)
        if override is not None:
            theirs = _one_student(before, paper, student)
            return proposals.overriding(
                proposals.find_target(book.quiz, paper, str(question), theirs.paper), theirs, override
            )
        target = proposals.find_target(book.quiz, paper, str(question))
        if void:
            return target.entry("void", "void")
        if full_marks:
            return target.entry("full", "full marks for everybody")
        if accept is not None:
            return proposals.accepted_answer(target, papers, paper, accept)
        if accept_mistake is not None:
            return proposals.accepted_mistake(target, papers, accept_mistake)
        if points is not None:
            return proposals.new_points(target, papers, points)
        return proposals.new_keys(target, papers, find_template)

    def worked_out(stored: Book) -> tuple[Corrected, Book]:
        book, find_template = unpacked(stored), lookup(templates, stored.quiz)
        before, now = marks_of(book), datetime.now(UTC).isoformat(timespec="seconds")
        entry = replace(proposed(book, before, find_template), number=len(book.log) + 1, created=now, reason=reason)
        book = _with_correction(book, entry, find_template)
        after = marks_of(book)
        return Corrected(entry, _changes(before, after), apply, _notices(entry, before, after)), book

    seen = load_book(code, db, whole=True)
    done, corrected = worked_out(seen)
    if apply:
        with database.writing(database.store_path(db)) as connection:
            stored = marking.load(connection, code, whole=True)
            if stored != seen:  # the work was done before the store was locked
                done, corrected = worked_out(stored)
            marking.save_correction(connection, code, done.correction)
            marking.save_scripts(connection, stored.scripts, corrected.scripts)
    return done


def corrections(code: str, *, db: str | Path | None = None) -> list[Correction]:
    """A quiz's log, oldest first. An entry whose `undoes` is another's `number` has undone it."""
    code = read_code(code)
    with database.reading(database.store_path(db)) as connection:
        return marking.load_log(connection, code)


def _with_correction(book: Book, entry: Correction, find_template: Lookup) -> Book:
    log, scripts = [*book.log, entry], {}
    for script in map(book.script, book.scripts):
        judge_script(script, book.papers[script.paper], log, find_template)
        scripts[script.key] = marking.packed(script)
    return dataclasses.replace(book, scripts=scripts, log=log)


def _changes(before: ClassMarks, after: ClassMarks) -> list[Change]:
    return [
        Change(old.code, old.student, old.score, new.score, old.out_of, new.out_of)
        for old, new in zip(before.papers, after.papers)
        if (old.score, old.out_of) != (new.score, new.out_of)
    ]


def _one_student(marks: ClassMarks, paper: Paper | None, student: str | None) -> PaperMarks:
    if paper is None and student is None:
        raise QuizgenError(
            "An override is for one student. Give their paper's code in place of the quiz's, or --student."
        )
    return find_student([each for each in marks.papers if paper is None or each.code == paper.code], student)


def _notices(entry: Correction, before: ClassMarks, after: ClassMarks) -> list[str]:
    by_hand = sum(
        part.status in ("awarded", "overridden") and entry.part in ("", part.part.name)
        for marks in after.papers
        for question in marks.questions
        if question.item.slot == entry.slot and entry.action in ("accept", "rekey")
        for part in question.parts
    )
    waiting = sum(each.waiting for each in after.papers) - sum(each.waiting for each in before.papers)
    return [
        *[f"Marks given by hand stay as they are, on {plural(by_hand, 'answer')} to this question."] * bool(by_hand),
        *[f"It leaves {plural(waiting, 'more answer')} waiting for a person."] * (waiting > 0),
    ]
