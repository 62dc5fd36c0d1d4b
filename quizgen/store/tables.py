"""The schema at its newest revision. A test holds it equal to what the migrations build."""

from sqlalchemy import (
    Column,
    ForeignKey,
    ForeignKeyConstraint,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
)

metadata = MetaData()

quizzes = Table(
    "quizzes",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("code", Text, nullable=False, unique=True),
    Column("kind", Text, nullable=False),
    Column("created", Text, nullable=False),
    Column("title", Text, nullable=False),
    Column("question_count", Integer, nullable=False),
    Column("paper_count", Integer, nullable=False),
    Column("plan", LargeBinary, nullable=False),  # the Quiz without its papers, as compressed JSON
)

papers = Table(
    "papers",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("quiz_id", ForeignKey("quizzes.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("code", Text, nullable=False, unique=True),
    Column("version", Integer, nullable=False),
    Column("replaced_by", Text),
    Column("questions", LargeBinary, nullable=False),  # its Items, as compressed JSON
)

# A student belongs to a version and not to a paper, and so keeps their place when a paper is redrawn.
students = Table(
    "students",
    metadata,
    Column("quiz_id", ForeignKey("quizzes.id", ondelete="CASCADE"), primary_key=True),
    Column("version", Integer, primary_key=True),
    Column("student", Text, nullable=False),  # the Student, as JSON
)
SAME_PLACE = (students.c.quiz_id == papers.c.quiz_id) & (students.c.version == papers.c.version)

# Those of a quiz's questions, and of the single statements in its concept questions.
fingerprints = Table(
    "fingerprints",
    metadata,
    Column("quiz_id", ForeignKey("quizzes.id", ondelete="CASCADE"), primary_key=True),
    Column("fingerprint", Text, primary_key=True, index=True),
    sqlite_with_rowid=False,
)

scripts = Table(
    "scripts",
    metadata,
    Column("paper_id", ForeignKey("papers.id", ondelete="CASCADE"), primary_key=True),
    Column("sitter", Text, primary_key=True),  # empty, unless students who share a version are told apart by it
    Column("script", Text, nullable=False),  # the Script, as JSON
)

corrections = Table(
    "corrections",
    metadata,
    Column("quiz_id", ForeignKey("quizzes.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("correction", Text, nullable=False),  # the Correction, as JSON
)

online_quizzes = Table(
    "online_quizzes",
    metadata,
    Column("quiz_id", ForeignKey("quizzes.id", ondelete="CASCADE"), primary_key=True),
    Column("state", Text, nullable=False),
)

sittings = Table(
    "sittings",
    metadata,
    Column("token", Text, primary_key=True),
    Column("quiz_id", Integer, nullable=False),
    Column("version", Integer, nullable=False),
    Column("paper", Text, nullable=False),  # its code: a redraw must not change the questions under typed answers
    ForeignKeyConstraint(["quiz_id", "version"], ["students.quiz_id", "students.version"], ondelete="CASCADE"),
    UniqueConstraint("quiz_id", "version"),
)

answers = Table(
    "online_answers",
    metadata,
    Column("token", ForeignKey("sittings.token", ondelete="CASCADE", onupdate="CASCADE"), primary_key=True),
    Column("label", Text, primary_key=True),
    Column("boxes", Text, nullable=False),  # what is in each of the part's boxes, as JSON
    sqlite_with_rowid=False,
)

practice_links = Table(
    "practice_links",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("token", Text, nullable=False, unique=True),
    Column("practice", Text, nullable=False),  # the Practice, as JSON
)
