"""Saving and loading scripts and corrections."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from msgspec import Struct, json
from msgspec.structs import replace
from sqlalchemy import ColumnElement, Connection, Row, bindparam, delete, exists, insert, select

from quizgen.marking.corrections import Correction
from quizgen.marking.scripts import Key, Script
from quizgen.quizzes.codes import read_code
from quizgen.quizzes.quiz import Paper, Quiz, Student
from quizgen.store import quizzes
from quizgen.store.tables import corrections, papers, scripts

_PAPER_ID = select(papers.c.id).where(papers.c.code == bindparam("code")).scalar_subquery()
_SAVE = insert(scripts).prefix_with("OR REPLACE").values(paper_id=_PAPER_ID)
_DROP = delete(scripts).where(scripts.c.paper_id == _PAPER_ID, scripts.c.sitter == bindparam("whose"))
_KEPT_OPEN = 32
"""Papers. Enough that the versions which a class shares are unpacked once."""


class _PackedPapers(Mapping[str, Paper]):
    """A paper takes ten times the memory once it is unpacked, so each is unpacked when it is asked for."""

    def __init__(self, rows: Mapping[str, Row[Any]]) -> None:
        self._rows = rows
        self._unpacked = lru_cache(_KEPT_OPEN)(lambda code: quizzes.paper_from(rows[code]))

    def __getitem__(self, code: str) -> Paper:
        return self._unpacked(code)

    def __iter__(self) -> Iterator[str]:
        return iter(self._rows)

    def __len__(self) -> int:
        return len(self._rows)


class _Whose(Struct):
    """The start of a `Script`."""

    paper: str
    student: Student | None = None


@dataclass(frozen=True)
class Book:
    """All that marking needs of a quiz, as it stood at one moment. Two are equal if nothing was stored in between.

    `papers` goes by code, and has the replaced ones that somebody sat. `covers` are the same papers without their
    questions, and `quiz` has the covers of the current ones. `scripts` are as they are stored.
    """

    quiz: Quiz
    covers: dict[str, Paper]
    papers: Mapping[str, Paper] = field(compare=False)
    scripts: dict[Key, str]
    log: list[Correction]

    def script(self, key: Key) -> Script:
        """A copy, which may be changed."""
        return json.decode(self.scripts[key], type=Script)

    def blank_scripts(self) -> Iterable[Script]:
        """Whose each script is, without its answers."""
        owners = map(json.Decoder(_Whose).decode, self.scripts.values())
        return (Script(each.paper, each.student) for each in owners)

    @property
    def absent(self) -> list[Paper]:
        """The covers of the versions that nobody has answered."""
        present = {self.covers[code].version for code, _ in self.scripts}
        return [cover for cover in self.quiz.papers if cover.version not in present]


def load(connection: Connection, code: str, *, whole: bool = False, replaced: bool = False) -> Book:
    """For a paper's code it holds that version alone, unless `whole`. With `replaced`, all replaced papers too."""
    code = read_code(code)
    wanted = papers.c.quiz_id == quizzes.quiz_id_of(connection, code)
    version = None if whole else connection.scalar(select(papers.c.version).where(papers.c.code == code))
    shown: ColumnElement[bool] = papers.c.replaced_by.is_(None)
    if version is not None:
        wanted, shown = wanted & (papers.c.version == version), papers.c.code == code
    texts = connection.execute(select(papers.c.code, scripts.c.sitter, scripts.c.script).join(papers).where(wanted))
    found = {(paper, sitter): text for paper, sitter, text in texts}
    if not replaced:
        wanted &= shown | (papers.c.code == code) | exists().where(scripts.c.paper_id == papers.c.id)
    query = (
        quizzes.select_papers().add_columns(shown.label("shown")).where(wanted).order_by(papers.c.version, papers.c.id)
    )
    rows = {row.code: row for row in connection.execute(query)}
    covers = {row.code: quizzes.cover_from(row) for row in rows.values()}
    current = tuple(covers[row.code] for row in rows.values() if row.shown)
    quiz = replace(quizzes.load(connection, current[0].code), papers=current)
    return Book(quiz, covers, _PackedPapers(rows), found, load_log(connection, code))


def packed(script: Script) -> str:
    return json.encode(script).decode()


def save_scripts(connection: Connection, before: Mapping[Key, str], after: Mapping[Key, str]) -> None:
    """Write what differs between the stored scripts and those that are wanted."""
    if gone := before.keys() - after.keys():
        connection.execute(_DROP, [{"code": code, "whose": sitter} for code, sitter in gone])
    if rows := [
        {"code": code, "sitter": sitter, "script": text}
        for (code, sitter), text in after.items()
        if before.get((code, sitter)) != text
    ]:
        connection.execute(_SAVE, rows)


def load_log(connection: Connection, code: str) -> list[Correction]:
    entries = select(corrections.c.correction).where(corrections.c.quiz_id == quizzes.quiz_id_of(connection, code))
    return [json.decode(entry, type=Correction) for entry in connection.scalars(entries.order_by(corrections.c.number))]


def save_correction(connection: Connection, code: str, correction: Correction) -> None:
    row = {"quiz_id": quizzes.quiz_id_of(connection, code), "number": correction.number}
    connection.execute(
        insert(corrections).prefix_with("OR REPLACE"), row | {"correction": json.encode(correction).decode()}
    )
