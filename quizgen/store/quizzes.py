"""Saving and loading quizzes."""

import zlib
from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import Any

from msgspec import json
from msgspec.structs import replace
from sqlalchemy import Connection, Row, Select, insert, select, update

from quizgen.questions.errors import QuizgenError
from quizgen.quizzes.codes import new_code, read_code
from quizgen.quizzes.quiz import Item, Listing, Paper, Quiz, Student
from quizgen.store.tables import fingerprints, papers, quizzes, students


def _packed(value: object) -> bytes:
    return zlib.compress(json.encode(value), 1)


def save(connection: Connection, quiz: Quiz) -> Quiz:
    """Store a new quiz. The result has other codes wherever the first ones were taken."""
    quiz = replace(quiz, code=_free_codes(connection, [quiz.code])[0])
    row = {"code": quiz.code, "kind": quiz.kind, "created": quiz.created, "title": quiz.form.title}
    connection.execute(insert(quizzes), row | {"question_count": 0, "paper_count": 0, "plan": b""})
    return replace(quiz, papers=append(connection, quiz, quiz.papers))


def append(connection: Connection, quiz: Quiz, new: Sequence[Paper]) -> tuple[Paper, ...]:
    """Add papers, and store the quiz's slots as they now are. A paper replaces an earlier one of the same version."""
    quiz_id = quiz_id_of(connection, quiz.code)
    codes = _free_codes(connection, [paper.code for paper in new])
    new = [replace(paper, code=code) for paper, code in zip(new, codes)]
    current = (papers.c.quiz_id == quiz_id) & papers.c.replaced_by.is_(None)
    earlier = {row.version: row.id for row in connection.execute(select(papers.c.version, papers.c.id).where(current))}
    for paper in new:
        if paper.version in earlier:
            connection.execute(update(papers).where(papers.c.id == earlier[paper.version]), {"replaced_by": paper.code})
    rows: list[dict[str, Any]] = [
        {"quiz_id": quiz_id, "code": paper.code, "version": paper.version, "questions": _packed(paper.items)}
        for paper in new
    ]
    connection.execute(insert(papers), rows)
    if rows := [
        {"quiz_id": quiz_id, "version": paper.version, "student": json.encode(paper.student).decode()}
        for paper in new
        if paper.student and paper.version not in earlier
    ]:
        connection.execute(insert(students), rows)
    used = sorted({item.variant.fingerprint for paper in new for item in paper.items})
    rows = [{"quiz_id": quiz_id, "fingerprint": fingerprint} for fingerprint in used]
    connection.execute(insert(fingerprints).prefix_with("OR IGNORE"), rows)
    summary = {
        "question_count": len(quiz.slots),
        "paper_count": len({*earlier, *(paper.version for paper in new)}),
        "plan": _packed(replace(quiz, papers=())),
    }
    connection.execute(update(quizzes).where(quizzes.c.id == quiz_id), summary)
    return tuple(new)


def _free_codes(connection: Connection, wanted: Sequence[str]) -> list[str]:
    taken: set[str] = set()
    for table in (quizzes, papers):
        taken.update(connection.scalars(select(table.c.code).where(table.c.code.in_(wanted))))
    if not taken and len(set(wanted)) == len(wanted):
        return list(wanted)
    codes = []
    for code in wanted:
        codes.append(new_code() if code in taken else code)
        taken.add(code)
    return _free_codes(connection, codes)


def quiz_id_of(connection: Connection, code: str) -> int:
    """The quiz with this code, or with a paper of this code."""
    code = read_code(code)
    found = connection.scalar(
        select(quizzes.c.id).where(quizzes.c.code == code).union(select(papers.c.quiz_id).where(papers.c.code == code))
    )
    if found is None:
        raise QuizgenError(f"This store has no quiz or paper {code}. 'quizgen list' shows what it holds.")
    return int(found)


def load(connection: Connection, code: str, *, whole: bool = False) -> Quiz:
    """A quiz with its current papers. For a paper's code it holds that paper alone, unless `whole`."""
    quiz_id, code = quiz_id_of(connection, code), read_code(code)
    plan = connection.execute(select(quizzes.c.plan).where(quizzes.c.id == quiz_id)).scalar_one()
    quiz = json.decode(zlib.decompress(plan), type=Quiz)
    if whole or code == quiz.code:
        query = _papers().where(papers.c.quiz_id == quiz_id, papers.c.replaced_by.is_(None)).order_by(papers.c.version)
    else:
        query = _papers().where(papers.c.code == code)
    return replace(quiz, papers=tuple(map(_paper, connection.execute(query))))


def _papers() -> Select[Any]:
    same_place = (students.c.quiz_id == papers.c.quiz_id) & (students.c.version == papers.c.version)
    return select(papers, students.c.student).outerjoin_from(papers, students, same_place)


def _paper(row: Row[Any]) -> Paper:
    items = json.decode(zlib.decompress(row.questions), type=tuple[Item, ...])
    return Paper(row.code, row.version, items, row.student and json.decode(row.student, type=Student), row.replaced_by)


def replaced_codes(connection: Connection, code: str) -> list[str]:
    """The papers of a quiz that a redraw has replaced."""
    replaced = (papers.c.quiz_id == quiz_id_of(connection, code)) & papers.c.replaced_by.is_not(None)
    return list(connection.scalars(select(papers.c.code).where(replaced)))


def used_fingerprints(connection: Connection, codes: Collection[str], *, missing_ok: bool = False) -> set[str]:
    """Every question that these quizzes have had on a paper. With `missing_ok`, a deleted quiz is passed over."""
    ids = []
    for code in codes:
        with suppress(*[QuizgenError] * missing_ok):
            ids.append(quiz_id_of(connection, code))
    return set(connection.scalars(select(fingerprints.c.fingerprint).where(fingerprints.c.quiz_id.in_(ids))))


def listing(connection: Connection, limit: int | None) -> list[Listing]:
    columns = quizzes.c["code", "kind", "created", "title", "question_count", "paper_count"]
    rows = connection.execute(select(*columns).order_by(quizzes.c.id.desc()).limit(limit))
    return [Listing(*row) for row in rows]
