"""Saving and loading quizzes."""

import zlib
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from msgspec import json
from msgspec.structs import replace
from sqlalchemy import Connection, Row, Select, Subquery, bindparam, func, insert, select, update

from quizgen.questions.errors import QuizgenError
from quizgen.quizzes.codes import new_code, read_code
from quizgen.quizzes.quiz import Item, Listing, Paper, Quiz, Student
from quizgen.quizzes.statements import statement_fingerprint, statements
from quizgen.store.tables import SAME_PLACE, fingerprints, papers, quizzes, students


@dataclass(frozen=True)
class Packed:
    """A quiz with its papers' questions ready to write. Packing is slow, and so is done before the store is held."""

    quiz: Quiz
    questions: list[bytes]
    fingerprints: list[str]


def pack(quiz: Quiz) -> Packed:
    variants = [item.variant for paper in quiz.papers for item in paper.items]
    used = {each.fingerprint for each in variants}
    used.update(map(statement_fingerprint, {text for each in variants for text in statements(each.givens)}))
    return Packed(quiz, [_compressed(paper.items) for paper in quiz.papers], sorted(used))


def _compressed(value: object) -> bytes:
    return zlib.compress(json.encode(value), 1)


def save(connection: Connection, packed: Packed) -> Quiz:
    """Store a new quiz. The result has other codes wherever the first ones were taken."""
    quiz = replace(packed.quiz, code=_free_codes(connection, [packed.quiz.code])[0])
    row = {"code": quiz.code, "kind": quiz.kind, "created": quiz.created, "title": quiz.form.title}
    connection.execute(insert(quizzes), row | {"question_count": 0, "paper_count": 0, "plan": b""})
    return replace(quiz, papers=append(connection, Packed(quiz, packed.questions, packed.fingerprints)))


def append(connection: Connection, packed: Packed) -> tuple[Paper, ...]:
    """Add its papers to a stored quiz, and store the slots as they now are. A paper replaces one of the same version."""
    quiz, quiz_id = packed.quiz, quiz_id_of(connection, packed.quiz.code)
    codes = _free_codes(connection, [paper.code for paper in quiz.papers])
    new = [replace(paper, code=code) for paper, code in zip(quiz.papers, codes)]
    current = (papers.c.quiz_id == quiz_id) & papers.c.replaced_by.is_(None)
    earlier = {row.version: row.id for row in connection.execute(select(papers.c.version, papers.c.id).where(current))}
    rows: list[dict[str, Any]]
    if rows := [
        {"old": earlier[paper.version], "replaced_by": paper.code} for paper in new if paper.version in earlier
    ]:
        connection.execute(update(papers).where(papers.c.id == bindparam("old")), rows)
    rows = [
        {"quiz_id": quiz_id, "code": paper.code, "version": paper.version, "questions": questions}
        for paper, questions in zip(new, packed.questions)
    ]
    connection.execute(insert(papers), rows)
    if rows := [
        {"quiz_id": quiz_id, "version": paper.version, "student": json.encode(paper.student).decode()}
        for paper in new
        if paper.student and paper.version not in earlier
    ]:
        connection.execute(insert(students), rows)
    rows = [{"quiz_id": quiz_id, "fingerprint": fingerprint} for fingerprint in packed.fingerprints]
    connection.execute(insert(fingerprints).prefix_with("OR IGNORE"), rows)
    summary = {
        "question_count": len(quiz.slots),
        "paper_count": len({*earlier, *(paper.version for paper in new)}),
        "plan": _compressed(replace(quiz, papers=())),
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
    """A quiz with its current papers. For a paper's code it holds that paper and the slots that it had, unless `whole`."""
    quiz_id, code = quiz_id_of(connection, code), read_code(code)
    plan = connection.execute(select(quizzes.c.plan).where(quizzes.c.id == quiz_id)).scalar_one()
    quiz = json.decode(zlib.decompress(plan), type=Quiz)
    if whole or code == quiz.code:
        query = (
            select_papers()
            .where(papers.c.quiz_id == quiz_id, papers.c.replaced_by.is_(None))
            .order_by(papers.c.version)
        )
        return replace(quiz, papers=tuple(map(paper_from, connection.execute(query))))
    paper = paper_from(connection.execute(select_papers().where(papers.c.code == code)).one())
    slots, retired = {slot.id: slot for slot in quiz.slots}, list(quiz.retired)
    if paper.replaced_by:
        for slot in retired[::-1][: _redraws_since(connection, quiz_id, code)]:
            slots[slot.id] = retired.pop()
    return replace(quiz, slots=tuple(slots.values()), retired=tuple(retired), papers=(paper,))


def founders_beside(connection: Connection, quiz: Quiz) -> list[Paper]:
    """For a quiz that holds one paper: the founders as they stood while that paper was current."""
    quiz_id = quiz_id_of(connection, quiz.code)
    ages, age = _ages(quiz_id), _redraws_since(connection, quiz_id, quiz.papers[0].code)
    query = select_papers().join(ages, ages.c.code == papers.c.code).where(ages.c.age == age)
    return list(
        map(paper_from, connection.execute(query.where(papers.c.version <= quiz.founders).order_by(papers.c.version)))
    )


def _ages(quiz_id: int) -> Subquery:
    """How many redraws ago each paper was current. A redraw replaces every paper, so those of one age belong together."""
    newest_first = func.row_number().over(partition_by=papers.c.version, order_by=papers.c.id.desc())
    return select(papers.c.code, (newest_first - 1).label("age")).where(papers.c.quiz_id == quiz_id).subquery()


def _redraws_since(connection: Connection, quiz_id: int, paper: str) -> int:
    ages = _ages(quiz_id)
    return int(connection.execute(select(ages.c.age).where(ages.c.code == paper)).scalar_one())


def newest_paper(connection: Connection, code: str) -> int:
    """It changes whenever the quiz's papers or slots do."""
    newest = select(func.max(papers.c.id)).where(papers.c.quiz_id == quiz_id_of(connection, code))
    return int(connection.execute(newest).scalar_one())


def select_papers() -> Select[Any]:
    return select(papers, students.c.student).outerjoin_from(papers, students, SAME_PLACE)


def cover_from(row: Row[*tuple[Any, ...]]) -> Paper:
    """A paper without its questions."""
    return Paper(row.code, row.version, (), row.student and json.decode(row.student, type=Student), row.replaced_by)


def paper_from(row: Row[Any]) -> Paper:
    return replace(cover_from(row), items=json.decode(zlib.decompress(row.questions), type=tuple[Item, ...]))


def replaced_codes(connection: Connection, code: str) -> list[str]:
    """The papers of a quiz that a redraw has replaced."""
    replaced = (papers.c.quiz_id == quiz_id_of(connection, code)) & papers.c.replaced_by.is_not(None)
    return list(connection.scalars(select(papers.c.code).where(replaced)))


def used_fingerprints(connection: Connection, codes: Collection[str], *, missing_ok: bool = False) -> set[str]:
    """Every question and statement that these quizzes have had. With `missing_ok`, a deleted quiz is passed over."""
    ids = []
    for code in codes:
        with suppress(*[QuizgenError] * missing_ok):
            ids.append(quiz_id_of(connection, code))
    return set(connection.scalars(select(fingerprints.c.fingerprint).where(fingerprints.c.quiz_id.in_(ids))))


def listing(connection: Connection, limit: int | None) -> list[Listing]:
    columns = quizzes.c["code", "kind", "created", "title", "question_count", "paper_count"]
    rows = connection.execute(select(*columns).order_by(quizzes.c.id.desc()).limit(limit))
    return [Listing(*row) for row in rows]
