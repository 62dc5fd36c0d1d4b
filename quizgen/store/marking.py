"""Saving and loading scripts and corrections."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from msgspec import json
from msgspec.structs import replace
from sqlalchemy import Connection, bindparam, delete, insert, select

from quizgen.marking.corrections import Correction, in_force, with_new_keys
from quizgen.marking.scripts import Script
from quizgen.quizzes.codes import read_code
from quizgen.quizzes.quiz import Paper, Quiz
from quizgen.store import quizzes
from quizgen.store.tables import corrections, papers, scripts

_PAPER_ID = select(papers.c.id).where(papers.c.code == bindparam("code")).scalar_subquery()
_SAVE = insert(scripts).prefix_with("OR REPLACE").values(paper_id=_PAPER_ID)
_DROP = delete(scripts).where(scripts.c.paper_id == _PAPER_ID, scripts.c.sitter == bindparam("whose"))


@dataclass
class Book:
    """All that marking needs of a quiz. `papers` goes by code, and has the replaced ones that somebody sat."""

    quiz: Quiz
    papers: dict[str, Paper]
    scripts: dict[tuple[str, str], Script]
    log: list[Correction]


def load(connection: Connection, code: str, *, whole: bool = False, replaced: bool = False) -> Book:
    """For a paper's code it holds that version alone, unless `whole`. With `replaced`, all replaced papers too."""
    quiz, code = quizzes.load(connection, code, whole=whole), read_code(code)
    quiz_id = quizzes.quiz_id_of(connection, code)
    wanted = select(scripts.c.script).join(papers).where(papers.c.quiz_id == quiz_id)
    if not whole and code != quiz.code:
        wanted = wanted.where(papers.c.version == quiz.papers[0].version)
    found = list(map(json.Decoder(Script).decode, connection.scalars(wanted)))
    by_code = {paper.code: paper for paper in quiz.papers}
    others = {
        code,
        *(script.paper for script in found),
        *(quizzes.replaced_codes(connection, code) if replaced else ()),
    }
    for other in others - {quiz.code, *by_code}:
        by_code[other] = quizzes.load(connection, other).papers[0]
    return Book(quiz, by_code, {script.key: script for script in found}, load_log(connection, code))


def save_scripts(connection: Connection, changed: Iterable[Script]) -> None:
    if rows := [{"code": each.paper, "sitter": each.sitter, "script": json.encode(each).decode()} for each in changed]:
        connection.execute(_SAVE, rows)


def drop_scripts(connection: Connection, keys: Collection[tuple[str, str]]) -> None:
    if keys:
        connection.execute(_DROP, [{"code": code, "whose": sitter} for code, sitter in keys])


def load_log(connection: Connection, code: str) -> list[Correction]:
    entries = select(corrections.c.correction).where(corrections.c.quiz_id == quizzes.quiz_id_of(connection, code))
    return [json.decode(entry, type=Correction) for entry in connection.scalars(entries.order_by(corrections.c.number))]


def load_rekeyed(connection: Connection, code: str, *, whole: bool = False) -> Quiz:
    """As `quizzes.load`, with the keys that a correction recomputed in place of those that it found wrong."""
    quiz, log = quizzes.load(connection, code, whole=whole), in_force(load_log(connection, code))
    return replace(quiz, papers=tuple(with_new_keys(paper, log)[0] for paper in quiz.papers))


def save_correction(connection: Connection, code: str, correction: Correction) -> None:
    row = {"quiz_id": quizzes.quiz_id_of(connection, code), "number": correction.number}
    connection.execute(
        insert(corrections).prefix_with("OR REPLACE"), row | {"correction": json.encode(correction).decode()}
    )
