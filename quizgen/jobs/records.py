"""Reading what was made. None of this creates a store."""

from pathlib import Path

from quizgen.marking.corrections import Correction, with_keys_in_force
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
    return load_with_log(code, db)[0]


def load_with_log(code: str, db: str | Path | None) -> tuple[Quiz, list[Correction]]:
    """The quiz has the keys in force."""
    code = read_code(code)
    with database.reading(database.store_path(db)) as connection:
        log = marking.load_log(connection, code)
        return with_keys_in_force(quizzes.load(connection, code), log), log
