"""Students' scripts, and the log of corrections."""

from alembic import op
from sqlalchemy import Column, ForeignKey, Integer, Text

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "scripts",
        Column("paper_id", Integer, ForeignKey("papers.id", ondelete="CASCADE"), primary_key=True),
        Column("sitter", Text, primary_key=True),
        Column("script", Text, nullable=False),
    )
    op.create_table(
        "corrections",
        Column("quiz_id", Integer, ForeignKey("quizzes.id", ondelete="CASCADE"), primary_key=True),
        Column("number", Integer, primary_key=True),
        Column("correction", Text, nullable=False),
    )
