"""Who has which paper, without reading any of the questions."""

from collections.abc import Collection

from sqlalchemy import Connection, select

from quizgen.quizzes.quiz import Paper
from quizgen.store import online
from quizgen.store.quizzes import cover_from
from quizgen.store.tables import SAME_PLACE, papers, quizzes, scripts, students

_MOST_ASKED = 10_000
"""SQLite limits the values in one statement."""


def holds(connection: Connection, code: str) -> bool:
    """Whether a quiz or a paper has this code."""
    return any(connection.scalar(select(table.c.id).where(table.c.code == code)) for table in (quizzes, papers))


def class_list(connection: Connection, quiz_id: int) -> list[Paper]:
    """The current papers, with no items."""
    query = select(papers.c.code, papers.c.version, papers.c.replaced_by, students.c.student).outerjoin_from(
        papers, students, SAME_PLACE
    )
    current = query.where(papers.c.quiz_id == quiz_id, papers.c.replaced_by.is_(None)).order_by(papers.c.version)
    return list(map(cover_from, connection.execute(current)))


def is_sat(connection: Connection, quiz_id: int) -> bool:
    """Whether it has marks, or has been opened online."""
    marked = select(papers.c.id).join(scripts, scripts.c.paper_id == papers.c.id).where(papers.c.quiz_id == quiz_id)
    return online.state_of(connection, quiz_id) not in (None, "ready") or bool(connection.scalar(marked.limit(1)))


def quizzes_holding(connection: Connection, codes: Collection[str]) -> dict[str, tuple[str, str]]:
    """For each of these papers that the store has, its quiz's code and title."""
    query = select(papers.c.code, quizzes.c.code, quizzes.c.title).join_from(papers, quizzes)
    rows = connection.execute(query.where(papers.c.code.in_(list(codes)[:_MOST_ASKED])))
    return {paper: (quiz, title) for paper, quiz, title in rows}
