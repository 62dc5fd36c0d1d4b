"""Quizzes, their papers, their students and the questions that they used."""

from alembic import op
from sqlalchemy import Column, ForeignKey, Integer, LargeBinary, Text

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "quizzes",
        Column("id", Integer, primary_key=True),
        Column("code", Text, nullable=False, unique=True),
        Column("kind", Text, nullable=False),
        Column("created", Text, nullable=False),
        Column("title", Text, nullable=False),
        Column("question_count", Integer, nullable=False),
        Column("paper_count", Integer, nullable=False),
        Column("plan", LargeBinary, nullable=False),
    )
    op.create_table(
        "papers",
        Column("id", Integer, primary_key=True),
        Column("quiz_id", Integer, ForeignKey("quizzes.id", ondelete="CASCADE"), nullable=False, index=True),
        Column("code", Text, nullable=False, unique=True),
        Column("version", Integer, nullable=False),
        Column("replaced_by", Text),
        Column("questions", LargeBinary, nullable=False),
    )
    op.create_table(
        "students",
        Column("quiz_id", Integer, ForeignKey("quizzes.id", ondelete="CASCADE"), primary_key=True),
        Column("version", Integer, primary_key=True),
        Column("student", Text, nullable=False),
    )
    op.create_table(
        "fingerprints",
        Column("quiz_id", Integer, ForeignKey("quizzes.id", ondelete="CASCADE"), primary_key=True),
        Column("fingerprint", Text, primary_key=True, index=True),
        sqlite_with_rowid=False,
    )
