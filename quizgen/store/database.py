"""Opening the store: creating it, recognising it, upgrading it, and one transaction at a time."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from threading import Lock

from sqlalchemy import Connection, Engine, NullPool, create_engine
from sqlalchemy.exc import DBAPIError

from quizgen.questions.errors import QuizgenError

APPLICATION_ID = int.from_bytes(b"QZGN")
"""SQLite keeps this in the file's header, to say whose file it is."""
WAIT_SECONDS = 120

_migrating = Lock()  # Alembic keeps its context in a global


def store_path(db: str | Path | None = None) -> Path:
    return Path(db or os.environ.get("QUIZGEN_DB") or "quizgen.db").expanduser()


@contextmanager
def reading(path: Path) -> Iterator[Connection]:
    """One consistent view of an existing store."""
    with _transaction(path, "BEGIN") as connection:
        yield connection


@contextmanager
def writing(path: Path, *, create: bool = False) -> Iterator[Connection]:
    """A transaction that other writers wait for. It is stored whole, or not at all."""
    if create:
        try:
            # SQLite gives its journal files the permissions of the store itself.
            path.parent.mkdir(parents=True, exist_ok=True)
            if not path.exists():
                os.close(os.open(path, os.O_CREAT | os.O_WRONLY, 0o600))
        except OSError as error:
            raise QuizgenError(
                f"The store {path} cannot be created: {error.strerror}. Name another with --db."
            ) from None
    with _transaction(path, "BEGIN IMMEDIATE") as connection:
        yield connection


def set_up(path: Path) -> None:
    """Create the store if there is none, and upgrade it if it is behind."""
    with writing(path, create=True):
        pass


def is_missing(path: Path) -> bool:
    return not path.exists() or (path.is_file() and path.stat().st_size == 0)


@contextmanager
def _transaction(path: Path, begin: str) -> Iterator[Connection]:
    if not path.exists() or (begin == "BEGIN" and is_missing(path)):
        raise QuizgenError(
            f"There is no store at {path}. Run this where you made the quiz, or name its store with --db."
        )
    try:
        with _engine(path.resolve()).connect() as connection:
            _make_current(connection, path)
            connection.exec_driver_sql(begin)
            yield connection
            connection.commit()
    except (DBAPIError, sqlite3.Error) as error:
        cause = getattr(error, "orig", error)
        if getattr(cause, "sqlite_errorcode", None) == sqlite3.SQLITE_NOTADB:
            raise _not_ours(path) from None
        if type(cause) not in (sqlite3.OperationalError, sqlite3.DatabaseError):
            raise
        raise QuizgenError(f"The store {path} cannot be used: {cause}. Nothing in it was changed.") from None


@lru_cache(maxsize=16)
def _engine(path: Path) -> Engine:
    def connect() -> sqlite3.Connection:
        # Transactions are begun by hand: sqlite3's own would leave schema changes outside them.
        connection = sqlite3.connect(f"{path.as_uri()}?mode=rw", uri=True, timeout=WAIT_SECONDS, isolation_level=None)
        connection.executescript("PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON")
        return connection

    return create_engine("sqlite://", creator=connect, poolclass=NullPool)


def _not_ours(path: Path) -> QuizgenError:
    return QuizgenError(f"{path} is not a quizgen store, and was left alone. Name another file with --db.")


@cache
def migrations_folder() -> Path:
    spec = find_spec("quizgen.migrations")
    assert spec and spec.origin
    return Path(spec.origin).parent


@cache
def newest_revision() -> str:
    """Revisions are numbered in their file names, so that an up-to-date store opens without importing Alembic."""
    return max(path.name[:4] for path in (migrations_folder() / "versions").glob("[0-9]*.py"))


def _revision(connection: Connection, path: Path) -> str | None:
    """None for a store that is still empty."""
    owner, tables = connection.exec_driver_sql(
        "SELECT application_id, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id"
    ).one()
    if not owner and not tables:
        return None
    if owner != APPLICATION_ID:
        raise _not_ours(path)
    revision = str(connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar())
    if revision != newest_revision() and not any((migrations_folder() / "versions").glob(f"{revision}_*.py")):
        raise QuizgenError(f"{path} was written by a newer quizgen, and was left alone. Upgrade quizgen to open it.")
    return revision


def _make_current(connection: Connection, path: Path) -> None:
    if _revision(connection, path) == newest_revision():
        return
    path.chmod(0o600)
    _use_write_ahead_log(connection)
    # A migration may rebuild a table, and dropping the old one must not cascade.
    connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
    connection.exec_driver_sql("BEGIN IMMEDIATE")
    revision = _revision(connection, path)  # another process may have been here first
    if revision != newest_revision():
        if revision is not None:
            _back_up(path, revision)
        connection.exec_driver_sql(f"PRAGMA application_id = {APPLICATION_ID}")
        migrate(connection)
    connection.commit()
    connection.exec_driver_sql("PRAGMA foreign_keys = ON")


def _use_write_ahead_log(connection: Connection) -> None:
    """SQLite does not wait for the lock that this change needs, so several first users take turns here."""
    deadline = time.monotonic() + WAIT_SECONDS
    while True:
        try:
            connection.exec_driver_sql("PRAGMA journal_mode = WAL").all()
            return
        except DBAPIError as error:
            if "locked" not in str(error.orig) or time.monotonic() > deadline:
                raise
            time.sleep(0.02)


def _back_up(path: Path, revision: str) -> None:
    backup = path.with_name(f"{path.name}.{revision}.backup")
    backup.touch(0o600)
    with closing(sqlite3.connect(path)) as source, closing(sqlite3.connect(backup)) as target:
        source.backup(target)


def migrate(connection: Connection, revision: str = "head") -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(migrations_folder()).replace("%", "%%"))
    with _migrating:
        command.upgrade(config, revision)
