"""Storing responses, and reading the marks."""

import dataclasses
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import structs

from quizgen.export.forking import under_way
from quizgen.export.printer import Printer
from quizgen.jobs.answering import lookup
from quizgen.jobs.files import read_file
from quizgen.marking.answers import Typed, as_text, read_award, within_limit
from quizgen.marking.arithmetic import Unreadable
from quizgen.marking.doubles import refuse_doubles
from quizgen.marking.following import Lookup
from quizgen.marking.labels import find_place
from quizgen.marking.marks import ClassMarks, PaperMarks, Tally, tally, unentered_notice, who
from quizgen.marking.merging import Submission, merge, places
from quizgen.marking.response_files import (
    ResponseFile,
    read_response_file,
    read_row,
    refuse_faults,
    refuse_other_quizzes,
    strangers,
)
from quizgen.marking.scoring import judge_script, paper_marks
from quizgen.marking.scripts import Entry, Key
from quizgen.questions.errors import QuizgenError
from quizgen.quizzes.codes import read_code
from quizgen.quizzes.quiz import Paper, Student
from quizgen.quizzes.spreadsheets import MOST_BYTES, Row
from quizgen.store import database, marking, outlines
from quizgen.store.marking import Book

if TYPE_CHECKING:
    from sqlalchemy import Connection

    from quizgen.jobs.browsing import Templates

_BATCH = 10
"""Rows in one worker's task."""


@dataclass(frozen=True)
class Marked:
    """`changed` counts the parts whose stored response changed."""

    changed: int
    notices: list[str]
    _book: Book = field(repr=False)
    _tallies: Mapping[Key, Tally] = field(repr=False, default_factory=dict)

    @cached_property
    def marks(self) -> ClassMarks:
        """As they stood when this was stored."""
        return marks_of(self._book)

    def summary(self) -> "Summary":
        """The same without the questions, for which a large class need not be in memory at once."""
        book = self._book
        papers = [self._tallies.get(key) or tally(_paper_marks(book, key)) for key in _in_order(book)]
        return Summary(papers, book.absent, unentered_notice(book.quiz, [each.unentered for each in papers]))


@dataclass(frozen=True)
class Summary:
    """`absent` are papers without their questions."""

    papers: list[Tally]
    absent: list[Paper]
    notices: list[str]


@dataclass(frozen=True)
class _Taken:
    """What a submission makes of its script. `script` is packed. If nothing is left of it, there is no `tally`."""

    key: Key
    origin: str
    changed: int
    notices: list[str]
    script: str = ""
    tally: Tally | None = None


def mark(
    code: str,
    file: str | Path | bytes,
    *,
    name: str | None = None,
    replace: bool = False,
    db: str | Path | None = None,
    templates: "Templates" = (),
    printer: Printer | None = None,
) -> Marked:
    """Mark a responses sheet, given by its path or its content, and store it whole or not at all.

    `name` is what messages call it. An entry that disagrees with a stored one is listed as a conflict, unless `replace`.
    """
    code = read_code(code)
    name = name or ("the file" if isinstance(file, bytes) else str(file))
    sheet = read_response_file(file if isinstance(file, bytes) else read_file(file, "responses", MOST_BYTES), name)
    with database.reading(path := database.store_path(db)) as connection:
        seen = marking.load(connection, code, whole=True, replaced=True)
        if unknown := strangers(sheet, seen.covers):
            refuse_other_quizzes(sheet, unknown, outlines.quizzes_holding(connection, unknown.values()))
    find_template = lookup(templates, seen.quiz)
    # The long work is done before the store is locked. Only the rows that another writer has outdated are done again.
    taken = _take_rows(seen, sheet, sheet.rows, replace, find_template, printer or Printer())
    with database.writing(path) as connection:
        book = marking.load(connection, code, whole=True, replaced=True)
        outdated = [row for row in sheet.rows if _outdated(seen, book, taken[row.number].key)]
        taken |= _take_rows(book, sheet, outdated, replace, find_template, Printer())
        return _save(connection, book, taken.values(), sheet.notices)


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
                    typed, text = text, text if text[-1].isalpha() else f"{text} pts"
                    try:
                        read_award(text, place.points)
                    except Unreadable as why:
                        raise QuizgenError(f"The points for {label} cannot be '{typed[:20]}': {why}.") from None
                submission.entries.append((place, Entry(text, source, award=award)))
        taken = _taken(book, submission, replace, lookup(templates, book.quiz))
        marked = _save(connection, book, [taken], [])
        if submission.new_script().student and taken.key not in book.scripts:  # they may have one on another version
            everybody = marking.load(connection, code, whole=True)
            refuse_doubles(everybody.blank_scripts(), everybody.covers, {taken.key: taken.origin})
    return marked


