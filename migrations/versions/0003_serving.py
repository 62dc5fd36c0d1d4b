"""Quizzes taken online, and practice links."""

from alembic import op
from sqlalchemy import Column, ForeignKey, ForeignKeyConstraint, Integer, Text, UniqueConstraint

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "online_quizzes",
        Column("quiz_id", Integer, ForeignKey("quizzes.id", ondelete="CASCADE"), primary_key=True),
        Column("state", Text, nullable=False),
    )
    op.create_table(
        "sittings",
        Column("token", Text, primary_key=True),
        Column("quiz_id", Integer, nullable=False),
        Column("version", Integer, nullable=False),
        Column("paper", Text, nullable=False),
        ForeignKeyConstraint(["quiz_id", "version"], ["students.quiz_id", "students.version"], ondelete="CASCADE"),
        UniqueConstraint("quiz_id", "version"),
    )
    op.create_table(
        "online_answers",
        Column("token", Text, ForeignKey("sittings.token", ondelete="CASCADE", onupdate="CASCADE"), primary_key=True),
        Column("label", Text, primary_key=True),
        Column("boxes", Text, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "practice_links",
        Column("id", Integer, primary_key=True),
        Column("token", Text, nullable=False, unique=True),
        Column("practice", Text, nullable=False),
    )
