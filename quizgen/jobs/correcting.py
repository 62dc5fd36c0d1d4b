"""Putting a question right after the exam."""

from dataclasses import dataclass
from datetime import UTC, datetime
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from quizgen.jobs.answering import lookup
from quizgen.jobs.marking import marks_of
from quizgen.marking import proposals
from quizgen.marking.corrections import Correction, in_force, with_new_keys
from quizgen.marking.marks import ClassMarks, PaperMarks, find_student
from quizgen.marking.scoring import judge_script
from quizgen.questions.errors import QuizgenError
from quizgen.questions.numbers import plural
from quizgen.quizzes.codes import read_code
from quizgen.quizzes.quiz import Paper, Student
from quizgen.store import database, marking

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
    if (
        void + full_marks + rekey + sum(each is not None for each in (accept, accept_mistake, points, override, undo))
        != 1
    ):
        raise QuizgenError(
            "Choose one of --void, --full-marks, --accept, --accept-mistake, --points, --override, --rekey and --undo."
        )
    if (question is None) == (undo is None):
        raise QuizgenError("Name the question or part, such as 3 or 3b. Only --undo goes without one.")
    if student is not None and override is None:
        raise QuizgenError("Only --override is for one student. The other corrections hold for everybody.")
    if (apply and not reason) or len(reason) > LONGEST_REASON:
        raise QuizgenError(f"Say why, for the log, with --reason and at most {LONGEST_REASON:,} characters.")
    with (database.writing if apply else database.reading)(database.store_path(db)) as connection:
        book = marking.load(connection, code, whole=True)
        before, find_template = marks_of(book), lookup(templates, book.quiz)
        papers = [with_new_keys(paper, in_force(book.log))[0] for paper in book.papers.values()]
        paper = book.papers.get(code)
        if undo is not None:
            entry = proposals.undoing(book.log, undo)
        else:
            target = proposals.find_target(book.quiz, paper, str(question))
            if void or full_marks:
                entry = target.entry("void", "void") if void else target.entry("full", "full marks for everybody")
            elif accept is not None:
                entry = proposals.accepted_answer(target, papers, paper, accept)
            elif accept_mistake is not None:
                entry = proposals.accepted_mistake(target, papers, accept_mistake)
            elif points is not None:
                entry = proposals.new_points(target, papers, points)
            elif override is not None:
                entry = proposals.overriding(target, _one_student(before, paper, student), override)
            else:
                entry = proposals.new_keys(target, papers, find_template)
        now = datetime.now(UTC).isoformat(timespec="seconds")
        entry = replace(entry, number=len(book.log) + 1, created=now, reason=reason)
        book.log = [*book.log, entry]
        judged = [
            each
            for each in book.scripts.values()
            if judge_script(each, book.papers[each.paper], book.log, find_template)
        ]
        after = marks_of(book)
        if apply:
            marking.save_correction(connection, code, entry)
            marking.save_scripts(connection, judged)
    changes = [
        Change(old.code, old.student, old.score, new.score, old.out_of, new.out_of)
        for old, new in zip(before.papers, after.papers)
        if (old.score, old.out_of) != (new.score, new.out_of)
    ]
    return Corrected(entry, changes, apply, _notices(entry, before, after))


def corrections(code: str, *, db: str | Path | None = None) -> list[Correction]:
    """A quiz's log, oldest first. An entry whose `undoes` is another's `number` has undone it."""
    code = read_code(code)
    with database.reading(database.store_path(db)) as connection:
        return marking.load_log(connection, code)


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
