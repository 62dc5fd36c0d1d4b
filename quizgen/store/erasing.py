"""Deleting students and quizzes, so that nothing of them can be read from the store's files."""

import glob
import sqlite3
import time
from collections.abc import Collection, Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from msgspec import json
from sqlalchemy import Connection, bindparam, delete, select

from quizgen.marking.scripts import Script
from quizgen.quizzes.quiz import Student
from quizgen.store.database import APPLICATION_ID, WAIT_SECONDS
from quizgen.store.quizzes import quiz_id_of
from quizgen.store.tables import SAME_PLACE, papers, quizzes, scripts, students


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
    listed = about.add_columns(students.c.student).join(students, SAME_PLACE).where(papers.c.replaced_by.is_(None))
    for quiz, title, paper, version, student in connection.execute(listed):
        yield Trace(quiz, title, paper, version, json.decode(student, type=Student), None)
    unlisted = about.add_columns(scripts.c.script).join(scripts, scripts.c.paper_id == papers.c.id)
    for quiz, title, paper, version, text in connection.execute(
        unlisted.outerjoin(students, SAME_PLACE).where(students.c.student.is_(None))
    ):
        script = json.decode(text, type=Script)
        yield Trace(quiz, title, paper, version, script.student, script.sitter)


def drop_people(connection: Connection, people: Collection[Trace]) -> set[tuple[str, str]]:
    """Their names, ids and scripts. Returns the keys that their scripts had, or could have had."""
    keys = set()
    for code in {each.quiz for each in people}:
        quiz_id, theirs = quiz_id_of(connection, code), [each for each in people if each.quiz == code]
        versions = {each.version for each in theirs if each.sitter is None}
        printed = connection.execute(select(papers.c.code, papers.c.version).where(papers.c.quiz_id == quiz_id))
        keys |= {(paper, "") for paper, version in printed if version in versions}
        keys |= {(each.paper, each.sitter) for each in theirs if each.sitter is not None}
        connection.execute(delete(students).where(students.c.quiz_id == quiz_id, students.c.version.in_(versions)))
    if keys:
        paper_id = select(papers.c.id).where(papers.c.code == bindparam("code")).scalar_subquery()
        drop = delete(scripts).where(scripts.c.paper_id == paper_id, scripts.c.sitter == bindparam("whose"))
        connection.execute(drop, [{"code": code, "whose": sitter} for code, sitter in keys])
    return keys


def drop_quiz(connection: Connection, code: str) -> None:
    connection.execute(delete(quizzes).where(quizzes.c.id == quiz_id_of(connection, code)))


def scrub(path: Path) -> list[str]:
    """Rewrite the file and empty its log, since both keep old copies of rows. Returns a notice if they still may."""
    try:
        with closing(sqlite3.connect(path, timeout=WAIT_SECONDS, isolation_level=None)) as connection:
            connection.executescript("PRAGMA secure_delete = ON; VACUUM")
            failure = "" if _emptied_log(connection) else "another program is reading it"
    except sqlite3.OperationalError as error:
        failure = str(error)
    if not failure:
        return []
    return [f"Old copies may remain inside {path}: {failure}. To wipe them later, run: quizgen delete --scrub"]


def _emptied_log(connection: sqlite3.Connection) -> bool:
    """SQLite keeps writers out for as long as it waits for readers, so the waiting is done in short turns."""
    connection.execute("PRAGMA busy_timeout = 50")
    deadline = time.monotonic() + WAIT_SECONDS
    while connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
        if time.monotonic() > deadline:
            return False
        time.sleep(0.2)
    return True


def backups(path: Path, codes: Collection[str]) -> tuple[list[Path], list[Path]]:
    """The backups that quizgen made before upgrades and that hold one of these quizzes; and files only named like them."""
    holding, foreign = [], []
    for file in sorted(path.parent.glob(f"{glob.escape(path.name)}.*.backup")):
        held = _backed_up(file)
        if held is None:
            foreign.append(file)
        elif not held.isdisjoint(codes):
            holding.append(file)
    return holding, foreign


def _backed_up(file: Path) -> set[str] | None:
    """Its quizzes' codes. A backup of ours is a store at the revision in its name; for any other file this is None."""
    if file.is_symlink() or not file.is_file():
        return None
    try:
        with closing(sqlite3.connect(f"{file.resolve().as_uri()}?immutable=1", uri=True)) as backup:
            found = backup.execute("SELECT application_id, version_num FROM pragma_application_id, alembic_version")
            if found.fetchall() != [(APPLICATION_ID, file.suffixes[-2][1:])]:
                return None
            return {code for (code,) in backup.execute("SELECT code FROM quizzes")}
    except sqlite3.Error:
        return None
