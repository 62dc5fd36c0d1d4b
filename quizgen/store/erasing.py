"""Deleting students and quizzes, so that nothing of them can be read from the store's files."""

import sqlite3
from collections.abc import Collection, Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from msgspec import json
from sqlalchemy import Connection, delete, select

from quizgen.marking.scripts import Script
from quizgen.quizzes.quiz import Student
from quizgen.store.database import WAIT_SECONDS
from quizgen.store.quizzes import quiz_id_of
from quizgen.store.tables import papers, quizzes, scripts, students


@dataclass(frozen=True)
class Trace:
    """One person in one quiz. `sitter` is None for a student on the roster, who owns every script of their version."""

    quiz: str
    title: str
    paper: str
    version: int
    student: Student | None
    sitter: str | None


def traces(connection: Connection, code: str | None) -> Iterator[Trace]:
    """Everybody in one quiz, or in all."""
    about = select(quizzes.c.code, quizzes.c.title, papers.c.code, papers.c.version).join_from(quizzes, papers)
    if code:
        about = about.where(quizzes.c.id == quiz_id_of(connection, code))
    same_place = (students.c.quiz_id == papers.c.quiz_id) & (students.c.version == papers.c.version)
    listed = about.add_columns(students.c.student).join(students, same_place).where(papers.c.replaced_by.is_(None))
    for quiz, title, paper, version, student in connection.execute(listed):
        yield Trace(quiz, title, paper, version, json.decode(student, type=Student), None)
    unlisted = about.add_columns(scripts.c.script).join(scripts, scripts.c.paper_id == papers.c.id)
    for quiz, title, paper, version, text in connection.execute(
        unlisted.outerjoin(students, same_place).where(students.c.student.is_(None))
    ):
        script = json.decode(text, type=Script)
        yield Trace(quiz, title, paper, version, script.student, script.sitter)


def drop_people(connection: Connection, people: Collection[Trace]) -> set[tuple[str, str]]:
    """Their names, ids and scripts. Returns the keys that their scripts had, or could have had."""
    keys = set()
    for person in people:
        quiz_id = quiz_id_of(connection, person.quiz)
        theirs = select(papers.c.id, papers.c.code).where(
            papers.c.quiz_id == quiz_id, papers.c.version == person.version
        )
        for id, code in connection.execute(theirs).all():
            if person.sitter is None or code == person.paper:
                connection.execute(
                    delete(scripts).where(scripts.c.paper_id == id, scripts.c.sitter == (person.sitter or ""))
                )
                keys.add((code, person.sitter or ""))
        connection.execute(delete(students).where(students.c.quiz_id == quiz_id, students.c.version == person.version))
    return keys


def drop_quiz(connection: Connection, code: str) -> None:
    connection.execute(delete(quizzes).where(quizzes.c.id == quiz_id_of(connection, code)))


def scrub(path: Path) -> list[str]:
    """Rewrite the file and empty its log, since both keep old copies of rows. Returns what may still hold some."""
    try:
        with closing(sqlite3.connect(path, timeout=WAIT_SECONDS, isolation_level=None)) as connection:
            connection.executescript("PRAGMA secure_delete = ON; VACUUM")
            busy = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
            failure = "another program is reading it" if busy else ""
    except sqlite3.OperationalError as error:
        failure = str(error)
    notices = [
        f"Old copies may remain inside {path}: {failure}. To wipe them later, run: quizgen delete --scrub"
    ] * bool(failure)
    backups = sorted(
        each for each in path.parent.iterdir() if each.name.startswith(f"{path.name}.") and each.suffix == ".backup"
    )
    return notices + [
        f"{backup}, made before an upgrade, may hold the same data. Delete it yourself." for backup in backups
    ]
