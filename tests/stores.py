"""Reaching into the test's own store, behind quizgen's back."""

import sqlite3
from contextlib import closing
from pathlib import Path

STORE = Path("quizgen.db")


def sql(statement, store=STORE):
    with closing(sqlite3.connect(store)) as connection, connection:
        return connection.execute(statement).fetchall()


def back_to_the_first_revision():
    tables = {name for (name,) in sql("SELECT name FROM sqlite_master WHERE type = 'table'")}
    for table in tables - {"quizzes", "papers", "students", "fingerprints", "alembic_version"}:
        sql(f"DROP TABLE {table}")
    sql("UPDATE alembic_version SET version_num = '0001'")
