"""Reading what was made. None of this creates a store."""

from pathlib import Path

from quizgen.quizzes.codes import read_code
from quizgen.quizzes.quiz import Listing, Quiz
from quizgen.store import database, marking, quizzes


def list_quizzes(*, limit: int | None = None, db: str | Path | None = None) -> list[Listing]:
    """The stored quizzes, newest first."""
    path = database.store_path(db)
    if database.is_missing(path):
        return []
    with database.reading(path) as connection:
        return quizzes.listing(connection, limit)


def load(code: str, *, db: str | Path | None = None) -> Quiz:
    """A stored quiz with its questions and keys. For a paper's code, it holds that paper alone."""
    code = read_code(code)
    with database.reading(database.store_path(db)) as connection:
        return marking.load_rekeyed(connection, code)
