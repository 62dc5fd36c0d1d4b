"""Quizzes taken online: their state, each student's link, and the answers as they were typed."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from msgspec import json
from sqlalchemy import Connection, bindparam, delete, func, insert, select, update

from quizgen.quizzes.quiz import Student
from quizgen.store.tables import answers, online_quizzes, papers, sittings, students

State = Literal["ready", "open", "closing", "closed", "released"]
"""While it is `closing`, no answer is taken, and not all are marked yet."""


_FIND = (
    select(sittings.c.paper, online_quizzes.c.state)
    .join_from(sittings, online_quizzes, sittings.c.quiz_id == online_quizzes.c.quiz_id)
    .where(sittings.c.token == bindparam("token"))
)
_SAVE = insert(answers).prefix_with("OR REPLACE")
_CLEAR = delete(answers).where(answers.c.token == bindparam("token"), answers.c.label == bindparam("label"))


@dataclass(frozen=True)
class Link:
    """One student's way in. `answered` counts the parts with something typed."""

    token: str
    paper: str
    student: Student
    answered: int


def state_of(connection: Connection, quiz_id: int) -> State | None:
    state: State | None = connection.scalar(select(online_quizzes.c.state).where(online_quizzes.c.quiz_id == quiz_id))
    return state


def set_state(connection: Connection, quiz_id: int, state: State) -> None:
    connection.execute(insert(online_quizzes).prefix_with("OR REPLACE"), {"quiz_id": quiz_id, "state": state})


def _token() -> str:
    return secrets.token_hex(16)  # no hyphen or underscore at its end for a mail program to drop


def enrol(connection: Connection, quiz_id: int) -> None:
    """Give a link to each student who has none, and their newest paper to each who has typed nothing."""
    current = (papers.c.quiz_id == quiz_id) & papers.c.replaced_by.is_(None)
    named = papers.c.version.in_(select(students.c.version).where(students.c.quiz_id == quiz_id))
    rows = [
        {"token": _token(), "quiz_id": quiz_id, "version": version, "paper": code}
        for version, code in connection.execute(select(papers.c.version, papers.c.code).where(current, named))
    ]
    if rows:
        connection.execute(insert(sittings).prefix_with("OR IGNORE"), rows)
    if state_of(connection, quiz_id) != "open":  # while it is open, a student may be reading the older one
        newest = select(papers.c.code).where(current, papers.c.version == sittings.c.version).scalar_subquery()
        untouched = ~select(answers).where(answers.c.token == sittings.c.token).exists()
        connection.execute(update(sittings).where(sittings.c.quiz_id == quiz_id, untouched).values(paper=newest))


def change_token(connection: Connection, paper: str) -> bool:
    return bool(connection.execute(update(sittings).where(sittings.c.paper == paper).values(token=_token())).rowcount)


def links(connection: Connection, quiz_id: int) -> list[Link]:
    answered = select(func.count()).where(answers.c.token == sittings.c.token).scalar_subquery()
    query = select(sittings.c.token, sittings.c.paper, students.c.student, answered).join_from(sittings, students)
    rows = connection.execute(query.where(sittings.c.quiz_id == quiz_id).order_by(sittings.c.version))
    return [Link(token, paper, json.decode(student, type=Student), count) for token, paper, student, count in rows]


def find(connection: Connection, token: str) -> tuple[str, State] | None:
    """The code of the paper that a link leads to, and its quiz's state."""
    row = connection.execute(_FIND, {"token": token}).first()
    return (row.paper, row.state) if row else None


def load_answers(connection: Connection, token: str) -> dict[str, list[str]]:
    rows = connection.execute(select(answers.c.label, answers.c.boxes).where(answers.c.token == token))
    return {label: json.decode(boxes, type=list[str]) for label, boxes in rows}


def save_answers(connection: Connection, token: str, typed: Mapping[str, Sequence[str]]) -> None:
    for label, boxes in typed.items():
        if "".join(boxes).strip():
            connection.execute(_SAVE, {"token": token, "label": label, "boxes": json.encode(boxes).decode()})
        else:
            connection.execute(_CLEAR, {"token": token, "label": label})