def marks(code: str, *, db: str | Path | None = None) -> ClassMarks:
    """A quiz's marks, its `problems`, its `pending` written answers and its `corrections`; or those of one paper."""
    return marks_of(load_book(code, db))


def load_book(code: str, db: str | Path | None, *, whole: bool = False) -> Book:
    code = read_code(code)
    with database.reading(database.store_path(db)) as connection:
        return marking.load(connection, code, whole=whole)


def stored_summary(code: str, db: str | Path | None) -> Summary:
    return Marked(0, [], load_book(code, db)).summary()


def unpacked(book: Book) -> Book:
    """For work that needs all the papers together."""
    papers = dict(book.papers)
    quiz = structs.replace(book.quiz, papers=tuple(papers[cover.code] for cover in book.quiz.papers))
    return dataclasses.replace(book, quiz=quiz, papers=papers)


def marks_of(book: Book) -> ClassMarks:
    book = unpacked(book)
    return ClassMarks(book.quiz, [_paper_marks(book, key) for key in _in_order(book)], book.absent, book.log)


def _in_order(book: Book) -> list[Key]:
    """As in the class list."""
    return sorted(book.scripts, key=lambda key: (book.covers[key[0]].version, key[1]))


def _paper_marks(book: Book, key: Key) -> PaperMarks:
    return paper_marks(book.script(key), book.papers[key[0]], book.log)


def _take_rows(
    book: Book, sheet: ResponseFile, rows: Sequence[Row], overwrite: bool, find_template: Lookup, printer: Printer
) -> dict[int, _Taken]:
    """By the rows' numbers."""

    def take(row: Row) -> _Taken | str:
        try:
            submission = read_row(sheet, row, book.papers)
        except QuizgenError as fault:
            return str(fault)
        return _taken(book, submission, overwrite, find_template)

    def batch(start: int) -> dict[int, _Taken | str]:
        return {row.number: take(row) for row in rows[start : start + _BATCH]}

    tasks = [partial(batch, start) for start in range(0, len(rows), _BATCH)]
    with under_way(tasks, len(rows) * len(book.quiz.slots), printer) as done:
        found = {row: each for results in done for row, each in results.items()}
    refuse_faults(sheet, {row: each if isinstance(each, str) else each.key for row, each in found.items()}, book.covers)
    return {row: each for row, each in found.items() if isinstance(each, _Taken)}


def _taken(book: Book, submission: Submission, overwrite: bool, find_template: Lookup) -> _Taken:
    paper, origin, script = submission.paper, submission.origin, submission.new_script()
    script = book.script(script.key) if script.key in book.scripts else script
    changed, notices = 0, list(submission.notices)
    if submission.absent and not script.empty:
        if overwrite:
            changed = sum(len(question.parts) for question in script.questions.values())
            script.questions.clear()
        else:
            whose = who(paper.code, paper.student or script.student)
            notices.append(
                f"{origin} says that {whose} was absent. The stored answers were kept; --replace drops them."
            )
    changed += merge(script, submission, overwrite=overwrite)
    if script.empty:
        return _Taken(script.key, origin, changed, notices)
    judge_script(script, paper, book.log, find_template)
    if paper.replaced_by:
        notices.append(
            f"{origin}: paper {paper.code} was replaced by {paper.replaced_by}. It is marked as it was printed."
        )
    return _Taken(
        script.key, origin, changed, notices, marking.packed(script), tally(paper_marks(script, paper, book.log))
    )


def _outdated(seen: Book, now: Book, key: Key) -> bool:
    """Whether anything that `_taken` read for this script has changed."""
    code = key[0]
    return (seen.scripts.get(key), seen.covers[code], seen.log) != (now.scripts.get(key), now.covers.get(code), now.log)


def _save(connection: "Connection", book: Book, taken: Iterable[_Taken], notices: list[str]) -> Marked:
    scripts, origins, tallies, changed = dict(book.scripts), {}, {}, 0
    for each in taken:
        changed += each.changed
        notices += each.notices
        if each.tally:
            scripts[each.key], origins[each.key], tallies[each.key] = each.script, each.origin, each.tally
        else:
            scripts.pop(each.key, None)
    after = dataclasses.replace(book, scripts=scripts)
    refuse_doubles(after.blank_scripts(), book.covers, origins)
    marking.save_scripts(connection, book.scripts, scripts)
    return Marked(changed, notices, after, tallies)
